"""Your record: the games in this browser, and you as a model."""

from ui import frame
from ui.quiz import record

with frame.page(__file__) as run:
    record.show(run)
