"""Invented documents, saved in each format."""

import random

from benchmarks.formats import SUFFIXES, docx, pdf, save
from engine.corpus.documents.formats import read_documents

from . import invented

__all__ = ["SUFFIXES", "docx", "letters", "paragraphs", "pdf", "save"]

NO_SPEECH = " ".join(
    f"We hope that you and the {thing} are well, and that it will not be long before you are home."
    for thing in "children house family farm school men land work people water".split() * 6
)
"""In the speeches' commonest words, but like none of them."""


def read_document(path):
    [document] = read_documents(path)
    return document


def paragraphs(year, count=8, seed=0):
    """Of three sentences each. They name things of the year's era, or of a neighbouring one."""
    draw, era = random.Random(f"{year} {seed}"), (year - 1800) // 20

    def sentence():
        near = min(4, max(0, era + draw.choice([-1, 0, 0, 0, 1])))
        thing, (a, b, c) = draw.choice(invented.ERAS[near]), draw.sample(invented.TIMELESS, 3)
        verb = draw.choice(["carried", "mended", "painted", "borrowed", "measured"])
        return f"The {a} keeper {verb} an invented {thing} between the {b} and the {c}."

    return [" ".join(sentence() for _ in range(3)) for _ in range(count)]


def letters(folder):
    """Fifty dated letters of 1800 to 1898 in all formats, three undated ones, and a scan."""
    for number, year in enumerate(range(1800, 1900, 2)):
        suffix = SUFFIXES[number % 6]
        if suffix in (".md", ".xml"):
            name = "letter " + "".join(chr(97 + int(digit)) for digit in f"{number:02}")
            save(folder / f"{name}{suffix}", paragraphs(year), f"{year}-03-01")
        else:
            save(folder / f"{year} letter{suffix}", paragraphs(year))
    for name, year in (("to Anna.pdf", 1830), ("to Ben.docx", 1850), ("attic/torn.txt", 1870)):
        save(folder / name, paragraphs(year, seed=1))
    (folder / "scan.pdf").write_bytes(pdf([[], []]))
    return folder
