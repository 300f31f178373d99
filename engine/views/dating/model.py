"""Choose the model that a run gives to the browser, and measure it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ...corpus import pasted, sentences, text, years
from ...daters import Ability, can
from ...daters.ngram import counting, portable
from ...daters.ngram.base import SparseDater
from ...daters.ngram.curves import FADING_STEPS
from ...dating.passage_sides import PassageSides, fit_sides, sides_of
from ...evaluation.blending import blend, normalised
from ...evaluation.calibration import fit_date_spread
from ...evaluation.intervals import Floats, groups_of
from ...evaluation.pairs import Pairs
from ...evaluation.sampling import sample_rows
from ...evaluation.uncertainty import DateSpread
from ...explain import terms
from ...run import Run
from ...run.files import table_in
from ...run.folders import SMALL
from ...run.recalibrating import ROWS_TO_CALIBRATE
from ..rules import rules
from ..wording import mix
from .view import Block, Ends, Fit, Model, Reading


@dataclass(frozen=True)
class BrowserModel:
    """The browser's model is some of a run's daters on n-grams, with their shares."""

    run: Run
    name: str
    fits: dict[str, list[SparseDater]]
    shares: dict[str, float]
    guesses: Floats = field(repr=False)
    """The model has a guess for each row of `run.predictions`."""
    is_cut: bool = False

    @property
    def all_fits(self) -> list[SparseDater]:
        return [fit for each in self.fits.values() for fit in each]

    @property
    def is_the_blend(self) -> bool:
        """Tell whether the model gives a short text the same guess as `Run.date` does."""
        return not self.is_cut and self.shares == _weighted(self.run)

    @cached_property
    def weights(self) -> bytes:
        return portable.packed(self.all_fits)

    @cached_property
    def file(self) -> str:
        """Name the weights by their content, so that no cache pairs them with another page."""
        return f"model-{hashlib.sha256(self.weights).hexdigest()[:8]}.bin"

    @cached_property
    def spread(self) -> DateSpread:
        own = self.run.spread
        if self.is_the_blend:
            return own
        rows, (first, last) = sample_rows(self.held_out("tune"), ROWS_TO_CALIBRATE), own.dates
        truth, guesses = rows["target"].to_numpy(), rows["guess"].to_numpy()
        return fit_date_spread(truth, guesses, (first, last), own.values, groups_of(rows))

    @cached_property
    def sides(self) -> PassageSides | None:
        """Give the rule for open sides. The run's own blend has the rule of `Run.date`.

        Another model has a rule of its own, if it guesses dates or the blend has one.
        """
        of_the_run = sides_of(self.run)
        if self.is_the_blend or not (of_the_run or self.run.scale.is_date):
            return of_the_run
        return fit_sides(self.run, self.held_out("tune"), self.all_fits[0])

    def interval(self, guesses: Floats, openings: list[str]) -> tuple[Floats, Floats]:
        """Give the 80% ranges as `web/dating/range.js` does. An open side has NaN."""
        low, high = self.spread.interval(guesses)
        return self.sides.opened(low, high, guesses, openings) if self.sides else (low, high)

    def held_out(self, split: str) -> pd.DataFrame:
        """Give the rows of a split, with this model's `guess`."""
        rows = self.run.predictions.assign(guess=self.guesses)
        return rows[rows["split"] == split].reset_index(drop=True)

    def read(self, typed: list[str]) -> list[Reading]:
        """Read some texts as `web/dating/model.js` does."""
        openings = [self.run.opening(each) for each in typed]
        guesses = np.zeros(len(openings))
        amounts = [np.zeros(len(opening.split())) for opening in openings]
        for name, fits in self.fits.items():
            own = np.mean([fit.predict(openings) for fit in fits], axis=0)
            guesses += self.shares[name] * self.run.scale.within(own)
            for fit in fits:
                for total, hints in zip(amounts, fit.hints(openings), strict=True):
                    total += self.shares[name] / len(fits) * hints
        unseen = self.all_fits[0].unseen_share(openings)
        return [
            Reading(opening.split(), each.tolist(), float(guess), float(share))
            for opening, each, guess, share in zip(openings, amounts, guesses, unseen, strict=True)
        ]

    def view(self) -> Model:
        manifest, scale = self.run.manifest, self.run.scale
        points, widths = np.polynomial.legendre.leggauss(FADING_STEPS)
        blanked = manifest["blanked_years"]
        return Model(
            file=self.file,
            fits=[_fit(name, fit, len(fits)) for name, fits in self.fits.items() for fit in fits],
            shares=self.shares,
            fading=list(zip(((points + 1) / 2).tolist(), (widths / 2).tolist(), strict=True)),
            sentences=manifest["sentences"],
            years=[blanked[0] - years.MARGIN, blanked[1] + years.MARGIN] if blanked else [],
            ends=Ends(scale.values[0], scale.values[-1], scale.margin) if scale.is_rating else None,
            rules=rules(
                *(module.TABLES for module in (pasted, text, sentences, years, counting)),
                {"unspaced": terms.TABLES["unspaced"]},
            ),
        )


def browser_model(run: Run) -> BrowserModel | None:
    """Choose the first of `_candidates` that is small. A run with no n-gram dater has no model.

    An earlier release did not measure a cut model. If all daters of such a run are large, the
    smallest one goes whole, so that the page can still state its accuracy.
    """
    large = []
    for model in _candidates(run):
        if model.is_cut or portable.is_small(model.all_fits):
            return model
        large.append(model)
    return min(large, key=lambda model: portable.count_ngrams(model.all_fits), default=None)


def _candidates(run: Run) -> Iterator[BrowserModel]:
    """Yield the blend's daters on n-grams together, then the cut model, then each dater alone."""
    names = [name for name in run.trained if can(name, Ability.NGRAMS)]
    if weighted := {name: share for name, share in _weighted(run).items() if name in names}:
        yield _whole(run, weighted if weighted == _weighted(run) else normalised(weighted))
    if SMALL in run.files():
        yield _cut(run, table_in(run.folder, SMALL))
    if names:
        tune = run.held_out("tune")
        pairs = Pairs.of(tune, run.scale.min_gap)
        for name in sorted(names, key=lambda name: -pairs.accuracy(tune[name])):
            yield _whole(run, {name: 1.0})


def _weighted(run: Run) -> dict[str, float]:
    return {name: share for name, share in normalised(run.weights).items() if share}


def _whole(run: Run, shares: dict[str, float]) -> BrowserModel:
    fits = {name: portable.fits_of(run.dater(name)) for name in shares}
    title = mix(shares, run.label) if len(shares) > 1 else run.label(next(iter(shares)))
    return BrowserModel(run, title, fits, shares, blend(run.predictions, shares))


def _cut(run: Run, stored: pd.DataFrame) -> BrowserModel:
    name, count = stored["dater"].iloc[0], int(stored["ngrams"].iloc[0])
    fits = [portable.cut(fit, count) for fit in portable.fits_of(run.dater(name))]
    guesses = stored.set_index("id")["guess"][run.predictions["id"]].to_numpy(np.float64)
    title = f"{run.label(name)}, cut to its {portable.count_ngrams(fits):,} strongest n-grams"
    return BrowserModel(run, title, {name: fits}, {name: 1.0}, guesses, is_cut=True)


def _fit(name: str, fit: SparseDater, members: int) -> Fit:
    blocks = [
        Block(block, len(weights), weights.dtype.name)  # type: ignore[arg-type]
        for block, weights in fit.weights_.items()
    ]
    return Fit(name, 1 / members, blocks, *fit.readout())
