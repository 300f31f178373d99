"""A voice says what comes from the run in a talk or a story: words, names, dates and numbers.

Everything that it says has a key, such as `run.unit` or `name.tfidf`. A file translates a text
by giving another for its key, under `words` in the front matter.
"""

import re
from collections.abc import Mapping

from ...run import Run
from .. import wording
from ..slots import fill

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
MARKS = {"number.point": ".", "number.thousands": ","}
RUN_SLOTS = ("item", "items", "unit", "quantity", "comparative")
"""These slots are filled in every text that a voice says."""
_RANGE = "{first} to {last}"
_OF_THE_RUN = (*RUN_SLOTS, "one_unit", "axis", "two_texts", "about", "cautions", "limits")
KEYS = {
    **{f"run.{name}": "" for name in _OF_THE_RUN},
    "run.range": _RANGE,
    **{f"date.{name}": name for name in (*MONTHS, "AD", "BC", "Year")},
    **MARKS,
}
"""Every run has these keys. Each has its English here, where that is the same on all runs."""
FAMILIES = ("name.", "term.")
"""The other keys begin like this, and end in a name or a term that depends on the run."""


class Voice:
    """A voice says each text in English, unless the file has its `own` for that key."""

    def __init__(self, run: Run, own: Mapping[str, str] | None = None) -> None:
        self.run, self.scale, self.own = run, run.scale, dict(own or {})
        self.asked: dict[str, str] = {}
        """The voice keeps the English of every key that has been said so far."""
        self.point, self.thousands = self._marks()
        self.item = self.word("run.item", run.scale.item)
        self.items = self.word("run.items", run.scale.items)
        self.unit = self.word("run.unit", run.scale.unit)
        self.one_unit = self.word("run.one_unit", run.scale.unit.removesuffix("s"))
        self.quantity = self.word("run.quantity", run.scale.label)
        self.comparative = self.word("run.comparative", run.scale.comparative)

    def word(self, key: str, english: str, /, **values: str) -> str:
        """Say the text for this key, with `values` in its slots. Other slots stay open."""
        self.asked.setdefault(key, english)
        return fill(self.own.get(key, english), **values)

    def say(self, key: str, english: str, /, **values: str) -> str:
        """Say the text for this key, with `values` and the run's own words in its slots."""
        return self.word(key, english, **{s: getattr(self, s) for s in RUN_SLOTS} | values)

    def name(self, name: str, english: str = "") -> str:
        """Say what to call a model, or anything else that the run names if `english` is given."""
        return self.word(f"name.{name}", english or self.run.label(name))

    def term(self, term: str) -> str:
        return self.word(f"term.{term}", term)

    def numeral(self, text: str) -> str:
        """Write numbers that are written in English, such as 1,234.5, with this voice's marks."""
        marks = {".": self.point, ",": self.thousands}
        return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: marks[mark[0]], text)

    def count(self, count: int) -> str:
        return self.numeral(f"{count:,}")

    def number(self, value: float, digits: int = 1) -> str:
        return self.numeral(wording.number(value, digits))

    def percent(self, share: float, digits: int = 1) -> str:
        return self.numeral(wording.percent(share, digits))

    def amount(self, value: float, more_digits: int = 0) -> str:
        """Write a gap or an error on the run's scale, without its unit."""
        return self.numeral(self.scale.number(value, more_digits))

    def measure(self, value: float) -> str:
        """Write a gap or an error with its unit, such as "3.2 years"."""
        return f"{self.amount(value)} {self.unit}"

    def date(self, written: str) -> str:
        """Write a label as the engine writes it, such as "Mar 2015", "43 BC" or "3.5"."""

        def translated(part: str) -> str:
            key = f"date.{part}"
            return self.word(key, part) if key in KEYS else self.numeral(part)

        return " ".join(map(translated, written.split(" ")))

    def range(self, written: str) -> str:
        """Write a range as `Scale.span` writes it, such as "1790 to 1850"."""
        first, _, last = written.partition(" to ")
        return self.word("run.range", _RANGE, first=self.date(first), last=self.date(last))

    def remarks(self) -> list[str]:
        """List what the author should hear, once everything has been said."""
        unused = [key for key in self.own if key.startswith(FAMILIES) and key not in self.asked]
        if not unused:
            return []
        return [f"These words are not used on this run: {', '.join(unused)}."]

    def _marks(self) -> tuple[str, str]:
        """Choose the decimal mark and the thousands mark.

        A mark that takes the other's shape swaps with it, or 1,234.5 would become 1,234,5.
        """
        point, thousands = (self.word(key, mark)[:1] for key, mark in MARKS.items())
        if point == thousands:
            return ",", "."
        return point, thousands
