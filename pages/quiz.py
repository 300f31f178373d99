"""The quiz: ten rounds against the daters."""

from ui import charts, frame
from ui.quiz import header, state, summary, table

with frame.page(__file__) as run:
    game = state.current_game(run)
    state.keep_in_tab(game)
    header.controls(run, game)
    header.scoreboard(run, game)
    if game.over:
        summary.show(run, game)
    else:
        table.play(run, game)
charts.warm_up()
