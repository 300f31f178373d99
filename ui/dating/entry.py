"""Where a text is typed, pasted or fetched."""

from functools import partial

import streamlit as st

from engine.corpus import arxiv
from engine.corpus.abstracts import look_up
from engine.runs import Run

from ..text import plain
from ..theme import SIDES

MOST_CHARACTERS = 20_000
INVENTED = {
    "Chatbots": "Large language models (LLMs) have shown remarkable reasoning capabilities, yet "
    "they still struggle to plan a dinner party. We introduce GuestBench, a benchmark of seating "
    "plans for evaluating agents.",
    "Early Web": "We describe a Java applet that lets a mobile agent order pizza over the World "
    "Wide Web. The architecture is based on CORBA and XML, and some implementation issues are "
    "discussed.",
    "Graphene": "We report on the electronic transport through a graphene nanoribbon folded into "
    "a paper crane. The Dirac fermions at its beak behave like those of a topological insulator.",
    "Maths": "Let $G$ be a finite group in which every subgroup is shy. We prove that $G$ is "
    "solvable, answering a question that nobody has asked.",
}


def prompt(run: Run) -> str:
    return "An abstract, or an arXiv id or link" if run.scale.item == "paper" else "Any text"


def text_box(run: Run, side: str, label: str) -> str:
    """The box's text. For papers, an arXiv id or link in it is replaced by that one's abstract."""
    state, key, examples = st.session_state, f"text-{side}", _examples(run)
    is_for_papers = run.scale.item == "paper"
    fetch = partial(_fetch, key) if is_for_papers else None
    state.setdefault(key, [*examples.values(), "", ""][SIDES.index(side)])
    text = st.text_area(
        label,
        key=key,
        height=150,
        max_chars=MOST_CHARACTERS,
        placeholder=prompt(run),
        on_change=fetch,
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"try-{key}"):
        st.button(
            run.scale.word("Date it", "Score it"), key=f"date-{key}", type="primary", on_click=fetch
        )
        st.caption("Invented:" if is_for_papers else "From the quiz:", width="content")
        for name, example in examples.items():
            st.button(name, key=f"{key}-{name}", on_click=state.update, args=({key: example},))
    paper, fetched, why_missing = state.get(f"{key}-paper", (None, None, ""))
    if text in INVENTED.values():
        st.caption("This text is invented. Change a word, and watch the date move.")
    elif paper and fetched is None and arxiv.id_in(text) == paper:
        st.warning(plain(f"Could not get arXiv:{paper}: {why_missing}. Paste its abstract."))
    elif paper and text == fetched:
        st.caption(
            f"[arXiv\\:{paper}]({arxiv.link(paper)}), whose id says {arxiv.month(paper)}. If the "
            "daters were trained on it, the guess flatters them."
        )
    return text


def _examples(run: Run) -> dict[str, str]:
    if run.scale.item == "paper" or run.texts is None:
        return INVENTED
    ids = run.deck.sort_values("target")["id"].tolist()
    places = {"Late": 0.9, "Early": 0.1} if run.scale.is_date else {"High": 0.9, "Low": 0.1}
    return {name: run.texts[ids[int(place * len(ids))]] for name, place in places.items() if ids}


def _fetch(key: str) -> None:
    if paper := arxiv.id_in(st.session_state[key]):
        lookup = look_up([paper])
        abstract = lookup.abstracts.get(paper)
        abstract = abstract and " ".join(abstract.split())
        st.session_state[f"{key}-paper"] = paper, abstract, lookup.why_missing
        if abstract:
            st.session_state[key] = abstract
