"""When a TEI text was written, or else first made public.

A header also dates much else: e-texts, reprints, acquisitions, people's lives. None of those count.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

Element = Any

_CANDIDATES = (
    "teiHeader//correspAction[@type='sent']//date | teiHeader//creation//date"
    " | teiHeader//creation[not(*)] | teiHeader//origDate | teiHeader//origin//date"
    " | teiHeader//sourceDesc//date | teiHeader//sourceDesc//docDate | standOff//event"
)
_OF_SOMETHING_ELSE = set(
    """author editor persName person personGrp org place title note respStmt change series
    availability acquisition provenance additional additions accMat binding seal event""".split()
)
_WRITTEN = re.compile(r"writ|compos|creat|sent|orig", re.IGNORECASE)
_FIRST = re.compile(r"first|1st|princeps|erst|premi|^print$", re.IGNORECASE)
_PUBLISHED = re.compile(r"$|pub|issue|edition|imprint|print", re.IGNORECASE)
_FIRST_EDITION = re.compile(r"\W*(?:1(?!\d)|first|erst|premi|prim)", re.IGNORECASE)
_ANY_EDITION = re.compile(r"print.?source|original.?source|copy.?text", re.IGNORECASE)
_LATER_EDITION = re.compile(
    r"reprint|reissue|later.?ed|(?:second|third|2nd|3rd|\dth|new|revised) ed|nachdruck|r[ée]impr",
    re.IGNORECASE,
)
_DIGITAL = re.compile(
    r"digit|electroni|\be-?(?:text|book)|gutenberg|wikisource|internet archive|google books"
    r"|online|transcri|scann|encod|machine.readable|download|accessed",
    re.IGNORECASE,
)
_DEATH = re.compile(r"\d{4} ?[-–] ?(\d{4})")
_SOURCES = ("bibl", "biblStruct", "biblFull", "msDesc", "p", "creation", "sourceDesc")
_ELTEC_PERIODS = {f"T{n + 1}": range(1840 + 20 * n, 1861 + 20 * n) for n in range(4)}
_FIRST_E_TEXT = 1971
_LONGEST_SPAN = 10  # years


class _Event(IntEnum):
    """What a date is the date of, the most telling first."""

    WRITTEN = 0
    FIRST_PUBLIC = 1
    SOURCE_PRINTED = 2


class _Date(NamedTuple):
    year: int
    event: _Event
    written: str


def date_of(tei: Element) -> str:
    """Give the date of a `TEI` element's text, or nothing if its header leaves that open."""
    events = [(element, _event(element, tei)) for element in tei.xpath(_CANDIDATES)]
    is_letter = bool(tei.xpath("teiHeader//correspAction"))
    says_when_written = any(
        event is _Event.WRITTEN and (_attributes(element) or _year(_text(element)))
        for element, event in events
    )
    dates = []
    for element, event in events:
        if event is _Event.SOURCE_PRINTED and (is_letter or says_when_written):
            continue  # even if that date is too vague to use, the edition's is no better
        if event is not None and (year := _year(written := _written(element))) is not None:
            dates.append(_Date(year, event, written))
    if any(date.event is not _Event.SOURCE_PRINTED for date in dates):
        dates = [date for date in dates if date.event is not _Event.SOURCE_PRINTED]
    # Nothing is printed before it is written, so the earliest date is the nearest to the writing.
    return min(dates, key=lambda date: date[:2]).written if dates else ""


def _event(date: Element, tei: Element) -> _Event | None:
    """Tell what a date is the date of. None means that it is not the text's."""
    around = {ancestor.tag for ancestor in date.iterancestors()}
    source = next(date.iterancestors(*_SOURCES), date)
    kind, year = date.get("type", ""), _year(_written(date)) or 0
    if around & _OF_SOMETHING_ELSE or _DIGITAL.search(kind):
        return None
    if year >= _FIRST_E_TEXT and _DIGITAL.search(_description(source)):
        return None
    if _FIRST.search(kind):
        return _Event.FIRST_PUBLIC
    is_made = date.tag in ("origDate", "creation") or around & {
        "correspAction",
        "creation",
        "origin",
    }
    if is_made or _WRITTEN.match(kind):
        return _Event.WRITTEN
    if date.tag == "event" or not _PUBLISHED.match(kind):
        return None
    editions = [each.get("n") or _text(each) for each in _own(source, "edition")]
    if _FIRST.search(_kind(source)) or any(map(_FIRST_EDITION.match, editions)):
        return _Event.FIRST_PUBLIC
    if any(editions) or _may_be_a_reprint(source, year, tei):
        return None
    return _Event.SOURCE_PRINTED


def _may_be_a_reprint(source: Element, year: int, tei: Element) -> bool:
    """Whether anything says that a printed source is later than the first edition, or may be."""
    if _LATER_EDITION.search(_description(source)) or _DIGITAL.search(_kind(source)):
        return True
    if period := _ELTEC_PERIODS.get(tei.xpath("string(teiHeader//timeSlot/@key)")):
        return year not in period
    deaths = _DEATH.findall(" ".join(map(_text, tei.xpath("teiHeader//titleStmt/author"))))
    is_posthumous = bool(deaths) and year > max(map(int, deaths))
    is_edited = any(map(_text, _own(source, "editor")))
    return is_posthumous or is_edited or bool(_ANY_EDITION.search(_kind(source)))


def _own(source: Element, *tags: str) -> Iterator[Element]:
    """Give the elements that describe a source, and not another source that it names."""
    for element in source.iterdescendants(*tags):
        if next(element.iterancestors(*_SOURCES), None) is source:
            yield element


def _kind(source: Element) -> str:
    parent = source.getparent()
    return source.get("type") or (parent.get("type", "") if parent.tag == "relatedItem" else "")


def _description(source: Element) -> str:
    """Give a source's type and its words. A title is left out, since it may be about anything."""
    parts = [each for each in _own(source) if each.tag not in (*_SOURCES, "title")]
    words = [source.text, *(each.text for each in parts), *(each.tail for each in _own(source))]
    return " ".join(filter(None, [_kind(source), *words]))


def _attributes(date: Element) -> tuple[str, str] | None:
    """Give the first and the last day that a date's attributes allow. Either may be empty."""
    said = {name.removesuffix("-iso"): value for name, value in date.items() if value}
    first = said.get("when") or said.get("value") or said.get("notBefore") or said.get("from", "")
    last = said.get("when") or said.get("value") or said.get("notAfter") or said.get("to", "")
    return (first, last) if first or last else None


def _written(date: Element) -> str:
    """Write a date as a table's cell would have it. A span of over ten years is no date."""
    if (ends := _attributes(date)) is None:
        if date.tag == "creation":  # it holds a sentence, such as "Written in 1850."
            years = re.findall(r"\b\d{4}\b", _text(date))
            return years[0] if len(years) == 1 else ""
        return "" if date.tag == "event" else _text(date)
    if ends[0] == ends[1]:
        return re.sub(r"^-0*(\d+).*", r"\1 BC", ends[0])
    span = [int(end[:4]) for end in ends if re.match(r"\d{4}", end)]
    is_short = len(span) == 2 and 0 <= span[1] - span[0] <= _LONGEST_SPAN
    return "-".join(map(str, dict.fromkeys(span))) if is_short else ""


def _year(written: str) -> int | None:
    if before_christ := re.search(r"(\d+) ?B\.?C", written):
        return -int(before_christ[1])
    found = re.search(r"\d{4}", written) or re.search(r"\d{3}", written)
    return int(found[0]) if found else None


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
