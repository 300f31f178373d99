"""Where the player in the browser has to compute, it gets what the engine gets."""

import json
import os
import shutil
import subprocess
from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from engine.evaluation import phi
from engine.evaluation.blending import blend
from engine.evaluation.intervals import mean
from engine.explain.term_counts import wilson
from engine.views.game import setting
from engine.views.modules import WEB


def in_the_browser(module, function, calls):
    """The function's result for each list of arguments."""
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("No Node on PATH")
    script = f"""import {{ readFileSync }} from "node:fs";
        import {{ {function} as f }} from "{(WEB / "game" / module).as_uri()}";
        const results = JSON.parse(readFileSync(0)).map((call) => f(...call));
        console.log(JSON.stringify(results, (_, value) => value === Infinity ? 1e308 : value));"""
    command = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls).encode()))


def answers(gaps, right):
    return [{"gap": gap, "isRight": bool(r)} for gap, r in zip(gaps.tolist(), right, strict=True)]


def test_a_players_sigma_is_the_engines_fit_and_its_interval_covers():
    rng = np.random.default_rng(0)
    gaps = rng.uniform(2, 20, (100, 40))
    right = (rng.random(gaps.shape) < phi.curve(gaps, 8)).astype(float)
    found = in_the_browser(
        "statistics.js", "sigma", [[answers(*g)] for g in zip(gaps, right, strict=True)]
    )
    for sigma, each, marks in zip(found, gaps, right, strict=True):
        alone = SimpleNamespace(mean_gaps=each, counts=np.ones(40), edges=[2])
        assert sigma["value"] == pytest.approx(
            0 if marks.all() else phi.fit_sigma(alone, marks), 1e-5
        )
    assert 0.9 <= np.mean([sigma["low"] <= 8 <= sigma["high"] for sigma in found]) < 1


def test_the_points_on_a_players_curve_have_the_engines_intervals():
    right = np.arange(20) % 4 > 0
    ((first, _),) = in_the_browser("statistics.js", "byGap", [[answers(np.arange(20.0), right)]])
    assert (first["low"], first["high"]) == pytest.approx(wilson(right[:10].sum(), 10), abs=1e-4)


def test_a_lead_is_claimed_as_by_the_sign_test():
    scores = [(wins, losses) for wins in (0, 1, 5, 6, 12, 700) for losses in (1, 3, 6, 620)]
    expected = [np.sign(w - n) * (stats.binomtest(w, w + n).pvalue < 0.05) for w, n in scores]
    assert in_the_browser("statistics.js", "leader", scores) == expected


def test_a_gain_is_claimed_as_by_the_engines_interval():
    gains = np.random.default_rng(0).normal(0.45, 1, (300, 20))
    expected = [mean(each).interval().low > 0 for each in gains]
    assert 100 < sum(expected) < 200
    assert in_the_browser("statistics.js", "isAboveZero", [[g] for g in gains.tolist()]) == expected


def test_the_blend_with_the_model_is_the_engines_on_the_years_shown(speeches):
    rows = speeches.held_out("test").head(30)
    first, second = speeches.trained
    shown, measure = np.floor(rows[["target", first, second]]), asdict(setting.measure(speeches))
    results = rows[list(shown)].to_numpy().tolist()
    found = in_the_browser("record.js", "meanMiss", [[results, s, measure] for s in (0, 0.15, 1)])
    expected = [
        (blend(shown, {first: share, second: 1 - share}) - shown["target"]).abs().mean()
        for share in (0, 0.15, 1)
    ]
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("name", ["speeches", "rating_run", "number_run"])
def test_values_are_written_as_the_engine_writes_them(request, name):
    run = request.getfixturevalue(name)
    values = [-43.27, -0.001, 0.31, 3, 42.91, 1850.97, 12345.678]
    calls = [[value, asdict(setting.measure(run))] for value in values]
    assert in_the_browser("numbers.js", "point", calls) == list(map(run.scale.roughly, values))
    assert in_the_browser("numbers.js", "amount", calls) == list(map(run.scale.amount, values))
