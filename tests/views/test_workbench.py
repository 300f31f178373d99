"""The workbench's figures are computed in the browser. These tests hold them to the engine's."""

import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from scipy.special import expit

import engine
from engine.evaluation.blending import blend
from engine.evaluation.scores import Scorer
from engine.views import modules
from engine.views.workbench import building, export
from engine.views.workbench.bench import Bench

from ..predictions import MODELS, out_of_fold, with_texts

_SCRIPT = """
import { readFileSync } from "node:fs";
import { rightByGap } from "WEB/curves.js";
import { judging } from "WEB/judging.js";
import { mixed, unpacked } from "WEB/rows.js";
import { alongShare, mixesOfThree } from "WEB/surveys.js";
import { judgedInWords, verdict } from "WEB/verdicts.js";

const { view, rows, cases, surveys } = JSON.parse(readFileSync(0));
const tables = { fitted: unpacked(rows.fitted), judged: rows.judged && unpacked(rows.judged) };
function finished(job) {
  let step = job.next();
  while (!step.done) step = job.next();
  return step.value;
}
const found = view.trials.map((trial, place) => {
  const judge = judging(trial, tables, view.live_rows);
  const { table } = judge.tune;
  return cases[place].map((blends) => {
    const results = blends.map(judge.result);
    const { onFitted, onJudged, winner } = judge.compare(...results);
    const said = [verdict(view, judge, blends), judgedInWords(judge, blends[0])];
    const ends = (each) => Object.values(judge.test.interval(each.judged));
    return {
      scores: results.flatMap((each) => [each.fitted, ...ends(each)]),
      lead: [onFitted, ...Object.values(onJudged), winner],
      words: said.flatMap(Object.values).join(" "),
      byGap: trial.bands && rightByGap(table, trial.bands.edges)(mixed(table.guesses, blends[0])),
      curve: surveys && finished(alongShare(judge.tune, blends[0], 1)),
      triangle: surveys && finished(mixesOfThree(judge.tune, [0, 1, 2], trial.best)),
    };
  });
});
console.log(JSON.stringify(found));
"""


def in_the_browser(benches, cases, surveys=False):
    """Give the figures and words for each bench's cases. A case is the shares of A and of B."""
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("No Node on PATH")
    run = benches[0].run
    view = building.workbench(benches, [bench.starts(run.weights) for bench in benches])
    rows = building.rows_of(run, benches[0].models)
    given = modules.in_script({"view": view, "rows": rows, "cases": cases, "surveys": surveys})
    script = _SCRIPT.replace("WEB", (modules.WEB / "workbench").as_uri())
    command = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=given.encode()))


def said(run, a=None, b=None, metric="pairs"):
    bench = Bench(run, run.daters, metric, None)
    starts = [list(shares.values()) for shares in bench.starts(run.weights).values()]
    return in_the_browser([bench], [[[a or starts[0], b or starts[1]]]])[0][0]["words"]


@pytest.fixture
def imported(tmp_path):
    return lambda table: engine.import_predictions(table, tmp_path / "run", "price", force=True)


def halves(table):
    return table.assign(split=["tune", "test"] * (len(table) // 2))


@pytest.mark.parametrize(
    ("is_yes_or_no", "has_groups", "has_folds"), [(0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 1, 1)]
)
def test_every_figure_is_the_engines(imported, is_yes_or_no, has_groups, has_folds):
    table = out_of_fold(240).round(0)  # with many ties
    if is_yes_or_no:
        table = table.assign(price=table["price"] > 55, **expit((table[MODELS] - 55) / 6))
    if has_groups:
        table["group"] = np.arange(240) // 8 * 2 + np.arange(240) % 2
    run = imported(table if has_folds else halves(table))
    benches = [Bench(run, MODELS, each.metric, each.ranks) for each in building.choices_of(run)]
    assert len(benches) == (6 if is_yes_or_no else 4)

    def cases_of(bench):
        best = list(bench.best({}).values())
        return [(best, [100, 0, 0]), (best, [50, 25, 25]), ([0, 0, 100], [37.5, 62.5, 0])]

    cases = [cases_of(bench) for bench in benches]
    for bench, own, found in zip(benches, cases, in_the_browser(benches, cases), strict=True):
        trial = bench.trial
        for blends, figures in zip(own, found, strict=True):
            results = [trial.result(dict(zip(MODELS, each, strict=True))) for each in blends]
            scores = [
                n for each in results for n in (each.fitted, *trial.test.interval(each.judged))
            ]
            lead = trial.compare(*results)
            assert figures["scores"] == pytest.approx(scores, rel=1e-9), bench.metric
            expected = [lead.on_tune, *lead.on_test, lead.winner]
            assert figures["lead"] == pytest.approx(expected, rel=1e-7, abs=1e-12), bench.metric
            if bench.metric == "pairs":
                rows = trial.tune.rows.assign(category="", id="")
                bands = (
                    Scorer(rows, run.scale.min_gap).score(blend(rows, results[0].weights)).by_gap
                )
                assert figures["byGap"] == pytest.approx(bands[["gap", "accuracy"]].to_numpy())


def test_the_triangle_and_the_curve_are_on_all_rows_however_many(imported, monkeypatch):
    monkeypatch.setattr(building, "LIVE_ROWS", 50)
    table = out_of_fold()
    bench = Bench(imported(table), MODELS, "rmse", None)
    ((found,),) = in_the_browser([bench], [[[[57, 28, 15], [100, 0, 0]]]], surveys=True)
    assert (len(found["curve"]), len(found["triangle"])) == (22, 231)
    for spot in found["curve"] + found["triangle"]:
        errors = table[MODELS] @ spot["shares"] / 100 - table["price"]
        assert spot["score"] == pytest.approx(np.sqrt((errors**2).mean()))
    is_good = {tuple(spot["shares"]): spot["isAsGood"] for spot in found["triangle"]}
    mixes = [(55, 30, 15), (100, 0, 0), (0, 100, 0), (0, 0, 100)]
    assert [is_good[mix] for mix in mixes] == [True, False, False, False]


def test_it_opens_on_the_runs_blend_against_its_best_member(shipped):
    def accuracy(split, name):
        rows = shipped.held_out(split)
        truth, guesses = rows["target"].to_numpy(), rows[name].to_numpy()
        return (guesses[:, None] > guesses)[truth[:, None] - truth > 2 - 1e-7].mean()

    single = max(shipped.daters, key=lambda name: accuracy("tune", name))
    tune, test = (accuracy(split, "blend") - accuracy(split, single) for split in ("tune", "test"))
    words = said(shipped)
    assert f"real: A is better. The mix beats {shipped.label(single)} alone." in words
    assert f"by {100 * tune:.2f} points on tune, and by {100 * test:.2f} on test" in words
    assert f"{'all' if test > 0.995 * tune else f'{test / tune:.0%}'} of the gain survives" in words


def test_the_verdict(imported):
    run = imported(halves(out_of_fold()))
    assert "same blend" in said(run, [100, 0, 0], [100, 0, 0])
    assert "within noise" in said(run, [57, 28, 15], [58, 28, 14])
    assert "real: B is better" in said(run, [0, 0, 100])


def test_a_lead_that_turns_on_test_is_told_without_a_minus(imported):
    table = halves(out_of_fold())
    table["forest"] = table["ridge"] + (table["price"] - table["ridge"]) * ([-0.01, 0.01] * 200)
    words = said(imported(table), [100, 0, 0], [0, 100, 0], "rmse")
    assert re.search(r"A is ahead by 0\.\d+ in RMSE on tune, but behind by 0\.\d+ on test", words)


def test_with_folds_it_opens_on_what_tune_reports(imported):
    run = imported(out_of_fold().assign(price=lambda table: table["price"] > 50))
    scores, words = engine.tune(run).scores, said(run, metric="auc")
    assert f"Cross-validated {scores['blend']['test']:.4f}" in words
    assert f"by {scores['gain']['test']:.4f} in cross-validation" in words


def test_no_claim_without_support(imported, shuffled_run):
    assert not re.search("is real|is better|survives|n/a|∞", said(shuffled_run))
    words = said(imported(halves(out_of_fold()).assign(group=np.arange(400) % 4)))
    assert "within noise" in words
    assert "too few groups for an interval" in words


def test_a_report_holds_no_id_and_no_text_and_says_what_it_holds(imported, whichnewer, tmp_path):
    table = with_texts(out_of_fold()).rename(columns={"net": "</script><b>"})
    run = imported(table.assign(group=[f"street {n // 4}" for n in range(400)]))
    code, output = whichnewer("tune", "--run", "run", "--metric", "mae", "-o", "report.html")
    assert (code, "every model's guess for 400" in output.out) == (0, True)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert not re.search(r"h0001|invented house|street 1|</script><b>", page)
    view = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])["bench"]
    weights = engine.tune(run, "mae").weights
    assert [trial["choice"]["metric"] for trial in view["trials"]] == [
        "mae",
        "pairs",
        "rmse",
        "rmsle",
    ]
    assert view["trials"][0]["starts"][0] == pytest.approx([100 * w for w in weights.values()])


def test_other_guesses_for_the_same_rows_have_another_key(imported):
    table = out_of_fold()
    keys = [
        building.key_of(imported(t))
        for t in (table, table, table.assign(net=np.sort(table["net"]) / 4 + 0.75 * table["net"]))
    ]
    assert keys[0] == keys[1] != keys[2]


def test_the_sites_page_is_small_and_one_model_has_none(speeches, imported):
    part = export.site_page(speeches)
    assert len(modules.document(part.entry, part.view, part.title)) < 200_000
    assert sum(map(len, part.files.values())) < 200_000
    assert export.embedded(speeches).files == part.files
    assert export.site_page(imported(out_of_fold()[["price", "net"]])) is None
