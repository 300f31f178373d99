"""Guess the year: one text at a time, against the model and then together with it."""

from ui import frame
from ui.quiz import board
from ui.quiz.guess import GuessMode

with frame.page(__file__) as run:
    board.play(run, GuessMode, may_leave=True)
