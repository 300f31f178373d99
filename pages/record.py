"""Your record: the games in this browser, and you as a model."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "record")
