"""Cautions say what a reader should know before trusting the guess for a text."""

import math
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..corpus.pasted import bare
from ..corpus.sentences import opening
from ..corpus.years import BLANK
from ..explain.terms import FUNCTION_WORDS, WORD, words_of
from ..run.loading import BLEND, Run
from .range_wording import is_open, range_in_words
from .texts import passages_of

BRIEFLY = {
    "empty": "no text",
    "foreign": "unknown words",
    "short": "too short",
    "unusual": "unlike the training data",
    "long": "only the opening was read",
    "strange": "unlike the dated documents",
    "known": "one of the dated documents",
    "edge": "at the edge of the known range: the truth may lie beyond",
}
"""A table's cell gives the cautions in these words. A text has one of them at most."""
_FEWEST_WORDS = 8
_LONG = 3000  # characters: more than an abstract
_SAMPLE = 6  # passages, by which a document's language is judged
_SAME = 0.98  # a cosine
_EDGE = 0.05  # of the known range
_UNSPACED = {"CJK", "HIRAGANA", "KATAKANA", "THAI"}


class _Language(NamedTuple):
    """The language of a run's training texts is described here, to tell a foreign text by."""

    words: frozenset[str]
    little_words: frozenset[str]
    scripts: frozenset[str]


_ENGLISH = _Language(frozenset(), FUNCTION_WORDS, frozenset({"LATIN"}))
_languages: WeakKeyDictionary[object, _Language] = WeakKeyDictionary()


def cautions(run: Run, text: str) -> dict[str, str]:
    """Give a sentence for each caution that applies to a text.

    One key at most is from `BRIEFLY`. The others are "pasted", "blanked" and "cut", and their
    sentences say what was not read.
    """
    sentences, found = 0 if run.reads_whole else run.manifest["sentences"], {}
    passages = passages_of(run, text)
    if kind := doubt(run, _sample(passages)):
        found[kind] = in_full(run, kind)
    if left_out := bare(text).left_out:
        found["pasted"] = f"Not read: {'; '.join(left_out)}."
    if run.manifest["blanked_years"] and any(BLANK in each for each in passages):
        found["blanked"] = "Years are blanked out, as they were in training."
    if sentences and opening(text, sentences) != opening(text, 0):
        first = f"{sentences} sentences" if sentences > 1 else "sentence"
        found["cut"] = f"The text was cut: the models read only its first {first}."
    return found


def doubt_about(
    run: Run,
    text: str,
    passages: Sequence[str],
    dates: Mapping[Any, Any],
    is_document: bool = False,
) -> str:
    """Give the key in `BRIEFLY` that applies to a text and its row of `date_passages`, or ""."""
    if kind := doubt(run, _sample(passages)):
        return kind
    if not run.reads_whole:
        is_long = len(text) > _LONG or (is_document and len(text) > 2 * len(passages[0]))
        return "long" if run.manifest["sentences"] and is_long else ""
    if not is_document and len(passages) == 1:
        return ""
    if any(cosine > _SAME for _, cosine in dates["similar"]):
        return "known"
    if dates.get("trust") == 0:
        return "strange"
    return "edge" if not run.has_pooling and at_the_edge(run, dates[BLEND]) else ""


def in_a_cell(run: Run, kind: str, dates: Mapping[Any, Any]) -> str:
    """Word a caution for a table, and spell out an open range unless the guess means little."""
    said = [BRIEFLY[kind]] if kind else []
    if kind in ("", "unusual", "strange") and is_open(dates[BLEND], dates["low"], dates["high"]):
        said.append(range_in_words(run.scale, dates["low"], dates["high"]))
    return "; ".join(said)


def beyond_the_range(run: Run, dates: Mapping[Any, Any]) -> str:
    """Give a sentence if the truth may lie beyond the range that the run knows, and else ""."""
    if not run.has_pooling:
        return at_the_edge(run, dates[BLEND])
    words = run.scale.word("earlier later", "lower higher").split()
    sides = [
        word for word, end in zip(words, ("low", "high"), strict=True) if math.isnan(dates[end])
    ]
    if not sides:
        return ""
    return (
        f"The models know only {run.known_range}. This text may be {' or '.join(sides)} than that, "
        "and they cannot tell by how much."
    )


def at_the_edge(run: Run, guess: float) -> str:
    """Give a sentence for a guess near an end of the range that the run knows, and else ""."""
    (first, last), scale = run.spread.dates, run.scale
    is_late, is_early = (away < _EDGE * (last - first) for away in (last - guess, guess - first))
    if not (is_early or is_late) or scale.is_rating:  # a rating just ends
        return ""
    beyond = scale.word("later", "higher") if is_late else scale.word("earlier", "lower")
    return (
        f"The models know only {run.known_range}, and this guess is at the edge of that. The true "
        f"{scale.label} may be {beyond}."
    )


def doubt(run: Run, read: str) -> str:
    """Give the key in `BRIEFLY` that applies to an opening, or ""."""
    if not read:
        return "empty"
    words = words_of(read)
    scripts = Counter(map(_script, "".join(words)))
    if words and _is_foreign(_language(run), words, scripts):
        return "foreign"
    if (unspaced := sum(scripts[name] for name in _UNSPACED)) > scripts.total() / 2:
        return "short" if unspaced < 2 * _FEWEST_WORDS else ""
    if len(words) < _FEWEST_WORDS:
        return "short"
    most = run.manifest["unusual_above"] or math.inf
    return "unusual" if run.words and run.words.surprise(read) > most else ""


def in_full(run: Run, kind: str) -> str:
    """Word a caution for a page, where there is room for whole sentences."""
    is_english = _language(run).little_words is FUNCTION_WORDS
    language = "English" if is_english else "the training texts' language"
    return {
        "empty": "There is no text yet. Paste one in.",
        "foreign": f"This does not look like {language}. The models know hardly any of its words, "
        "so the guess means little.",
        "short": "This is too short for a good guess: the models learnt from sentences.",
        "unusual": "This is unlike the training data: its words are rarer there than those of 99 "
        f"in 100 held-out {run.scale.items}. Trust the guess less than its interval says.",
        "strange": "None of the dated documents is much like this one. If it is another kind of "
        "text, the truth can lie far outside the range.",
        "known": "This is one of the run's own dated documents, so the guess proves nothing.",
    }[kind]


def _sample(passages: Sequence[str]) -> str:
    return " ".join(passages[:: math.ceil(len(passages) / _SAMPLE) or 1])


def _is_foreign(language: _Language, words: list[str], scripts: Counter[str]) -> bool:
    """Tell whether words are new to the run, and in another script or short of its little words."""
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
    """Learn the language from the run's counts of words, or else from its own texts."""
    counts = Counter[str]()
    if run.words:
        rows = run.words.facts["texts"][run.words.facts["kind"] == WORD]
        counts.update(dict(zip(rows.index, rows, strict=True)))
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
