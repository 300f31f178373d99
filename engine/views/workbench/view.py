"""The browser gets the workbench in these forms.

Shares are per cents, in the order of the models.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Numbers:
    """These numbers keep their last bit, so that the browser finds the same ties as the engine."""

    bytes_each: Literal[4, 8]
    base64: str


@dataclass(frozen=True)
class Split:
    """These rows are sorted by their truth, and so tell nothing of the order of a user's file."""

    truth: Numbers
    guesses: list[Numbers]
    groups: Numbers | None
    folds: Numbers | None
    student: float
    """A 95% interval on these rows reaches this many standard errors to each side."""


@dataclass(frozen=True)
class Rows:
    fitted: Split
    judged: Split | None
    """The judged rows are None where the folds of the fitted rows do the judging."""


@dataclass(frozen=True)
class Model:
    name: str
    label: str
    colour: str


@dataclass(frozen=True)
class Side:
    name: str
    colour: str


@dataclass(frozen=True)
class Axis:
    title: str
    span: tuple[float, float]


@dataclass(frozen=True)
class Bands:
    """The chart of right pairs has a point for the gaps between each two edges."""

    title: str
    edges: list[float]


@dataclass(frozen=True)
class Choice:
    """The visitor can choose this metric, for a blend of the guesses or of their ranks."""

    metric: str
    ranks: bool
    title: str


@dataclass(frozen=True)
class Trial:
    """A trial is all that the engine has worked out for one choice."""

    choice: Choice
    mix: Literal["mean", "logs", "ranks"]
    scored_as: str
    """This metric scores the mixed guesses. For RMSLE, which mixes logarithms, it is RMSE."""
    least_gap: float
    """Two rows make a pair if their truths lie further apart than this."""
    starts: list[list[float]]
    """Each side starts with these shares."""
    best: list[float]
    without_each_fold: list[list[float]]
    """The search found these shares when it was repeated without each fold."""
    stacked: list[float]
    true_axis: Axis
    guess_axis: Axis
    bands: Bands | None
    """There are no bands if the truth is a yes or no."""
    score_name: str
    lead_unit: str
    digits: int
    is_percent: bool
    method: str


@dataclass(frozen=True)
class Workbench:
    key: str
    """A link names the predictions that its weights are meant for by this key."""
    stamp: str
    """The stamp changes whenever the rows do."""
    models: list[Model]
    sides: list[Side]
    fitted_on: str
    is_date: bool
    live_rows: int
    """During a drag, the figures use no more rows than this."""
    choices: list[Choice]
    trials: list[Trial]
    """The first trial is shown unless a link asks for another. The app sends only one at a time."""


@dataclass(frozen=True)
class Page:
    """The workbench fills a page of the site, or a report."""

    title: str
    introduction: str
    bench: Workbench
    rows: Rows | None
    """A report holds the rows. A site's page loads them from a file, which the story shares."""
    notes: list[str]


@dataclass(frozen=True)
class Setting:
    """This is what a visitor has chosen. A side that has not been moved has no entry."""

    metric: str
    ranks: bool
    blends: dict[str, dict[str, float]]


@dataclass(frozen=True)
class Order:
    """The app tells the browser to take these settings, once for each `stamp`."""

    stamp: str
    setting: Setting
    keeps_locks: bool


@dataclass(frozen=True)
class InApp:
    bench: Workbench
    rows: Rows | None
    """The rows are None once the browser has said that it holds them."""
    resumed: Setting | None
    """The visitor had this setting when they left the page."""
    order: Order | None
    own_models: int
    """Only so many of the first models can be used on other pages. The rest are baselines."""
    can_play: bool
    is_upload: bool
    """Nobody else can open a link to an upload."""


@dataclass(frozen=True)
class Download:
    """The browser saves this file at once, and once for each `stamp`."""

    stamp: str
    name: str
    base64: str
