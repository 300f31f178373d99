"""Cut long texts into passages: a document, or what follows an abstract's opening."""

import re
import unicodedata
import zlib
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd

from .pasted import bare
from .sentences import opening, sentence_ends
from .text import clean

PASSAGES = 60
"""By default a document gives up to so many passages."""
_MOST_IN_ALL = 100_000  # passages, which the daters fit in about 2 GB
_SENTENCES = 5  # in a passage, for daters that read all of it
_LONGEST_SENTENCE = 250
_LONGEST_WRAPPED = 160  # characters in a line
_WITHOUT_STOP = re.compile(r"[^.?!。！？।॥؟۔։።။។]{0,100}")
_GUTENBERG = r"^\W*{} OF (?:THE |THIS )?PROJECT GUTENBERG(?:[^*\n]*\n?[^*\n]*\*+|.*)"
_WORK_STARTS = re.compile(_GUTENBERG.format("START") + r"|^\*END\*.*SMALL PRINT.*", re.I | re.M)
_WORK_ENDS = re.compile(_GUTENBERG.format("END"), re.I | re.M)
_LANGUAGES = {
    **{"CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "DEVANAGARI": "hi", "BENGALI": "bn"},
    **{"ARMENIAN": "hy", "ETHIOPIC": "am", "MYANMAR": "my", "CJK": "zh", "HIRAGANA": "ja"},
}
"""The sentence splitter follows these languages' rules. In other scripts it goes by the stops."""
_AS_A_SENTENCE = re.compile(r".{99,199}(?= )|.{150}")  # in a text that has hardly any stops
_ANCHOR = 6  # about one sentence in so many starts a passage wherever it stands
_ENOUGH = 60  # passages in all, to fill three splits
_SHORTEST = 0.1  # of an opening's length


def default_passages(documents: int) -> int:
    """Say how many passages each document gives. Very many documents give fewer each."""
    return int(np.clip(_MOST_IN_ALL // documents, 1, PASSAGES))


def prose(document: str) -> str:
    """Clean a document and drop its headings and signatures, which would run into a sentence.

    Of a Project Gutenberg file, only the work itself is kept.
    """
    if "gutenberg" in document.lower():
        document = _WORK_ENDS.split(_WORK_STARTS.split(document, 1)[-1], 1)[0]
    document = re.sub(r"(?<=\w)[¬⸗]\s*\n\s*", "", document)  # OCR's hyphens
    paragraphs = [clean(each) for each in _paragraphs(document)]
    kept = [each for each in paragraphs if not _is_heading(each)]
    is_verse = sum(map(len, kept)) < sum(map(len, paragraphs)) / 2
    return " ".join(filter(None, paragraphs) if is_verse else kept)


def whole_prose(text: str) -> str:
    """Give all that is read of a document, as one cleaned text."""
    return prose(bare(text).text)


def all_passages(text: str, sentences: int) -> list[str]:
    """Cut all of a cleaned text into passages. A sentence left over joins the one before it.

    Some sentences start a passage whatever came before. So a line more or less, as another file
    format may give, changes the passages near it and not all that follow.
    """
    size, cuts, since = sentences or _SENTENCES, [0], 0
    ends = [end for end in _sentence_ends(text) if end < len(text)]
    for end, following in pairwise([*ends, len(text)]):
        since += 1
        if since == size:
            cuts.append(end)
            since = 0
        elif len(cuts) > 1 and not zlib.crc32(text[end:following].encode()) % _ANCHOR:
            cuts[-1], since = end, 0
    if len(cuts) > 1 and since + 1 < size:
        cuts.pop()
    return [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])] if text else []


def first_sentences(passage: str, sentences: int) -> str:
    """Give a passage's `opening`. In letters other than Latin ones, that is the whole passage."""
    return opening(passage, sentences if _script(passage) == "LATIN" else 0)


def passage_places(
    text: str, sentences: int, most: int, overlap: bool = False
) -> list[tuple[int, int]]:
    """Tell where up to `most` passages start and end, spread evenly over a cleaned text.

    Those that would make a poor card, too short or too long, are passed over if there are others.
    """
    cuts = [0, *(end for end in _sentence_ends(text) if end < len(text)), len(text)]
    starts = [cut + 1 if text.startswith(" ", cut) else cut for cut in cuts]
    firsts = range(max(1, len(cuts) - sentences)) if overlap else range(0, len(cuts) - 1, sentences)
    places = [(starts[n], cuts[min(n + sentences, len(cuts) - 1)]) for n in firsts]
    usual = np.median([end - start for start, end in places])
    fitting = [p for p in places if usual / 2 <= p[1] - p[0] <= _LONGEST_SENTENCE * sentences]
    places = fitting or places
    count = min(most, len(places))
    return [places[int((n + 0.5) * len(places) / count)] for n in range(count)]


def as_passages(
    rows: pd.DataFrame, sentences: int, most: int, overlap: bool = False
) -> pd.DataFrame:
    """Cut each text into passages, and give a row for each.

    A row's `abstract` is the passage. It runs from `start` to `end` in `whole`, the document's
    prose.
    """
    cut = [
        (row, f"{text_id}#{number}", text[start:end], start, end, text)
        for row, (text_id, text) in enumerate(
            zip(rows["id"], map(prose, rows["abstract"]), strict=True)
        )
        for number, (start, end) in enumerate(
            passage_places(text, sentences or _SENTENCES, most, overlap), 1
        )
    ]
    if len(cut) < _ENOUGH and not overlap:  # a few short documents: let each sentence start one
        return as_passages(rows, sentences, most, True)
    found = pd.DataFrame(
        [each[:-1] for each in cut], None, ["row", "id", "abstract", "start", "end"]
    )
    rows = rows.assign(document=rows.get("document", rows["id"])).drop(columns="abstract")
    rows = rows.iloc[found.pop("row")]
    rows = rows.assign(**{str(name): found[name].to_numpy() for name in found})
    # As objects, a document's passages share one copy of it.
    return rows.assign(whole=pd.Series([each[-1] for each in cut], rows.index, object))


def later_passages(rows: pd.DataFrame) -> pd.DataFrame:
    """Cut what follows each text's opening into pieces about as long as an opening.

    The columns are `row` (the text's position), `text` and `size`. The size is the piece's length
    as a share of an opening's, and at most 1.
    """
    usual, passages = rows["opening"].str.len().mean(), []
    for row, (whole, first) in enumerate(zip(rows["abstract"], rows["opening"], strict=True)):
        rest = clean(whole)[len(first) :]
        if len(rest) >= _SHORTEST * usual:
            words = rest.split()
            cuts = np.linspace(0, len(words), max(1, round(len(rest) / usual)) + 1).astype(int)
            texts = (" ".join(words[start:stop]) for start, stop in pairwise(cuts))
            passages += [(row, text, min(1, len(text) / usual)) for text in texts]
    return pd.DataFrame(passages, columns=["row", "text", "size"]).astype({"row": int})


def _paragraphs(document: str) -> list[str]:
    """Split a text at its empty lines, or at every line if it is a word processor's export."""
    blocks, lines = re.split(r"\n\s*\n", document), re.findall(r"\S.*", document)
    unwrapped = sum(len(line) for line in lines if len(line) > _LONGEST_WRAPPED)
    return lines if len(lines) > 2 * len(blocks) and unwrapped > len(document) / 2 else blocks


def _is_heading(paragraph: str) -> bool:
    """Tell whether a paragraph is short and has no stop, or is all in capitals."""
    is_capitals = re.search("[A-Z]{3}", paragraph) and all(
        letter.isupper() for letter in paragraph if letter.isalpha()
    )
    return bool(is_capitals or _WITHOUT_STOP.fullmatch(paragraph))


def _sentence_ends(text: str) -> list[int]:
    """Find the ends of sentences: by our own rules in Latin letters, and otherwise by sentencex."""
    if (script := _script(text)) == "LATIN":
        ends = list(sentence_ends(text))
    else:
        from sentencex import get_sentence_boundaries

        found = get_sentence_boundaries(_LANGUAGES.get(script, "en"), text)
        ends = [each["start_index"] + len(each["text"].rstrip()) for each in found]
    if len(text) > 6 * _LONGEST_SENTENCE * (len(ends) + 1):
        return [piece.end() for piece in _AS_A_SENTENCE.finditer(text)]
    return ends


def _script(text: str) -> str:
    """Name the script of most of a text's letters, as their names in Unicode do."""
    letters = () if text.isascii() else filter(str.isalpha, text[:: 1 + len(text) // 500])
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters)
    return max(scripts, key=scripts.__getitem__, default="LATIN")
