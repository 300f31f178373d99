"""arXiv ids, and the ways in which people write them."""

import re

_ID = re.compile(r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}")
_REFERENCE = re.compile(
    r"""(?: (?:https?://)? (?:www\.|export\.)? arxiv\.org/(?:abs|pdf|html)/ | arxiv:\ ?
          | (?:(?:https?://)?doi\.org/|doi:\ ?)? 10\.48550/arxiv\. )?
        (?: (?P<new>\d{4}\.\d{4,5}) | (?P<archive>[a-z-]+)(?:\.[a-z]{2})?(?P<old>/\d{7}) )
        (?:v\d+)? (?:\.pdf)? /? (?:[?\#]\S*)? (?:\ \[[\w.-]+\])?""",
    re.VERBOSE,
)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def id_in(typed: str) -> str | None:
    """The id, if the whole text is an id or a link to a paper, in one of the usual spellings."""
    found = _REFERENCE.fullmatch(typed.strip().lower())
    return found and (found["new"] or found["archive"] + found["old"])
