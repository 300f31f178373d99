"""The quiz deals ten pairs against the model."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "pairs")
