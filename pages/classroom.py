"""On this page a class's pasted results become a ranked table."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "classroom")
