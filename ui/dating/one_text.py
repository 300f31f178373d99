"""Show what the daters make of one text."""

from dataclasses import dataclass
from html import escape

import pandas as pd
import streamlit as st

from engine.daters import Ability, can
from engine.dating.cautions import beyond_the_range, cautions
from engine.dating.range_wording import range_in_words
from engine.dating.texts import date_passages, passages_of
from engine.explain.blend import explain_blend
from engine.run import BLEND, Run
from engine.scale import year_of
from engine.views import tint
from engine.views.theme import named
from engine.views.wording import mix
from ui.charts.uncertainty import distribution

from .. import charts
from ..loaders import per_run

_TWIN = 0.7  # an opening is about this similar to its own abstract
NEIGHBOURS = 5


@dataclass(frozen=True)
class Reading:
    passages: list[str]
    dates: "pd.Series"
    """This is the text's row of `date_passages`."""

    @property
    def opening(self) -> str:
        return self.passages[0]

    @property
    def is_document(self) -> bool:
        return bool(pd.notna(self.dates["reach"]))


def read(run: Run, text: str) -> Reading | None:
    """Date a text, and say what is amiss with it. None if there is nothing to date."""
    if run.source.id_in(text):
        return None
    found = cautions(run, text)
    not_read = [found.pop(kind) for kind in ("pasted", "blanked", "cut") if kind in found]
    for kind, sentence in found.items():
        (st.info if kind == "empty" else st.warning)(sentence)
    if not_read:
        st.caption(f":material/content_cut: {' '.join(not_read)}")
    if "empty" in found:
        return None
    with st.spinner("Waking the models…"):
        return _read(run, text)


def headline(run: Run, reading: Reading, key: str) -> None:
    dates, unit, number = reading.dates, run.scale.unit, run.scale.point
    before = _previous(f"{key}-{run.identity}", reading)
    moved = dates[BLEND] - before.dates[BLEND]
    edited = len(set(before.opening.split()) & set(reading.opening.split()))
    move = ""
    if before.opening != reading.opening and edited > len(reading.opening.split()) / 2:
        amount = f"{tint.signed(moved, run.scale.digits)} {unit}"
        move = f'<span class="move">{amount} by your edit</span>'
    daters = "".join(
        f"<span>{named(name, run)} <b>{number(dates[name])}</b></span>"
        for name in run.daters
        if run.leader == BLEND
    )
    span = range_in_words(run.scale, dates["low"], dates["high"])
    whose = "The blend" if run.leader == BLEND else escape(run.label(BLEND))
    st.html(
        f'<div class="headline guess"><strong>{number(dates[BLEND])}</strong>{move}'
        f"<p>{whose}'s guess; 80% interval {span}.</p>"
        f'<div class="scores">{daters}</div></div>'
    )
    if run.leader == BLEND:
        st.caption(f"The blend is {mix(run.weights, run.label)}.")
    if beyond := beyond_the_range(run, dict(dates)):
        st.caption(f":material/start: {beyond}")


def spread(run: Run, reading: Reading, key: str) -> None:
    charts.show(distribution(run, reading.dates[BLEND]), f"distribution-{key}")
    st.caption(
        f"This presumes a {run.scale.item} from {run.known_range}, the range that the models know."
    )


def words(run: Run, reading: Reading, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"why-{key}"):
        st.subheader("Word by word", anchor=False, width="stretch")
        name = run.leader
        if name == BLEND:
            name = st.segmented_control(
                "Model",
                [BLEND, *run.daters],
                default=BLEND,
                required=True,
                format_func=run.label,
                key=f"dater-{key}",
                wrap=True,
                label_visibility="collapsed",
            )
    with st.spinner("Leaving out each word in turn…"):
        amounts = _contributions(run, name, reading.opening)
    by = "the blend" if name == BLEND else run.label(name)
    st.html(tint.as_html(reading.opening, amounts, run.scale) + tint.legend(run.scale, by))
    st.caption(_how_amounts_add_up(run, name, amounts, reading.dates[name]))


def _how_amounts_add_up(run: Run, name: str, amounts: list[float], guess: float) -> str:
    if name == BLEND:
        return "The stronger a word's tint, the further it moves the guess."
    if not can(name, Ability.EXACT_WORDS):
        return "A word's amount is how far the guess moves without it. They need not add up."
    scale = run.scale
    back, on = (sum(s for s in amounts if s * sign > 0) for sign in (-1, 1))
    moves = f"take away {scale.number(-back, 1)} {scale.unit} and add {scale.number(on, 1)}"
    if scale.is_rating:  # the sum may lie beyond a rating's ends
        return f"The amounts are exact. Words {moves}; the guess is then kept on the scale."
    start, end = scale.point(guess - back - on, 1), scale.point(guess, 1)
    return f"The amounts are exact. From {start}, words {moves}, which leads to {end}."


def neighbours(run: Run, reading: Reading) -> None:
    """List the training texts that are most like this one, and say what they have in common."""
    if not run.finds_similar:
        return
    nearest, items = _nearest(run, reading.opening), run.scale.items
    st.subheader(f"The most similar {run.scale.word('dated', 'scored')} {items}", anchor=False)
    rows = [row for _, row in nearest.iterrows()]
    if not rows:
        st.caption(f"None of the training {items} shares a rare word with this text.")
    elif run.searcher:
        dated_list(run, [(row, _quoted(row["shared"]), row["category"]) for row in rows])
        if rows[0]["similarity"] > _TWIN:
            st.caption("The first is this very text or nearly so. The models have read its label.")
        st.caption(
            f"Each shares these words with your text. {run.label(run.searcher)} takes its guess "
            f"from such {items}."
        )
    else:
        dated_list(run, [(row, ", ".join(row["keywords"]), row["category"]) for row in rows])
        st.caption("The encoder found them, with the help of the keywords shown.")


def dated_list(run: Run, entries: "list[tuple[pd.Series, str, str]]") -> None:
    """List texts under their dates. An entry has a row, a line (or else "") and a remark."""
    items = []
    for row, line, remark in entries:
        caption, link = run.source.cite(row)
        source = escape(caption or row.get("document") or row["id"])
        source = f'<a href="{escape(link)}" target="_blank">{source}</a>' if link else source
        when = run.scale.roughly(year_of(row["date"]) if run.scale.is_date else row["target"])
        items.append(
            f"<li><time>{when}</time><span>{escape(line) or source}"
            f"<small>{escape(remark)} {source if line else ''}</small></span></li>"
        )
    st.html(f'<ul class="neighbours">{"".join(items)}</ul>')


def _quoted(phrases: list[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)


def _previous(key: str, reading: Reading) -> Reading:
    """Give what the box held before this text. At first, that is this text itself."""
    last_two = st.session_state.setdefault(f"history-{key}", [reading, reading])
    if last_two[1].opening != reading.opening:
        last_two[:] = [last_two[1], reading]
    return last_two[0]


@per_run
def _read(run: Run, text: str) -> Reading:
    passages = passages_of(run, text)
    return Reading(passages, date_passages(run, [passages]).iloc[0])


@per_run
def _contributions(run: Run, name: str, text: str) -> list[float]:
    if name == BLEND:
        return explain_blend(run, text, thorough=True).contributions.tolist()
    return run.dater(name).explain(text).tolist()


@per_run
def _nearest(run: Run, text: str) -> pd.DataFrame:
    return run.nearest(text, NEIGHBOURS)
