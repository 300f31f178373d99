"""Find when a TEI text was written, or else first made public.

A header also dates much else: e-texts, reprints, acquisitions, people's lives. None of those count.
"""

import math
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
_IN_THE_TEXT = (
    "text/body/opener//date | text/body[count(div) = 1]/div/opener//date | text/front//docDate"
)
_AUTHORS = "teiHeader//author | teiHeader//person[@role='author']"
_OF_SOMETHING_ELSE = set(
    """author editor persName person personGrp org place title note respStmt change series
    availability acquisition provenance additional msIdentifier physDesc event""".split()
)
_OF_THE_WRITING = {"origDate", "origin", "creation", "correspAction"}
_WRITTEN = re.compile(r"writ|compos|creat|sent|orig", re.IGNORECASE)
_FIRST = re.compile(r"first|1st|princeps|erst|premi|^print$", re.IGNORECASE)
_PUBLISHED = re.compile(r"$|pub|issue|edition|imprint|print", re.IGNORECASE)
_FIRST_EDITION = re.compile(r"\W*(?:1(?!\d)|first|erst|premi|prim)", re.IGNORECASE)
_ANY_EDITION = re.compile(r"print.?source|original.?source|copy.?text", re.IGNORECASE)
_LATER_EDITION = re.compile(
    r"reprint|reissue|later.?ed|(?:second|third|2nd|3rd|\dth|new|revised) ed|nachdruck|r[ée]impr"
    r"|facsimile|microf|secondary",
    re.IGNORECASE,
)
_DIGITAL = re.compile(
    r"digit|electroni|\be-?(?:text|book)|gutenberg|wikisource|internet archive|google books"
    r"|online|transcri|scann|encod|machine.readable|download|accessed|\bocr\b",
    re.IGNORECASE,
)
_DIGITAL_TITLE = re.compile(
    r"project gutenberg|wikisource|full.text|\be-?(?:text|book)\b"
    r"|(?:digital|electronic|online|machine.readable) (?:edition|text|version|transcription)",
    re.IGNORECASE,
)
_COLLECTED = re.compile(r"(?:collected|complete|selected) (?:works|writings)", re.IGNORECASE)
_FIRST_IN_WORDS = re.compile(
    r"\b(?:first|originally) (?:published|printed|appeared|issued)\b[^.;\d]{0,60}(\d{4})\b",
    re.IGNORECASE,
)
_DEATH = re.compile(r"(?:\d{4}\?? ?[-–] ?|\bd\. ?|\bdied |† ?)(\d{4})")
_SOURCES = ("bibl", "biblStruct", "biblFull", "msDesc", "p", "creation", "sourceDesc")
_ELTEC_PERIODS = {f"T{n + 1}": range(1840 + 20 * n, 1861 + 20 * n) for n in range(4)}
_FIRST_E_TEXT = 1971
_LONGEST_SPAN = 10  # years


class _Event(IntEnum):
    """A date in a header belongs to one of these events. The most telling comes first."""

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
    of_the_work = [
        element
        for element, event in events
        if event in (_Event.WRITTEN, _Event.FIRST_PUBLIC)
        and (_attributes(element) or _year(_text(element)))
    ]
    # A dateline, a title page, or a date as vague as "before 1530" rules out much later ones.
    limits = [*of_the_work, *tei.xpath(_IN_THE_TEXT)]
    latest = min(map(_last_year, limits), default=math.inf) + _LONGEST_SPAN
    dates = list(_first_printings_in_words(tei))
    for element, event in events:
        if event is None or (event is _Event.SOURCE_PRINTED and (is_letter or of_the_work)):
            continue
        if (year := _year(written := _written(element))) is not None and year <= latest:
            dates.append(_Date(year, event, written))
    # Nothing is printed before it is written, so the earliest date is the nearest to the writing.
    return min(dates, key=lambda date: date[:2]).written if dates else ""


def _first_printings_in_words(tei: Element) -> Iterator[_Date]:
    """Find the years in sentences such as "First published in 1850", which need no `date` tag."""
    for source in tei.xpath("teiHeader//sourceDesc | teiHeader/fileDesc/notesStmt"):
        words = " ".join(" ".join(source.itertext()).split())
        for found in _FIRST_IN_WORDS.finditer(words):
            if int(found[1]) < _FIRST_E_TEXT or not _DIGITAL.search(words):
                yield _Date(int(found[1]), _Event.FIRST_PUBLIC, found[1])


def _event(date: Element, tei: Element) -> _Event | None:
    """Tell what a date is the date of. None means that it is not the text's."""
    around = {ancestor.tag for ancestor in date.iterancestors()}
    source = next(date.iterancestors(*_SOURCES), date)
    kind, year = date.get("type", ""), _year(_written(date)) or 0
    if around & _OF_SOMETHING_ELSE or _DIGITAL.search(kind):
        return None
    if year >= _FIRST_E_TEXT and _is_an_e_text(source):
        return None
    if _FIRST.search(kind):
        return _Event.FIRST_PUBLIC
    if {date.tag, *around} & _OF_THE_WRITING or _WRITTEN.match(kind):
        return _Event.WRITTEN if year <= _year_of_death(tei) else None
    if date.tag == "event" or not _PUBLISHED.match(kind):
        return None
    editions = [each.get("n") or _text(each) for each in _own(source, "edition")]
    if _FIRST.search(_kind(source)) or any(map(_FIRST_EDITION.match, editions)):
        return _Event.FIRST_PUBLIC
    if any(editions) or _may_be_a_reprint(source, year, tei):
        return None
    return _Event.SOURCE_PRINTED


def _is_an_e_text(source: Element) -> bool:
    """Tell whether a source says that it is digital, or that it is a copy of another source."""
    titles = " ".join(map(_text, _own(source, "title")))
    says_so = _DIGITAL.search(_description(source)) or _DIGITAL_TITLE.search(titles)
    is_a_copy = any(_ANY_EDITION.search(_kind(other)) for other in _own(source, *_SOURCES))
    return bool(says_so) or is_a_copy


def _may_be_a_reprint(source: Element, year: int, tei: Element) -> bool:
    """Tell whether anything says that a printed source may be later than the first edition."""
    if _LATER_EDITION.search(_description(source)) or _DIGITAL.search(_kind(source)):
        return True
    if period := _ELTEC_PERIODS.get(tei.xpath("string(teiHeader//timeSlot/@key)")):
        return year not in period
    is_edited = any(map(_text, _own(source, "editor")))
    is_collected = any(_COLLECTED.search(_text(title)) for title in _own(source, "title"))
    is_posthumous = year > _year_of_death(tei)
    return is_posthumous or is_edited or is_collected or bool(_ANY_EDITION.search(_kind(source)))


def _year_of_death(tei: Element) -> float:
    """Find when the last of a text's authors died. It is infinite if the header does not say."""
    years: list[float] = []
    for author in tei.xpath(_AUTHORS):
        years += map(int, _DEATH.findall(_text(author)))
        years += map(_last_year, author.xpath(".//death | .//date[@type='death' or @to]"))
    return max(years, default=math.inf)


def _own(source: Element, *tags: str) -> Iterator[Element]:
    """Give the elements that describe a source, and not another source that it names."""
    for element in source.iterdescendants(*tags):
        if next(element.iterancestors(*_SOURCES), None) is source:
            yield element


def _kind(source: Element) -> str:
    """Give a source's type, or else that of the list or the relation that it stands in."""
    parent = source.getparent()
    is_listed = parent.tag in ("relatedItem", "listBibl")
    return source.get("type") or (parent.get("type", "") if is_listed else "")


def _description(source: Element) -> str:
    """Give a source's type and its words. A title is left out, since it may be about anything."""
    parts = [each for each in _own(source) if each.tag not in (*_SOURCES, "title")]
    words = [source.text, *(each.text for each in parts), *(each.tail for each in _own(source))]
    links = [each.get("target") for each in parts]
    return " ".join(filter(None, [_kind(source), *words, *links]))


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
    if ends[0] == ends[1] and not ends[0].startswith("-"):
        return ends[0]
    first, last = map(_year_of_attribute, ends)
    if first is None or last is None or not 0 <= last - first <= _LONGEST_SPAN:
        return ""
    if first < 0:  # TEI has no year 0, so -0044 is 44 BC
        return f"{-min((first + last) // 2, -1)} BC"
    return f"{first:04d}" if first == last else f"{first:04d}-{last:04d}"


def _last_year(date: Element) -> float:
    """Give the last year that a date allows. It is infinite if the date sets no limit."""
    if ends := _attributes(date):
        year = _year_of_attribute(ends[1])
    else:
        year = max(map(int, re.findall(r"\b\d{4}\b", _text(date))), default=None)
    return math.inf if year is None else year


def _year_of_attribute(value: str) -> int | None:
    found = re.match(r"-\d{1,4}|\d{3,4}", value)
    return int(found[0]) if found else None


def _year(written: str) -> int | None:
    if before_christ := re.search(r"(\d+) ?B\.?C", written):
        return -int(before_christ[1])
    found = re.search(r"\d{4}", written) or re.search(r"\d{3}", written)
    return int(found[0]) if found else None


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
