"""Ask the arXiv API for abstracts, by id or by a search."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from xml.etree import ElementTree

from ... import config
from ...errors import WhichNewerError
from ...storage import replacing_file
from .fields import canonical
from .ids import is_id

BATCH = 100
SECONDS_BETWEEN_REQUESTS = 3.0
SECONDS_AFTER_FAILURE = 20.0
SWITCHED_OFF = "arXiv is switched off by WHICHNEWER_OFFLINE"
_LONGEST_PAUSE = 600.0

_ATOM = "{http://www.w3.org/2005/Atom}"
_PRIMARY = "{http://arxiv.org/schemas/atom}primary_category"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
_PATIENT_SECONDS = 120
_Reply = TypeVar("_Reply")


class Entry(NamedTuple):
    id: str
    version: int
    published: str
    """The paper's first version came at this time, in UTC."""
    categories: str
    """The primary category comes first."""
    abstract: str


class Page(NamedTuple):
    total: int
    entries: list[Entry]


class ArxivUnavailable(WhichNewerError):
    """There is no usable answer now, but a later request may get one."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class EmptyReply(ArxivUnavailable):
    """The feed has no entries. That is a known hiccup, unless arXiv has none of the papers."""


def fetch_abstracts(ids: Sequence[str], seconds: float) -> dict[str, str]:
    """Fetch the first abstracts of up to BATCH papers in one request. Unknown ids are left out."""
    ids = [paper for paper in ids if is_id(paper)]  # one malformed id would fail them all
    if not ids:
        return {}
    query = {"id_list": ",".join(f"{paper}v1" for paper in ids), "max_results": str(len(ids))}
    abstracts = {entry.id: entry.abstract for entry in _ask(query, seconds).entries}
    if not abstracts:
        raise EmptyReply("arXiv sent none of the papers")
    return {paper: abstracts[paper] for paper in ids if abstracts.get(paper)}


def search(query: str, start: int, count: int, seconds: float) -> Page:
    """Fetch a page of the hits, the earliest first, each in its latest version."""
    paging = {"start": str(start), "max_results": str(count), "sortOrder": "ascending"}
    page = _ask({"search_query": query, "sortBy": "submittedDate"} | paging, seconds)
    if not page.entries and (page.total > 0 or start > 0):
        raise EmptyReply("arXiv sent an empty page")
    return page


def patiently(warn: Callable[[str], None], request: Callable[..., _Reply], *given: Any) -> _Reply:
    """Make a request, and again after ever longer pauses while arXiv is unavailable."""
    from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

    def failure(state: RetryCallState) -> BaseException | None:
        return state.outcome.exception() if state.outcome else None

    def has_tried_enough(state: RetryCallState) -> bool:
        return state.attempt_number >= (3 if isinstance(failure(state), EmptyReply) else 6)

    def pause(state: RetryCallState) -> float:
        asked = min(getattr(failure(state), "retry_after", 0), _LONGEST_PAUSE)
        return max(asked, wait_exponential(SECONDS_BETWEEN_REQUESTS, exp_base=3)(state))

    retrying = Retrying(
        retry=retry_if_exception_type(ArxivUnavailable),
        wait=pause,
        stop=has_tried_enough,
        before_sleep=lambda state: warn(f"{failure(state)}; trying again."),
        reraise=True,
    )
    return retrying(request, *given, _PATIENT_SECONDS)


def _ask(query: dict[str, str], seconds: float) -> Page:
    """Send one request when our turn comes, and give up after that many seconds."""
    import requests  # slow to import, and most starts never need it

    address, deadline = config.arxiv_url(), time.monotonic() + seconds
    if config.offline():
        raise WhichNewerError(SWITCHED_OFF)
    with _turn(deadline):
        try:
            reply = requests.get(
                address,
                query,
                headers={"User-Agent": "whichnewer"},
                timeout=max(0.1, deadline - time.monotonic()),
            )
        except requests.Timeout as error:
            raise ArxivUnavailable("arXiv did not answer in time") from error
        except requests.RequestException as error:
            raise ArxivUnavailable("arXiv could not be reached") from error
        if reply.status_code in {406, 429, 503} or reply.content.startswith(b"Rate exceeded"):
            asked = reply.headers.get("Retry-After", "")
            raise ArxivUnavailable(
                "arXiv is limiting requests", int(asked) if asked.isdecimal() else 0
            )
        if reply.status_code not in {200, 400}:
            raise ArxivUnavailable(f"arXiv answered with status {reply.status_code}")
        return parse_feed(reply.content)


def parse_feed(body: bytes) -> Page:
    try:
        feed = ElementTree.fromstring(body)
        if feed.tag != f"{_ATOM}feed":
            raise ValueError("no feed")
        entries = [_entry(entry) for entry in feed.findall(f"{_ATOM}entry")]
        return Page(int(feed.findtext(_TOTAL) or len(entries)), entries)
    except (ElementTree.ParseError, ValueError) as error:
        raise ArxivUnavailable("arXiv's reply could not be read") from error


def _entry(entry: ElementTree.Element) -> Entry:
    """Read one paper of a feed. arXiv also sends its error messages as entries."""
    address, summary, published = (
        entry.findtext(f"{_ATOM}{name}", "").strip() for name in ("id", "summary", "published")
    )
    if "/api/errors" in address:
        raise WhichNewerError(f"arXiv refused the request: {summary}")
    versioned = address.partition("/abs/")[2]
    numbered = re.fullmatch(r"(.*)v(\d+)", versioned)
    paper, version = numbered.groups() if numbered else (versioned, "0")
    terms = [
        tag.get("term", "") for tag in entry.findall(_PRIMARY) + entry.findall(f"{_ATOM}category")
    ]
    categories = canonical(term for term in terms if term[:1].islower())  # not MSC's
    moment = published and datetime.fromisoformat(published).astimezone(UTC).isoformat()
    return Entry(paper, int(version), moment, categories, summary)


def pause_left() -> float:
    """Count the seconds until the next request may go."""
    try:
        wait = float(_next_turn().read_text()) - time.time()
    except (OSError, ValueError):  # there has been no request yet, or the file is damaged
        return 0.0
    return wait if 0 < wait <= _LONGEST_PAUSE else 0.0  # else over, or set by a wrong clock


def _next_turn() -> Path:
    """Name the file that holds the time at which the next request may go."""
    return config.home() / "arxiv-next-request"


@contextmanager
def _turn(deadline: float) -> Iterator[None]:
    """Wait for our turn. arXiv allows all our processes one connection, with pauses between."""
    from filelock import FileLock, Timeout

    config.home().mkdir(parents=True, exist_ok=True)
    next_turn = _next_turn()
    try:
        with FileLock(config.home() / "arxiv.lock", max(0.0, deadline - time.monotonic())):
            wait = pause_left()
            if time.monotonic() + wait >= deadline:
                raise ArxivUnavailable("a request to arXiv failed a moment ago", wait)
            time.sleep(wait)
            pause = SECONDS_BETWEEN_REQUESTS
            try:
                yield
            except ArxivUnavailable as error:
                pause = min(max(SECONDS_AFTER_FAILURE, error.retry_after), _LONGEST_PAUSE)
                raise
            finally:
                with replacing_file(next_turn) as draft:
                    draft.write_text(str(time.time() + pause))
    except Timeout as error:
        raise ArxivUnavailable("another of our requests to arXiv is still under way") from error
