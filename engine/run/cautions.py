"""What a reader should know before trusting the guess for a text."""

import math
import unicodedata
from collections import Counter
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..corpus.pasted import bare
from ..corpus.sentences import opening
from ..explain.terms import FUNCTION_WORDS, WORD, words_of
from .reading import Run

BRIEFLY = {
    "empty": "no text",
    "foreign": "unknown words",
    "short": "too short",
    "unusual": "unlike the training data",
}
"""The cautions that cast doubt on a guess, as a table's cell gives them. A text has one at most."""
_FEWEST_WORDS = 8
_UNSPACED = {"CJK", "HIRAGANA", "KATAKANA", "THAI"}


class _Language(NamedTuple):
    """That of a run's training texts."""

    words: frozenset[str]
    little_words: frozenset[str]
    scripts: frozenset[str]


_ENGLISH = _Language(frozenset(), FUNCTION_WORDS, frozenset({"LATIN"}))
_languages: WeakKeyDictionary[object, _Language] = WeakKeyDictionary()


def cautions(run: Run, text: str) -> dict[str, str]:
    """Sentences, under the keys that apply: one of `BRIEFLY`'s, pasted, blanked and cut."""
    sentences, found = run.manifest["sentences"], {}
    read = opening(text, sentences)
    if kind := doubt(run, run.opening(text)):
        found[kind] = in_full(run, kind)
    if left_out := bare(text).left_out:
        found["pasted"] = f"Not read: {'; '.join(left_out)}."
    if read != run.opening(text):
        found["blanked"] = "Years are blanked out, as they were in training."
    if read != opening(text, 0):
        first = f"{sentences} sentences" if sentences > 1 else "sentence"
        found["cut"] = f"The text was cut: the models read only its first {first}."
    return found


def doubt(run: Run, read: str) -> str:
    """The key in `BRIEFLY` that applies to an opening, or ""."""
    if not read:
        return "empty"
    words = words_of(read)
    scripts = Counter(map(_script, "".join(words)))
    if words and _is_foreign(_language(run), words, scripts):
        return "foreign"
    if (unspaced := sum(scripts[name] for name in _UNSPACED)) > scripts.total() / 2:
        return "short" * (unspaced < 2 * _FEWEST_WORDS)
    if len(words) < _FEWEST_WORDS:
        return "short"
    most = run.manifest["unusual_above"] or math.inf
    return "unusual" * bool(run.words and run.words.surprise(read) > most)


def in_full(run: Run, kind: str) -> str:
    is_english = _language(run).little_words is FUNCTION_WORDS
    language = "English" if is_english else "the training texts' language"
    return {
        "empty": "There is no text yet. Paste one in.",
        "foreign": f"This does not look like {language}. The models know hardly any of its words, "
        "so the guess means little.",
        "short": "This is too short for a good guess: the models learnt from sentences.",
        "unusual": "This is unlike the training data: its words are rarer there than those of 99 "
        f"in 100 held-out {run.scale.items}. Trust the guess less than its interval says.",
    }[kind]


def _is_foreign(language: _Language, words: list[str], scripts: Counter[str]) -> bool:
    """Mostly in another script, or with few of the language's little words; and new to the run."""
    if sum(word in language.words for word in words) > 0.7 * len(words):
        return False
    if sum(scripts[name] for name in language.scripts) < scripts.total() / 2:
        return True
    if scripts.most_common(1)[0][0] in _UNSPACED:  # what is counted there is clauses
        return False
    little = sum(word in language.little_words for word in words)
    return len(words) >= _FEWEST_WORDS and little < 0.12 * len(words)


def _language(run: Run) -> _Language:
    if run not in _languages:
        _languages[run] = _learnt(run)
    return _languages[run]


def _learnt(run: Run) -> _Language:
    """From the run's counts of words; without any, from its own texts."""
    counts = Counter[str]()
    if run.words:
        papers = run.words.facts["papers"][run.words.facts["kind"] == WORD]
        counts.update(dict(zip(papers.index, papers, strict=True)))
    if len(counts) < _FEWEST_WORDS:
        counts.update(word for text in (run.texts or {}).values() for word in words_of(text))
    if not counts:
        return _ENGLISH
    scripts = Counter[str]()
    for word, count in counts.most_common(2000):
        scripts[_script(word[0])] += count
    commonest = frozenset(word for word, _ in counts.most_common(100))
    return _Language(
        frozenset(counts),
        FUNCTION_WORDS if {"the", "and"} <= commonest else commonest,
        frozenset(name for name, count in scripts.items() if count > scripts.total() / 20),
    )


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
