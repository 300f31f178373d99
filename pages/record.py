"""Your record shows the games in this browser, and measures the player as a model."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "record")
