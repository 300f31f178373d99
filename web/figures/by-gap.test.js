import assert from "node:assert/strict";
import { test } from "node:test";
import { limits } from "./by-gap.js";

test("the limits hold every point, also where all pairs have one gap", () => {
  for (const accuracy of [0.05, 0.39, 0.45, 0.5, 0.99]) {
    const { widest, lowest } = limits([{ gap: 1, accuracy, low: accuracy - 0.05 }]);
    assert.ok(widest > 1.05);
    assert.ok(lowest <= accuracy);
  }
});

test("the axis starts at a coin's 50% when no interval reaches below that", () => {
  assert.equal(limits([{ gap: 3, accuracy: 0.6, low: 0.55 }]).lowest, 0.5);
});
