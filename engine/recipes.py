"""Named ways to train, and the approaches that a run can be measured against."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .errors import WhichNewerError


@dataclass(frozen=True)
class Stage:
    """One fit of one dater."""

    dater: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    extra: bool = False
    """Whether to add the `extra` papers to `train`, with weights that even out the mix."""
    at_most: int | None = None
    """Fit on a sample of this many papers, drawn by their weights."""
    after: "Stage | None" = None
    """The stage whose weights this one goes on from. It is cached like any other."""

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        after = self.after and self.after.with_settings(settings)
        return replace(self, settings={**self.settings, **settings}, after=after)


@dataclass(frozen=True)
class Recipe:
    """Its stages. A dater without one is fitted on `train` with its own defaults."""

    stages: tuple[Stage, ...] = ()
    tuned_blend: bool = False

    def stage(self, dater: str) -> Stage:
        return next((stage for stage in self.stages if stage.dater == dater), Stage(dater))


@dataclass(frozen=True)
class Baseline:
    """The mean of some stages. A run keeps its held-out predictions, but no weights."""

    label: str
    stages: tuple[Stage, ...]
    published: float | None = None
    """The accuracy published for the approach, on the competition's own papers."""
    gives_year: bool = True
    on_ladder: bool = True
    curve: str | None = None
    """The dater on whose learning curve it lies."""


_TFIDF, _ENCODER = Stage("tfidf"), Stage("encoder")
_BEST_TFIDF = Stage(
    "tfidf",
    {
        "alpha": 5.0,
        "blocks": ("words", "style", "characters"),
        "min_texts": (3, 3, 5),
        "max_features": None,
        "emphasis": True,
    },
    extra=True,
)
_BEST_ENCODER = Stage(
    "encoder",
    {"seed": 1, "sample": 105_000, "shapes": True, "class_loss": 0.25, "embedding_boost": 5.0},
    extra=True,
    after=_ENCODER,
)
_PUBLISHED_ENCODER = Stage(
    "encoder", {"epochs": 3, "batch_size": 16, "learning_rate": 5e-5, "dropout": True}
)

RECIPES = {
    "fast": Recipe(),
    "reference": Recipe((_PUBLISHED_ENCODER,)),
    "best": Recipe((_BEST_TFIDF, _BEST_ENCODER), tuned_blend=True),
}

BASELINES = {
    "dollars": Baseline(
        "Count of $ signs", (Stage("count", {"sign": "$"}),), 0.514, gives_year=False
    ),
    "length": Baseline("Text length", (Stage("count"),), 0.538, gives_year=False),
    "words": Baseline(
        "Words only", (_TFIDF.with_settings({"blocks": ("words",), "min_texts": (2,)}),), 0.693
    ),
    "characters": Baseline(
        "Characters only",
        (_TFIDF.with_settings({"blocks": ("characters",), "min_texts": (3,)}),),
        0.698,
    ),
    "recipe_tfidf": Baseline("Recipe's TF-IDF", (_TFIDF,), 0.704),
    "fast_encoder": Baseline("Fast encoder", (_ENCODER,), 0.713, curve="encoder"),
    "fast_blend": Baseline("Fast blend", (_TFIDF, _ENCODER), 0.724),
} | {
    f"tfidf_{papers}": Baseline(
        f"TF-IDF on {papers:,} papers",
        (replace(_BEST_TFIDF, at_most=papers),),
        on_ladder=False,
        curve="tfidf",
    )
    for papers in (3_000, 10_000, 30_000, 100_000)
}
COMPETITION_MARKS = (0.55, 0.60, 0.65, 0.70)


def recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise WhichNewerError(f"There is no recipe '{name}'. Choose from: {', '.join(RECIPES)}.")
    return RECIPES[name]
