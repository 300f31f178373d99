"""Guess the year deals one text at a time, against the model and then together with it."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "guess", may_leave=True)
