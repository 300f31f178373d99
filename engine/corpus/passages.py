"""Long texts as passages: a document's own, and what follows an abstract's opening."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from .sentences import sentence_ends
from .text import clean

PASSAGES = 60
"""How many a document gives by default."""
_SENTENCES = 5  # in a passage, for daters that read all of it
_LONGEST_SENTENCE = 250
_HEADING = re.compile(r"[^.?!。！？]{0,100}|[^a-z]*[A-Z]{3}[^a-z]*")
_SHORTEST = 0.1  # of an opening's length


def prose(document: str) -> str:
    """Cleaned, and without the headings and signatures, which would run into a sentence."""
    paragraphs = [clean(each) for each in re.split(r"\n\s*\n", document)]
    kept = [each for each in paragraphs if each and not _HEADING.fullmatch(each)]
    is_verse = sum(map(len, kept)) < sum(map(len, paragraphs)) / 2
    return " ".join(filter(None, paragraphs) if is_verse else kept)


def passage_places(text: str, sentences: int, most: int) -> list[tuple[int, int]]:
    """Where up to `most` passages start and end, spread evenly over a cleaned text.

    Those that would make a poor card, too short or too long, are passed over if there are others.
    """
    ends = [*sentence_ends(text)][sentences - 1 :: sentences]
    cuts = [0, *(end for end in ends if end < len(text)), len(text)]
    places = [(start + text.startswith(" ", start), end) for start, end in pairwise(cuts)]
    usual = np.median([end - start for start, end in places])
    fitting = [p for p in places if usual / 2 <= p[1] - p[0] <= _LONGEST_SENTENCE * sentences]
    places = fitting or places
    count = min(most, len(places))
    return [places[int((n + 0.5) * len(places) / count)] for n in range(count)]


def as_passages(rows: pd.DataFrame, sentences: int, most: int) -> pd.DataFrame:
    """A row for each passage of each `abstract`, with its `start` and `end` in the prose."""
    cut = [
        (row, f"{text_id}#{number}", text[start:end], start, end)
        for row, (text_id, text) in enumerate(
            zip(rows["id"], map(prose, rows["abstract"]), strict=True)
        )
        for number, (start, end) in enumerate(
            passage_places(text, sentences or _SENTENCES, most), 1
        )
    ]
    found = pd.DataFrame(cut, columns=["row", "id", "abstract", "start", "end"])
    whole = rows.iloc[found.pop("row")]
    return whole.assign(**{str(name): found[name].to_numpy() for name in found})


def later_passages(papers: pd.DataFrame) -> pd.DataFrame:
    """The rest of each abstract, in pieces about as long as an opening.

    Columns: `row` (the paper's position), `text`, and `size`, as a share of an opening, up to 1.
    """
    usual, passages = papers["opening"].str.len().mean(), []
    for row, (whole, opening) in enumerate(zip(papers["abstract"], papers["opening"], strict=True)):
        rest = clean(whole)[len(opening) :]
        if len(rest) >= _SHORTEST * usual:
            words = rest.split()
            cuts = np.linspace(0, len(words), max(1, round(len(rest) / usual)) + 1).astype(int)
            texts = (" ".join(words[start:stop]) for start, stop in pairwise(cuts))
            passages += [(row, text, min(1, len(text) / usual)) for text in texts]
    return pd.DataFrame(passages, columns=["row", "text", "size"]).astype({"row": int})
