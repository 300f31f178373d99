"""What a reader should know before trusting the guess for a text."""

import math

from ..corpus.sentences import opening
from ..corpus.text import clean
from ..explain.terms import FUNCTION_WORDS, words_of
from .reading import Run

_FEWEST_WORDS = 8


def cautions(run: Run, text: str) -> dict[str, str]:
    """Sentences, under the keys that apply: empty, foreign, short, unusual, cut."""
    sentences = run.manifest["sentences"]
    read = opening(text, sentences)
    if not read:
        return {"empty": "There is no text yet. Paste one in."}
    found = {}
    if _is_foreign(run, read):
        found["foreign"] = "This does not look like English, so the guess means little."
    elif len(words_of(read)) < _FEWEST_WORDS:
        found["short"] = "This is too short for a good guess: the models learnt from sentences."
    elif run.words and run.words.surprise(read) > (run.manifest["unusual_above"] or math.inf):
        found["unusual"] = (
            "This is unlike the training data: its words are rarer there than those of 99 in 100 "
            f"held-out {run.scale.items}. Trust the guess less than its interval says."
        )
    if read != clean(text):
        found["cut"] = f"The text was cut: the models read only its first {sentences} sentences."
    return found


def _is_foreign(run: Run, text: str) -> bool:
    """Mostly in another script, or with few of English's little words; and new to the run."""
    words = words_of(text)
    if not words or (run.words and (run.words.papers_with(text) > 0).mean() > 0.7):
        return False
    letters = "".join(words)
    if sum(letter > "ɏ" for letter in letters) > len(letters) / 2:
        return True
    little = sum(word in FUNCTION_WORDS for word in words)
    return len(words) >= _FEWEST_WORDS and little < 0.12 * len(words)
