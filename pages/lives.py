"""In Three lives, the gap narrows until the third miss."""

from ui import frame, games

with frame.page(__file__) as run:
    games.play(run, "lives", may_leave=True)
