"""Show what the daters make of a text of many passages."""

from html import escape

import pandas as pd
import streamlit as st

from engine.corpus.text import fingerprint
from engine.dating.cautions import beyond_the_range, doubt_about, in_full
from engine.dating.range_wording import is_open, range_in_words
from engine.dating.texts import guess_passages
from engine.evaluation.blending import blend, normalised
from engine.evaluation.intervals import Floats
from engine.explain.blend import explain_blend
from engine.explain.standing_out import odd_stretch, telling_phrases
from engine.run import BLEND, Run
from engine.views import tint
from engine.views.theme import NEWER, OLDER, faded

from .. import charts
from ..charts import documents as figures
from ..loaders import per_run
from ..text import plain
from .one_text import Reading, dated_list


def headline(run: Run, reading: Reading, key: str) -> None:
    guess = run.scale.point(reading.dates[BLEND])
    span = range_in_words(run.scale, *reading.dates[["low", "high"]])
    if span == f"{guess} to {guess}":
        span = guess
    read = f"all {len(reading.passages):,} passages" if len(reading.passages) > 1 else "one passage"
    like = "the same authors' documents"
    if run.manifest["documents"]["grouped_by"]:
        like = "documents of the same kind"
    beyond = beyond_the_range(run, dict(reading.dates))
    said = f"The best guess is <b>{guess}</b>, from {read}. "
    said += f"For {like}, such a range holds the truth four times in five."
    if is_open(*reading.dates[[BLEND, "low", "high"]]):
        said = f"If the text is from {run.known_range}, the best guess is <b>{guess}</b>."
    st.html(
        f'<div class="headline guess"><strong style="font-size: clamp(2.4rem, 4.6vw, 4rem)">{span}'
        f"</strong><p>{said}</p></div>"
    )
    kind = doubt_about(run, "", reading.passages, dict(reading.dates), is_document=True)
    if kind == "known" and run.documents is not None:
        own = run.documents.iloc[reading.dates["similar"][0][0]]
        which = f"It is {own['document']} ({run.scale.roughly(own['target'])})."
        st.info(f"{in_full(run, kind)} {plain(which)}")
    elif kind == "strange":  # any other caution stands above already
        st.warning(f"{beyond}\n\n{in_full(run, kind)}".strip())
    elif beyond:
        st.warning(beyond)


def _steps(run: Run, dates: "pd.Series") -> str:
    """Say why the document's guess is not simply that of its passages."""
    pooled = sum(dates[name] * share for name, share in normalised(run.weights).items() if share)
    steps = {
        "Together, the passages read like {}.": pooled,
        "Short passages are guessed too near the middle, and allowing for that gives {}.": dates[
            "line"
        ],
        "The wording of the whole text moves that to {}.": dates["draft"],
        "The similar documents bring it to {}.": dates[BLEND],
    }
    said, before = [], ""
    for sentence, guess in steps.items():
        if run.scale.point(guess) != before:
            before = run.scale.point(guess)
            said.append(sentence.format(before))
    return " ".join(said)


def details(run: Run, reading: Reading) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader(f"The likely {run.scale.word('years', 'values')}", anchor=False)
        charts.show(figures.spread(run, reading.dates), "distribution")
    with right:
        similar(run, reading)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Passage by passage", anchor=False)
        st.markdown(_steps(run, reading.dates))
        _passages(run, reading.passages)
    with right:
        _phrases(run, reading.passages)


def similar(run: Run, reading: Reading) -> None:
    if run.documents is not None and (found := reading.dates["similar"]):
        st.subheader(
            f"The most similar {run.scale.word('dated', 'scored')} documents", anchor=False
        )
        entries = []
        for place, likeness in found:
            row, remark = run.documents.iloc[place], f"{likeness:.0%} alike in wording"
            if run.source.cite(row).caption:  # without one, the document's name is the line
                remark += f" · {row['document']}"
            entries.append((row, "", remark))
        dated_list(run, entries)


def _passages(run: Run, passages: list[str]) -> None:
    guesses, at = _guesses(run, passages), 1
    if len(passages) > 1:
        st.caption("Each dot is a passage's guess, and the line is their trend.")
        chart, odd = st.container(), odd_stretch(guesses)
        key = f"passage-{fingerprint(' '.join(passages))}"
        at = st.slider("Read the ringed passage", 1, len(passages), odd.start + 1, key=key)
        with chart:
            charts.show(figures.along(run, passages, guesses, odd, at), "passages")
    amounts = explain_blend(run, passages[at - 1]).contributions.tolist()
    st.html(
        tint.as_html(passages[at - 1], amounts, run.scale) + tint.legend(run.scale, "the blend")
    )
    st.caption(f"By itself, this passage reads like {run.scale.point(guesses[at - 1])}.")


def _phrases(run: Run, passages: list[str]) -> None:
    titles = run.scale.word("earlier later", "lower higher").split()
    for title, tone, pulls in zip(titles, (OLDER, NEWER), _pulls(run, passages), strict=True):
        if pulls:
            st.subheader(f"Phrases that pull {title}", anchor=False)
            items = (
                f'<li style="background:{faded(tone, round(0.12 + 0.3 * pull / pulls[0][1], 2))}; '
                f'font-size: 1.05rem">{escape(phrase)}</li>'
                for phrase, pull in pulls
            )
            st.html(f'<ul class="keywords">{"".join(items)}</ul>')


@per_run
def _guesses(run: Run, passages: list[str]) -> Floats:
    return blend(guess_passages(run, passages), run.weights)


@per_run
def _pulls(run: Run, passages: list[str]) -> tuple[list[tuple[str, float]], ...]:
    return telling_phrases(run, passages)
