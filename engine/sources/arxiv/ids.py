"""Read arXiv ids in the ways in which people write them."""

import re

_ID = re.compile(r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}")
_SITES = r"(?:arxiv|alphaxiv|ar5iv)\.org|huggingface\.co|hf\.co|scirate\.com|papers\.cool"
_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_REFERENCE = re.compile(
    rf"""[<(\["']*
        (?: (?:https?://)? (?:[\w-]+\.)* (?:{_SITES})/ (?:[a-z]+/){{1,2}}?
          | (?:https?://)? (?:dx\.|www\.)? doi\.org/10\.48550/arxiv\.
          | (?:doi:?\ ?)? 10\.48550/arxiv\.
          | (?:arxiv\ (?:preprint|e-?prints?),?\ )? (?:arxiv(?::\ ?|\ ))? | (?:corr,?\ )? abs/ )
        (?: (?P<new>{_MONTH}\.\d{{4,5}})
          | (?P<archive>[a-z-]+)(?:\.[a-z]{{2}})?(?P<old>/{_MONTH}\d{{3}}) )
        (?:v\d+)? (?:\.pdf)? /? (?:[?\#][^\s>]*)?
        (?:\ ?\[[\w.-]+\])? (?:,?\ \(?(?:\d\d?\ [a-z]{{3}}\ )?\d{{4}}\)?)? [>)\]"'.,;]*""",
    re.VERBOSE,
)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def id_in(typed: str) -> str | None:
    """Find the id, if the whole text is an id or a link to a paper in a usual spelling."""
    found = _REFERENCE.fullmatch(" ".join(typed.lower().split()))
    return found and (found["new"] or found["archive"] + found["old"])
