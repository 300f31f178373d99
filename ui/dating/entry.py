"""Where a text is typed, pasted or fetched."""

import streamlit as st

from engine.corpus import arxiv
from engine.corpus.abstracts import look_up

from ..text import plain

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


def text_box(key: str, label: str, first_example: str) -> str:
    """The box's text. An arXiv id or link in it is replaced by that paper's abstract."""
    state = st.session_state
    state.setdefault(key, INVENTED[first_example])
    text = st.text_area(
        label,
        key=key,
        height=150,
        max_chars=MOST_CHARACTERS,
        placeholder="An abstract, or an arXiv id or link",
        on_change=_fetch,
        args=(key,),
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"try-{key}"):
        st.button("Date it", key=f"date-{key}", type="primary", on_click=_fetch, args=(key,))
        st.caption("Invented:", width="content")
        for name, example in INVENTED.items():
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


def _fetch(key: str) -> None:
    if paper := arxiv.id_in(st.session_state[key]):
        lookup = look_up([paper])
        abstract = lookup.abstracts.get(paper)
        abstract = abstract and " ".join(abstract.split())
        st.session_state[f"{key}-paper"] = paper, abstract, lookup.why_missing
        if abstract:
            st.session_state[key] = abstract
