import assert from "node:assert/strict";
import { test } from "node:test";
import { ticks } from "./axes.js";
import { histograms } from "./charts.js";
import { mixed, scorer } from "./scoring.js";
import { apportioned, sum, withShare } from "./shares.js";
import { border } from "./triangle.js";

const numbers = (...values) => Float64Array.from(values);

test("an axis has two ticks or more, however narrow the chart", () => {
  for (let high = 0.003; high < 1e7; high *= 1.07) {
    for (const low of [0, high / 3, -high]) {
      const found = ticks([low, high], 1.5);
      assert.ok(found.length >= 2 && found.length <= 4, `${low} to ${high}: ${found}`);
    }
  }
  assert.deepEqual(ticks([0, 230], 3), [0, 100, 200]);
});

test("a move keeps the whole, the locks and the others' proportions", () => {
  assert.deepEqual(withShare([40, 30, 20, 10], 0, 10, new Set([3])), [10, 48, 32, 10]);
  assert.deepEqual(withShare([40, 30, 20, 10], 0, 100, new Set([3])), [90, 0, 0, 10]);
  assert.deepEqual(withShare([100, 0, 0], 0, 50, new Set()), [50, 25, 25]);
  assert.deepEqual(apportioned([1, 1, 1, 0], 100), [34, 33, 33, 0]);
});

test("a yes or no gets AUC with ties as halves, and log loss", () => {
  const blend = mixed([numbers(0.2, 0.4, 0.4, 1), numbers(0, 0.4, 0.4, 0.6)], [50, 50]);
  const { scores, curve } = scorer(numbers(0, 0, 1, 1), null)(blend);
  assert.equal(scores.auc, 3.5 / 4);
  assert.ok(Math.abs(scores.logloss + Math.log(0.9 * 0.6 * 0.4 * 0.8) / 4) < 1e-12);
  assert.deepEqual(curve, [
    [1, 1],
    [0.5, 1],
    [0, 0.5],
    [0, 0],
  ]);
  assert.deepEqual(histograms(numbers(0, 0, 1, 1), blend, [0.2, 0.5]).map(sum), [1, 1]);
});

test("pairs are counted by gap, and not within a group", () => {
  const bands = { reach: [0.5, 1.5, 9], counts: [1, 1], gaps: [1, 2], groups: [0, 0, 1] };
  const { scores, curve } = scorer(numbers(1, 2, 3), bands)(numbers(1, 5, 3));
  assert.deepEqual(curve, [
    [1, 0],
    [2, 1],
  ]);
  assert.deepEqual([scores.pairs, scores.mae, scores.rmse], [0.5, 1, Math.sqrt(3)]);
});

test("two good neighbours share one outline", () => {
  const cells = [
    [50, 25, 25],
    [45, 30, 25],
  ].map((shares) => ({ shares, as_good: true }));
  assert.equal(border(cells, 5).length, 10);
});
