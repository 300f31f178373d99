"""What a slide is made of."""

from dataclasses import dataclass, field
from typing import Any

from ..figures.base import Chart


@dataclass(frozen=True)
class Slide:
    """One claim and one chart. `html` is trusted markup; all other words are plain text."""

    claim: str
    notes: str
    chart: Chart | None = None
    line: str = ""
    """Under the chart; by default its takeaway."""
    kicker: str = ""
    html: str = ""
    slider: dict[str, Any] = field(default_factory=dict)
    """A `label`, a `start`, and `stops`: for each, its `line` and the traces' new `x` and `y`."""
