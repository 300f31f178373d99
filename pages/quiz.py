"""The quiz: ten pairs against the model."""

from ui import frame
from ui.quiz import board
from ui.quiz.pairs import PairsMode

with frame.page(__file__) as run:
    board.play(run, PairsMode)
