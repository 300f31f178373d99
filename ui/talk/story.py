"""The slides and their notes. Claims are worded from the run, which may not bear out ours."""

import numpy as np

from engine.evaluation import blending, calibration, phi
from engine.evaluation.intervals import Interval
from engine.evaluation.scores import Scorer
from engine.evaluation.subsets import accuracy_within, eras
from engine.explain.terms import WORD
from engine.run import BLEND, Run

from ..figures import gap, lessons, scatter, uncertainty, words
from ..text import number, percent, percent_range, two_texts
from ..theme import colour
from .slide import Slide

_APPROACHES = ("dollars", "length", "recipe_tfidf", "recipe_blend")
_IN_CLOUD = 700


class Story:
    """A method a slide. One that the run lacks the data for returns None."""

    def __init__(self, run: Run) -> None:
        self.run, self.scale, self.unit = run, run.scale, run.scale.unit
        self.item, self.items = run.scale.item, run.scale.items
        self.test, self.tune = (Scorer(run.papers(s), run.scale.min_gap) for s in ("test", "tune"))
        self.blend = self.test.score(self.test.papers[BLEND].to_numpy())
        self.mixed = run.reader or run.daters[-1]

    def slides(self) -> list[Slide]:
        makers = [self.task, self.scores, self.shrinkage, self.gaps, self.weights, self.frozen]
        makers += [self.errors, self.slider, self.results, self.honesty, self.limits]
        return [slide for make in makers if (slide := make())]

    def task(self) -> Slide:
        run, chart = self.run, lessons.papers_by_year(self.test.papers, self.scale)
        line = chart.takeaway
        if run.words and (terms := run.words.trending()):
            chart = words.use_by_year(run.words, self.scale, terms, own_scale=True, bands=False)
            line = self.scale.word(
                "Language drifts, and a few sentences carry the marks.",
                "Each stretch of the scale has words of its own.",
            )
        papers = run.manifest["corpus"]["papers"]
        return Slide(
            f"{two_texts(run)}: which is {self.scale.comparative}?",
            f"The {self.items} are at least {self.scale.min_gap:g} {self.unit} apart, and a coin "
            f"gets half. There are {papers['train'] + papers['extra']:,} {self.items} to learn "
            f"from, and we judge on {papers['test']:,} others. The models see the text and "
            "nothing else.",
            chart,
            line,
            kicker=self.scale.question,
        )

    def scores(self) -> Slide:
        papers, rng = self.test.papers, np.random.default_rng(0)
        ends, wrong = papers[["target", BLEND]].to_numpy(), 1 - self.blend.accuracy.value

        def draw() -> list[int]:
            rows: list[int] = []
            for row in rng.permutation(len(ends))[:100]:
                if len(rows) < 8 and all(abs(ends[row, 0] - ends[rows, 0]) >= self.scale.min_gap):
                    rows.append(row)
            return rows

        draws = [rows for _ in range(20) if len(rows := draw()) > 1] or [[0, 1]]
        typical = min(draws, key=lambda r: abs(np.mean(lessons.crossed_pairs(ends[r])) - wrong))
        return Slide(
            f"A {self.scale.word('date', 'number')} for each {self.item} answers every pair",
            f"We never train on pairs. Each {self.item} gets one number, and a pair is a "
            f"comparison: {len(papers):,} guesses settle {len(self.test.pairs):,} test pairs. "
            "These are the random draw, of twenty, whose share of wrong pairs is the most "
            "typical.",
            lessons.crossings(papers.iloc[typical], self.run),
            kicker="Lesson 1",
        )

    def shrinkage(self) -> Slide:
        papers, line = self.test.papers, self.blend.line
        return Slide(
            "For ranking, noise matters and bias does not",
            f"An unsure model hedges toward the middle: the slope is {number(line.slope, 2)} and "
            f"the mean error {self.scale.number(line.mae)} {self.unit}. Stretch or shift every "
            "guess, and no answer changes. Only the thickness of the cloud costs pairs.",
            scatter.predicted_against_true(
                papers, papers[BLEND].to_numpy(), self.blend.accuracy, colour(BLEND), self.run
            ),
            kicker="Lesson 2",
        )

    def gaps(self) -> Slide:
        bands, sigma = self.blend.by_gap, self.blend.sigma.value
        misfit = phi.misfit(bands["gap"], bands["accuracy"], bands["pairs"], sigma)
        return Slide(
            f"One number, σ = {self.scale.number(sigma)} {self.unit}, tells which pairs are hard",
            "With Gaussian noise of spread σ in each guess, a pair Δ apart is right with "
            f"probability Φ(Δ / √2σ). The curve has only σ fitted, and misses the points by "
            f"{number(100 * misfit)} percentage points on average. σ is not the RMSE, "
            f"{self.scale.number(self.blend.line.rmse)}: it is the scatter divided by the slope.",
            gap.all_models({BLEND: self.blend}, self.run),
            kicker="The Φ fit",
        )

    def weights(self) -> Slide | None:
        if not self.run.words or (facts := self.run.words.strongest(WORD, 6)).empty:
            return None
        return Slide(
            f"A linear model's weights show what {self.scale.word('drifts', 'counts')}",
            f"Each bar is how far one word moves the model's guess for a neutral "
            f"{self.item}. Topics count, and so do habits of writing. Take requests on the Words "
            "page, which has phrases too.",
            words.strongest(facts, self.scale),
            kicker="Lesson 3",
        )

    def frozen(self) -> Slide | None:
        names = ("frozen_ridge", "frozen_mlp", "recipe_tfidf", "fast_encoder")
        if not set(names) <= self.run.baselines.keys():
            return None
        found = {name: self._accuracy(name) for name in names}
        ridge, mlp, counted, tuned = (interval.value for interval in found.values())
        holds = max(ridge, mlp) < min(counted, tuned)
        return Slide(
            "Frozen embeddings lose to counting; fine-tuning repairs that"
            if holds
            else "Frozen embeddings, counting and fine-tuning, side by side",
            "A sentence embedding is trained to keep the meaning and drop the style, and much of "
            "the date is in the style. Fine-tuning lets the same network attend to it again.",
            lessons.accuracy_bars(
                dict(
                    zip((*names[:2], self.run.daters[0], self.mixed), found.values(), strict=True)
                ),
                [*map(self.run.label, names[:3]), "Fine-tuned MiniLM"],
            ),
            "On the same papers, fine-tuning takes MiniLM from "
            f"{percent(max(ridge, mlp))} to {percent(tuned)}.",
            kicker="Lesson 4",
        )

    def errors(self) -> Slide | None:
        others = {name: w for name, w in self.run.weights.items() if name != self.mixed}
        if not others:
            return None
        partner = max(others, key=others.__getitem__)
        return Slide(
            "Blend models that err differently",
            f"A dot is a {self.item}; each axis is one model's error, less the shrinkage that both "
            "share. On the diagonal, both make the same mistake and a mean cannot help. Off it, "
            "the errors partly cancel.",
            scatter.errors_against_errors(self.tune.papers, partner, self.mixed, self.run),
            kicker="Lesson 5",
        )

    def slider(self) -> Slide | None:
        run, name = self.run, self.run.label(self.mixed)
        if len(run.daters) < 2:
            return None
        curve = blending.weight_curve(self.tune.pairs, self.tune.papers, run.weights, self.mixed)
        cloud = self.tune.papers.sample(min(_IN_CLOUD, len(self.tune.papers)), random_state=0)
        stops = []
        for share, accuracy in curve.to_numpy().tolist():
            guesses = blending.blend(cloud, blending.with_share(run.weights, self.mixed, share))
            stops.append(
                {
                    "x": [cloud["target"].round(self.scale.digits).tolist(), [share]],
                    "y": [guesses.round(self.scale.digits).tolist(), [accuracy]],
                    "line": f"{percent(share, 0)} {name}: {percent(accuracy)} right",
                }
            )
        best = int(curve["accuracy"].argmax())
        start = int(np.abs(curve["share"] - run.weights[self.mixed]).argmin())
        return Slide(
            "A mix beats both of its ends"
            if 0 < best < len(curve) - 1
            else "Here, mixing gains nothing",
            "Drag the slider, or press + and −. This is measured on the tune split, so choosing "
            f"a weight by it leaves the test figure honest. The peak is at {stops[best]['line']}.",
            lessons.blend_in_motion(curve, cloud["target"].to_numpy(), name, run),
            kicker="The blend",
            slider={"label": f"{name}'s share", "start": start, "stops": stops},
        )

    def results(self) -> Slide:
        names = [name for name in _APPROACHES if name in self.run.baselines] + self.run.models
        found = sorted(((n, self._accuracy(n)) for n in names), key=lambda row: -row[1].value)
        return Slide(
            f"The blend orders {percent(self.blend.accuracy.value)} of unseen pairs",
            f"Pairs share {self.items}, so the intervals resample {self.items}. Overlapping "
            "intervals do not settle a comparison: the Blend page has the paired test.",
            lessons.accuracy_bars(dict(found), [self.run.label(name) for name, _ in found]),
            f"All {len(self.test.pairs):,} pairs of {len(self.test.papers):,} test {self.items}; "
            f"95% interval {percent_range(self.blend.accuracy)}.",
            kicker="Results",
        )

    def honesty(self) -> Slide:
        guesses = self.test.papers[BLEND].to_numpy()
        bands = calibration.reliability(self.run.odds, self.test.truth, guesses, self.scale.min_gap)
        band = bands.iloc[len(bands) * 2 // 3]
        return Slide(
            f"When it is {percent(band['confidence'], 0)} sure, it is right "
            f"{percent(band['accuracy'], 0)} of the time",
            "The probabilities are fitted on the tune split and checked here on the test split. "
            "On the dashed line, the model is exactly as sure as it should be.",
            uncertainty.reliability(bands),
            kicker="How sure",
        )

    def limits(self) -> Slide:
        papers, scale = self.test.papers, self.scale
        table = accuracy_within(papers, eras(papers["target"], scale), [BLEND], scale.min_gap)
        bars = {BLEND: self.blend.accuracy}
        if len(self.test.same_category):
            bars["Within one category"] = self.blend.same_category_accuracy
        for _, era in table.iterrows():
            bars[f"Within {era['group']}"] = Interval(*era[["accuracy", "low", "high"]])
        harder = len(bars) > 1 and max(bars, key=bars.__getitem__) == BLEND
        return Slide(
            f"A guess is no proof: it is {self.scale.number(self.blend.line.mae)} {self.unit} off "
            "on average",
            f"Within one {scale.word('era', 'third of the scale')} all gaps are small, and the "
            f"task is much harder. {self.run.source.limits} Take questions with "
            f"{scale.word('Date', 'Score')} a text.",
            lessons.accuracy_bars(bars, ["All pairs", *list(bars)[1:]]),
            f"It knows only the {scale.word('years', 'range')} {self.run.known_range}"
            + (", and it does worse on like pairs." if harder else "."),
            kicker="Limits",
        )

    def _accuracy(self, name: str) -> Interval:
        return self.test.pairs.jackknife(self.test.papers[name]).interval(0, 1)
