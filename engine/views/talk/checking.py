"""Find what would go wrong on stage, the evening before."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten

from ...errors import WhichNewerError
from ...run import Run, load_run
from ..markdown import HAS_FAULT, Fault, Findings, Place, Script
from .chromium import NO_BROWSER, find_browser, type_sizes
from .dialect import read_talk
from .html_page import document
from .slides import build
from .talk import Talk, texts_on

_SMALLEST = 22  # px on a slide of 720, where text starts at 28: about a thirtieth of the height


@dataclass
class Report:
    """A report has what `check` found, as sentences that name their line.

    Printing it lists them.
    """

    slides: int = 0
    """The hall would see this many slides."""
    faults: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    small_type: list[str] = field(default_factory=list)
    uncached: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = {
            "Faults": self.faults,
            "Left out on this run": self.left_out,
            "Type too small for a hall": self.small_type,
            "Texts that are not on this computer": self.uncached,
            "Remarks": self.remarks,
        }
        lists = [f"{title}:\n  " + "\n  ".join(lines) for title, lines in parts.items() if lines]
        verdict = f"No fault. The hall will see {_counted(self.slides, 'slide')}."
        if self.faults:
            verdict = f"{_counted(len(self.faults), 'fault')} to mend."
        return "\n\n".join([*lists, verdict])


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def check_talk(
    talk: Path | str, run: Run | Path | str | None = None, blend: Path | str | None = None
) -> Report:
    """Find a talk's faults, the slides that are left out, small type, and texts to be fetched.

    It sends no request, so it sees what the hall would see with no network.
    """
    faults: list[Fault] = []
    script, loaded = read_talk(talk, faults.append), load_run(run, blend)
    made = build(script, Findings(loaded), on_fault=faults.append)
    report = Report(len(made.slides), [str(fault) for fault in faults])
    report.remarks = script.remarks + made.voice.remarks()
    at_line = {section.place.line: section for section in script.sections}
    for each in (each for each in made.left_out if each.why != HAS_FAULT):
        if (section := at_line[each.line]).withheld:
            report.faults.append(section.place.remark(f"this slide never shows: {each.why}."))
        else:
            heading = shorten(section.heading, 50, placeholder=" …")
            name = f"“{heading}”: " if heading else ""
            report.left_out.append(section.place.remark(f"{name}{each.why}."))
    for section in script.sections:
        if section.is_else and not section.withheld:
            words = "an else leans on the slide before it. Write if: not … to keep it safe."
            report.remarks.append(section.place.remark(words))
    report.uncached = _uncached(made, script, loaded)
    if made.slides:
        _measure(made, script, report)
    report.faults.sort(key=_line_of)
    report.remarks.sort(key=_line_of)
    return report


def _line_of(sentence: str) -> float:
    """Find the line that a sentence names, to sort by.

    A sentence about the whole file comes last.
    """
    return int(found[1]) if (found := re.search(r", line (\d+):", sentence)) else math.inf


def _uncached(talk: Talk, script: Script, run: Run) -> list[str]:
    """Name the slides that would show keywords, because a text is not on this computer."""
    found = []
    for slide in (slide for slide in talk.slides if slide.part == "voting"):
        cards = talk.questions[slide.round].cards
        if why := cards[0].why_keywords:
            names = " and ".join(card.id for card in cards)
            words = f"round {slide.round + 1} shows keywords for {names}, because {why}."
            found.append(Place(script.path, slide.line).remark(words))
    for slide in talk.slides:
        if run.source.is_remote and any(text.is_keywords for text in texts_on(slide)):
            found.append(Place(script.path, slide.line).remark("its figure shows keywords."))
    if found and run.source.is_remote:
        found.append("While online, run `whichnewer fetch --deck`, with the same --run.")
    return found


def _measure(talk: Talk, script: Script, report: Report) -> None:
    """Draw the slides in Chromium, and report those that are cut off or too small to read."""
    try:
        if not (browser := find_browser()):
            raise WhichNewerError(f"That {NO_BROWSER}.")
        sizes = type_sizes(browser, document(talk))
    except WhichNewerError as error:
        report.remarks.append(f"The size of the type is not checked. {error}")
        return
    for number, (slide, measured) in enumerate(zip(talk.slides, sizes, strict=True), 1):
        place = Place(script.path, slide.line)
        cure = "Another seed= deals other texts." if slide.part else "Split it, or cut words."
        if measured["is_cut"]:
            report.faults.append(place.remark(f"slide {number} runs off the screen. {cure}"))
        elif measured["size"] < _SMALLEST:
            words = f"slide {number} shrinks to {measured['size']:g} px; a hall needs {_SMALLEST}."
            report.small_type.append(place.remark(f"{words} {cure}"))
