"""Find the dates in files' names."""

import re
from collections import Counter
from datetime import date
from pathlib import PurePosixPath

_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MONTH += r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_YEAR = r"(?:1\d|20)\d\d"
_DATES = [
    re.compile(rf"(?<!\d)(?:{pattern})(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"({_YEAR}|0\d\d\d)[-_. ]?(0[1-9]|1[0-2])[-_. ]?(0[1-9]|[12]\d|3[01])",
        rf"(\d\d?)[-_. ]*({_MONTH})[-_. ]*({_YEAR})",
        rf"({_MONTH})[-_. ]*(\d\d?)[-_., ]+({_YEAR})",
        r"(\d{1,4})[-_ ]?(B\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?)(?![a-z])",
        r"(?<![a-z])(A\.?D\.?)[-_ ]?(\d{1,4})",
        rf"({_YEAR})",
    )
]
_LIFESPAN = re.compile(r"\(\d{3,4} ?[-–] ?\d{3,4}\)")
_EARLY_YEAR = re.compile(r"(?<!\d)0?([1-9]\d\d)(?!\d)")
_CATALOGUED = re.compile(
    r"(?:(?<![a-z])(?:pg|ebook|mss?|no|nr|id|img|dsc|box|folio|page)[-_. ]?|#)\d+(?![-_.]?\d)",
    re.IGNORECASE,
)
_UNDATED = re.compile(
    r"(?<![a-z])(?:undated|no[-_ ]date|date[-_ ]unknown|n\.d|s\.d)(?![a-z])|^(?:unknown|\?)$"
    r"|(?<![a-z])(?:after|before)[-_ ]\d{4}(?![-_.]?\d)",
    re.IGNORECASE,
)
_ANY_DATE = (
    rf"(?:\d\d?[-_. ]*)?{_MONTH}[-_. ]*(?:\d\d?[-_., ]+)?\d{{4}}"
    r"|\d\d?[-_. ]\d\d?[-_. ]\d{4}|\d{4}(?:[-_.]?\d\d){0,2}"
)
_NOT_OF_THE_WRITING = re.compile(  # when a document was handled, or when somebody lived
    r"(?<![a-z])(?:transcri(?:bed|ptions?)|(?:cam)?scan(?:s|ned|ner)?(?:[-_ ]documents?)?"
    r"|digiti[sz]ed|photographed|export(?:ed)?|backup|downloaded|typed|edited|screenshot"
    rf"|born|died|(?-i:[bd])\.)(?:[-_ ](?:in|on))?[-_ (]*(?:{_ANY_DATE})",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+")
_MOST_SLIPS = 0.05


def says_undated(text: str) -> bool:
    """Tell whether a text says that the date is unknown, as "n.d." and "after 1820" do."""
    return bool(_UNDATED.search(text))


def dates_in_names(names: list[str]) -> list[str]:
    """Find the date in each file's name, or else in its folder's.

    A name with no date, or with two, gets an empty string. Three digits are a year only if every
    name then has one, since they may well be a serial number.
    """

    def find(name: str, patterns: list[re.Pattern[str]]) -> str:
        for part in reversed(name.split("/")):
            if says_undated(part) and not _DATES[0].match(part):  # or else it is in a title
                return ""
            if found := _dates_in(_LIFESPAN.sub("", part), patterns):
                return found.pop() if len(found) == 1 else ""
        return ""

    names = [str(PurePosixPath(name).with_suffix("")) for name in names]
    names = [_NOT_OF_THE_WRITING.sub("", name) for name in names]
    names = _without_catalogue_numbers(names)
    with_early = [find(name, [*_DATES, _EARLY_YEAR]) for name in names]
    return with_early if all(with_early) else [find(name, _DATES) for name in names]


def _dates_in(name: str, patterns: list[re.Pattern[str]]) -> set[str]:
    """Find the dates that the first pattern to match gives.

    A date that opens the name is the document's, and a year after it belongs to the title. But a
    full date further on does not outweigh a year before it: either may be the day of a copy.
    """
    for pattern in patterns:
        if matches := list(pattern.finditer(name)):
            found = {
                ("-" if "".join(match.groups()).isdigit() else " ").join(match.groups())
                for match in matches
            }
            earlier = _DATES[-1].findall(name[: matches[0].start()])
            return found | {year for year in earlier if year not in matches[0][0]}
    return set()


def _without_catalogue_numbers(names: list[str]) -> list[str]:
    """Drop numbers that are no years: 1342 in pg1342, or in book1342 beside a book2701."""
    places, too_high = Counter[str](), Counter[str]()

    def place(number: re.Match[str]) -> str:
        return _NUMBER.sub("0", number.string[: number.start()].rpartition("/")[2])

    def is_serial(number: re.Match[str]) -> bool:
        return len(number[0]) <= 4 and too_high[place(number)] > _MOST_SLIPS * places[place(number)]

    names = [_CATALOGUED.sub("", name) for name in names]
    for number in (found for name in names for found in _NUMBER.finditer(name)):
        places[place(number)] += 1
        if len(number[0]) <= 5 and int(number[0]) > date.today().year + 1:
            too_high[place(number)] += 1
    return [_NUMBER.sub(lambda n: "" if is_serial(n) else n[0], name) for name in names]
