"""Recipes are named ways to train, and baselines are the approaches to measure a run against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from ..daters import PUBLISHED, REGISTRY, Ability, can, dater_class, kind
from ..errors import WhichNewerError

if TYPE_CHECKING:
    from ..daters.base import Dater


Settings = Mapping[str, Mapping[str, Any]]
"""Settings map a dater's name to arguments for its constructor."""


@dataclass(frozen=True)
class Stage:
    """A stage is one fit of one dater."""

    dater: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    extra: bool = False
    """The `extra` texts join `train`, with weights that even out the mix."""
    like_train: bool = False
    """The weights give each year `train`'s mix of categories, and not an even one."""
    by_offsets: bool = False
    """`curves` allows for the mix of categories by offsets to its logits, and so uses all texts."""
    at_most: int | None = None
    """The fit sees a sample of this many texts, drawn by their weights."""
    later: float = 0.0
    """A passage from further on in the abstract has this weight, where an opening has 1."""
    after: "Stage | None" = None
    """The fit goes on from the weights of this earlier stage, which is cached like any other."""
    guide: "Stage | None" = None
    """The fit learns the guesses of this other stage in place of the dates."""
    hints: bool = False
    """An encoder with hints also learns what each word adds to its guide's guess."""

    @property
    def number(self) -> int:
        return self.after.number + 1 if self.after else 1

    @property
    def splits(self) -> list[str]:
        return ["train", "extra"] if self.extra else ["train"]

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        after = self.after and self.after.with_settings(settings)
        return replace(self, settings={**self.settings, **settings}, after=after)

    def unfitted(self) -> "Dater":
        dater = dater_class(self.dater)
        valid = dater().get_params()
        if wrong := self.settings.keys() - valid.keys():
            raise WhichNewerError(
                f"There is no setting '{min(wrong)}'. The settings of {self.dater} are: "
                f"{', '.join(valid)}."
            )
        return dater(**self.settings)


@dataclass(frozen=True)
class Recipe:
    """A recipe lists stages. A dater without one is fitted on `train` with its own defaults."""

    stages: tuple[Stage, ...] = ()
    tuned_blend: bool = False
    stacked: bool = False
    beside: tuple[str, ...] = PUBLISHED
    """A recipe trains these daters beside those of its stages."""

    def daters(self, chosen: Sequence[str] | None, settings: Settings) -> list[str]:
        """Name the `chosen` daters, or else the recipe's.

        If the encoder is among them, so are any further encoders that `settings` names.
        """
        names = [*(chosen or [*self.beside, *(stage.dater for stage in self.stages)])]
        further = [name for name in settings if kind(name) == "encoder" and "encoder" in names]
        return list(dict.fromkeys(names + further))

    def stage(self, name: str) -> Stage:
        dater = kind(name)
        return next((stage for stage in self.stages if stage.dater == dater), Stage(dater))


@dataclass(frozen=True)
class Baseline:
    """A baseline is the mean of some stages. A run keeps its guesses, but not its weights."""

    label: str
    stages: tuple[Stage, ...]
    published: float | None = None
    """This accuracy was published for the approach, on the competition's own papers."""
    gives_year: bool = True
    on_ladder: bool = True
    """Only a baseline on the ladder is in the table of approaches."""
    curve: str | None = None
    """The baseline is a point on the learning curve of this dater."""


@dataclass(frozen=True)
class GapRule:
    """A gap rule gives no year. It decides a pair from a baseline's chances for each year."""

    label: str
    baseline: str
    published: float


_TFIDF, _ENCODER, _FROZEN = Stage("tfidf"), Stage("encoder"), Stage("frozen")
_LOOKALIKES = Stage("lookalikes")
_WIDE_TFIDF = Stage(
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
_BEST_TFIDF = replace(
    _WIDE_TFIDF.with_settings({"min_texts": (7, 8, 16), "rounding": 0.4}),
    later=0.6,
    at_most=300_000,
)
_BEST_CURVES = Stage(
    "curves",
    {"alpha": 4.5, "blocks": ("words", "style", "characters"), "min_texts": (4, 5, 25)},
    extra=True,
    like_train=True,
    by_offsets=True,
    later=0.6,
    at_most=480_000,
)
_BEST_ENCODER = Stage(
    "encoder",
    {"learning_rate": 1.1e-4, "shapes": True, "class_loss": 0.25, "embedding_boost": 5.0},
    extra=True,
    like_train=True,
    at_most=150_000,
)
_BEST_LOOKALIKES = Stage(
    "lookalikes",
    {"sharpness": 6.0, "min_texts": 2, "sample": 435_000},  # so that its largest file is 49 MB
    extra=True,
    like_train=True,
)
_DISTILLED_ENCODER = Stage(
    "encoder",
    {
        "layers": 2,
        "batch_size": 48,
        "learning_rate": 6e-4,
        "shapes": True,
        "embedding_boost": 12.0,
        "hint_weight": 6.0,
    },
    extra=True,
    at_most=100_000,
    guide=_WIDE_TFIDF,
    hints=True,
)
_PUBLISHED_ENCODER = Stage(
    "encoder", {"epochs": 3, "batch_size": 16, "learning_rate": 5e-5, "dropout": True}
)
_FOR_FEW_TEXTS = (
    Stage(
        "tfidf", {"alpha": 0.5, "blocks": ("words", "style", "characters"), "min_texts": (2, 2, 3)}
    ),
    Stage("encoder", {"epochs": 2, "batch_size": 8, "learning_rate": 8e-5}),
)

_WITHOUT_TORCH = (
    Stage("tfidf", {"alpha": 1.0, "max_features": 60_000, "rounding": 0.2}),
    Stage(
        "curves", {"alpha": 0.5, "blocks": ("words", "style", "characters"), "min_texts": (2, 3, 5)}
    ),
)

RECIPES = {
    "fast": Recipe((_LOOKALIKES,)),
    "reference": Recipe((_PUBLISHED_ENCODER,)),
    "taught": Recipe((_WIDE_TFIDF, _DISTILLED_ENCODER, _LOOKALIKES)),
    "best": Recipe((_BEST_TFIDF, _BEST_ENCODER, _BEST_CURVES, _BEST_LOOKALIKES), tuned_blend=True),
    "small": Recipe((*_FOR_FEW_TEXTS, _LOOKALIKES), stacked=True),
    "quick": Recipe((*_WITHOUT_TORCH, _LOOKALIKES), beside=()),
}

BASELINES = {
    "dollars": Baseline(
        "Count of $ signs", (Stage("count", {"sign": "$"}),), 0.514, gives_year=False
    ),
    "length": Baseline("Text length", (Stage("count"),), 0.538, gives_year=False),
    "frozen_ridge": Baseline("Frozen MiniLM, ridge", (_FROZEN,), 0.652),
    "frozen_mlp": Baseline(
        "Frozen MiniLM, MLP", (Stage("frozen", {"head": "mlp"}, after=_FROZEN),), 0.665
    ),
    "words": Baseline(
        "Words only", (_TFIDF.with_settings({"blocks": ("words",), "min_texts": (2,)}),), 0.693
    ),
    "characters": Baseline(
        "Characters only",
        (_TFIDF.with_settings({"blocks": ("characters",), "min_texts": (3,)}),),
        0.698,
    ),
    "recipe_tfidf": Baseline("Recipe's TF-IDF", (_TFIDF,), 0.704),
    "year_classes": Baseline("Year classes, mean", (Stage("classes"),), 0.703),
    "fast_encoder": Baseline("Fast encoder", (_ENCODER,), curve="encoder"),
    "fast_blend": Baseline("Fast blend", (_TFIDF, _ENCODER)),
    "taught_encoder": Baseline("Distilled encoder", (_DISTILLED_ENCODER,)),
    "recipe_encoder": Baseline("Recipe's encoder", (_PUBLISHED_ENCODER,), 0.713),
    "recipe_blend": Baseline("Recipe's blend", (_TFIDF, _PUBLISHED_ENCODER), 0.724),
} | {
    f"tfidf_{rows}": Baseline(
        f"TF-IDF on {rows:,} papers",
        (replace(_BEST_TFIDF, at_most=rows),),
        on_ladder=False,
        curve="tfidf",
    )
    for rows in (3_000, 10_000, 30_000, 100_000)
}
GAP_RULES = {"year_classes_gap": GapRule("Year classes, exact gap", "year_classes", 0.702)}
_GOES_WITH = {"classes": "tfidf", "frozen": "encoder"}
"""The baselines of each dater on the left are fitted if the run has the dater on the right."""
COMPETITION_MARKS = (0.55, 0.60, 0.65, 0.70)


def recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise WhichNewerError(f"There is no recipe '{name}'. Choose from: {', '.join(RECIPES)}.")
    return RECIPES[name]


def backbone_settings(backbones: Sequence[str]) -> Settings:
    """Give the settings for one encoder on each backbone."""
    return {
        "encoder" if number == 1 else f"encoder_{number}": {"backbone": backbone}
        for number, backbone in enumerate(backbones, 1)
    }


def checked(settings: Settings) -> Settings:
    """Refuse misspelt settings, and give the other transformers the encoder's backbone."""
    for name, given in settings.items():
        Stage(name, given).unfitted()
    backbone = settings.get("encoder", {}).get("backbone")
    sharing = [name for name in REGISTRY if backbone and can(name, Ability.BACKBONE)]
    return {**settings, **{n: {"backbone": backbone, **settings.get(n, {})} for n in sharing}}


def is_possible(baseline: Baseline, daters: Sequence[str]) -> bool:
    needed = {_GOES_WITH.get(stage.dater, stage.dater) for stage in baseline.stages}
    return needed <= {*daters, "count"}
