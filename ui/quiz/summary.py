"""The end of a game."""

import streamlit as st

from engine.quiz.game import PLAYER, Game
from engine.run import BLEND, Run

from .. import charts
from ..figures.game import you_by_gap
from . import state


def show(run: Run, game: Game) -> None:
    outcomes = game.outcomes()
    you, blend = outcomes[PLAYER].sum(), outcomes[BLEND].sum()
    verdict = "You beat the blend" if you > blend else "The blend wins" if you < blend else "A draw"
    st.header(f"{verdict}, {max(you, blend)} to {min(you, blend)}", anchor=False)
    chart, share = st.columns([3, 2], gap="large")
    with chart:
        charts.show(you_by_gap(game, run.scale), "your-game")
    with share:
        st.subheader("Challenge a friend", anchor=False)
        lines = [run.scale.question]
        for name, who in {PLAYER: "me", BLEND: "the model"}.items():
            squares = "".join("✅" if right else "❌" for right in outcomes[name])
            lines.append(f"{squares} {outcomes[name].sum()}/{len(outcomes)} {who}")
        st.code("\n".join([*lines, state.address()]), language=None, wrap_lines=True)
        st.caption(
            f"The link deals the same {run.scale.items}. One game holds a lot of luck: play "
            "another."
        )
        st.button("Play again", type="primary", on_click=state.start_another, args=(run, game))
        st.page_link("pages/gap.py", label="Why close pairs are hard", icon=":material/east:")
