import assert from "node:assert/strict";
import { test } from "node:test";
import { ticks } from "../figures/plot.js";
import { histograms, rightByGap, rocCurve } from "./curves.js";
import { read, written } from "./link.js";
import { ranksOf } from "./order.js";
import { mixed, sampled } from "./rows.js";
import { judgeOf } from "./scoring.js";
import { apportioned, around, sum, withShare } from "./shares.js";
import { border } from "./triangle.js";

const numbers = (...values) => Float64Array.from(values);
const view = {
  key: "k1",
  models: ["ridge", "net: 1, 5%"].map((name) => ({ name })),
  sides: [{ name: "A" }, { name: "B" }],
};
const usual = { metric: "pairs", ranks: false, blends: {} };
const opened = (search) => read(new URLSearchParams(search), view, usual);

test("an axis has two ticks or more, however narrow the chart", () => {
  for (let high = 0.003; high < 1e7; high *= 1.07) {
    for (const low of [0, high / 3, -high]) {
      const found = ticks([low, high], 1.5);
      assert.ok(found.length >= 2 && found.length <= 5, `${low} to ${high}: ${found}`);
    }
  }
});

test("a move keeps the whole, the locks and the others' proportions", () => {
  assert.deepEqual(withShare([40, 30, 20, 10], 0, 10, new Set([3])), [10, 48, 32, 10]);
  assert.deepEqual(withShare([40, 30, 20, 10], 0, 100, new Set([3])), [90, 0, 0, 10]);
  assert.deepEqual(withShare([100, 0, 0], 0, 50, new Set()), [50, 25, 25]);
  assert.deepEqual(apportioned([1, 1, 1, 0], 100), [34, 33, 33, 0]);
  assert.deepEqual(around([40, 30, 30], [10, 30, 60], new Set([0])), [40, 20, 40]);
});

test("a yes or no gets AUC with ties as halves, and its curves", () => {
  const blend = mixed([numbers(0.2, 0.4, 0.4, 1), numbers(0, 0.4, 0.4, 0.6)], [50, 50]);
  const truth = numbers(0, 0, 1, 1);
  assert.equal(judgeOf({ truth, groups: null }, "auc", 1).jackknife(blend).value, 3.5 / 4);
  assert.deepEqual(rocCurve(truth, blend).map(String), ["1,1", "0.5,1", "0,0.5", "0,0"]);
  assert.deepEqual(histograms(truth, blend, [0.2, 0.5]).map(sum), [1, 1]);
  assert.deepEqual([...ranksOf(blend)], [0.125, 0.5, 0.5, 0.875]);
});

test("pairs are counted by gap, and not within a group", () => {
  const trace = rightByGap({ truth: numbers(1, 2, 3), groups: numbers(0, 0, 1) }, [0.5, 1.5, 9]);
  assert.deepEqual(trace(numbers(1, 5, 3)).map(String), ["1,0", "2,1"]);
});

test("a sample keeps both ends, so that a rare yes is in it", () => {
  const truth = Float64Array.from({ length: 1000 }, (_, row) => Number(row === 999));
  const few = sampled({ truth, guesses: [], groups: null, folds: null }, 10);
  assert.deepEqual([few.truth.length, sum(few.truth)], [10, 1]);
});

test("two good neighbours share one outline", () => {
  assert.equal(
    border([
      [50, 25, 25],
      [45, 30, 25],
    ]).length,
    10,
  );
});

test("a link's weights are in any proportion, and 0 if left out", () => {
  const { setting, faults } = opened({ a_ridge: "600", "a_net: 1, 5%": "2e2", b_ridge: ".5" });
  assert.deepEqual(Object.values(setting.blends).map(Object.values), [
    [75, 25],
    [100, 0],
  ]);
  assert.deepEqual(faults, []);
  const link = written("https://example.org/?run=x&a_old=1", view, { ...setting, metric: "mae" });
  assert.deepEqual(opened(new URL(link).search).setting, { ...setting, metric: "mae" });
  assert.equal(written(link, view, null), "https://example.org/?run=x");
});

test("a faulty link, or one for other predictions, starts afresh and says so", () => {
  for (const [search, words] of [
    ["a_ridge=x", "a_ridge=x is no weight of 0 or more, so blend A starts afresh"],
    ["b_ridge=0", "All weights are zero"],
    ["a_ridge=1&a_xgb=1", "not here (xgb)"],
    ["a_ridge=1&metric=mae&of=k2", "for other predictions"],
  ]) {
    assert.deepEqual(opened(search).setting, usual);
    assert.ok(opened(search).faults[0].includes(words), search);
  }
  assert.match(opened({ b_ridge: "5", "b_net: 1, 5%": "-1" }).faults[0], /so it counts as 0/);
});
