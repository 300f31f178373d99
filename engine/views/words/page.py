"""Cut a run's counts of terms into small files, and word the page that searches them."""

import math

import numpy as np

from ...corpus import text
from ...explain import terms
from ...explain.term_counts import NOT_FOUND, Words
from ...run import Run
from ..data_files import packed
from ..game.setting import measure
from ..parts import SitePart
from ..rules import rules
from ..theme import TERM_COLOURS
from .view import Counts, Piece, Ranking, WordsPage

_KINDS = {terms.WORD: "Words", terms.PHRASE: "Phrases", terms.TEX: "TeX habits"}
_TERMS_A_PIECE, _MOST_PIECES = 2500, 28
_EACH_WAY = 10


def words_page(run: Run) -> tuple[WordsPage, dict[str, bytes]] | None:
    """Make the page and the files that it loads. A run with no counts has none."""
    if run.words is None or run.words.counts.empty:
        return None
    words, scale = run.words, run.scale
    pieces, files = _pieces(words)
    bins = words.totals.index.to_numpy(np.float64)
    counts = Counts(
        pieces=pieces,
        terms=len(words.counts),
        has_short_forms=words.has_short_forms,
        starts=(bins * scale.step).round(9).tolist(),
        middles=((bins + scale.middle) * scale.step).round(9).tolist(),
        totals=words.totals.to_numpy().tolist(),
        rules=rules(text.TABLES, terms.TABLES),
        not_found=NOT_FOUND,
    )
    page = WordsPage(
        title=scale.word("Words over the years", "Words along the scale"),
        counts=counts,
        measure=measure(run),
        colours=list(TERM_COLOURS),
        at_first=words.trending(),
        method=_method(run, words),
        listener=run.label(run.explainer) if run.explainer else "",
        rankings=_rankings(run, words),
    )
    return page, files


def site_page(run: Run) -> SitePart | None:
    """Make the site's page. Its folder is `terms`, because `words` is the word game's."""
    if not (made := words_page(run)):
        return None
    page, files = made
    description = f"Look up any word, and see in which {run.scale.items} it is used."
    return SitePart("terms", "Words", page.title, description, "words/page.js", page, files)


def _pieces(words: Words) -> tuple[list[Piece], dict[str, bytes]]:
    """Sort the terms as JavaScript compares strings, and cut them into equal stretches."""
    rows = zip(words.counts.index, words.counts.to_numpy().tolist(), strict=True)
    ordered = sorted(rows, key=lambda row: row[0].encode("utf-16-be"))
    size = max(_TERMS_A_PIECE, math.ceil(len(ordered) / _MOST_PIECES))
    pieces, files = [], {}
    for start in range(0, len(ordered), size):
        name, files[name] = packed("counts", ordered[start : start + size])
        pieces.append(Piece(ordered[start][0], name))
    return pieces, files


def _rankings(run: Run, words: Words) -> list[Ranking]:
    kinds = [kind for kind in _KINDS if kind != terms.TEX or run.source.has_tex]
    pushes = {_KINDS[kind]: words.strongest(kind, _EACH_WAY)["push"] for kind in kinds}
    return [
        Ranking(title, [(str(term), float(f"{push:.4g}")) for term, push in each.items()])
        for title, each in pushes.items()
        if len(each)
    ]


def _method(run: Run, words: Words) -> str:
    said = [
        f"The page knows {len(words.counts):,} terms, counted in what the models read of the "
        f"training {run.scale.items}."
    ]
    if run.deck["field"].nunique() > 1:
        said.append("The counts are weighted, so that the mix of fields is the same everywhere.")
    said.append(
        "Bands are 95% intervals. Where the counts cannot tell a point from its neighbours, the "
        "line pools them."
    )
    return " ".join(said)
