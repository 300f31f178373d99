"""Play with a class: their links, pasted, become a ranked table."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "classroom")
