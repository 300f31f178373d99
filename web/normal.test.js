import assert from "node:assert/strict";
import { test } from "node:test";
import { chanceRight, phi } from "./normal.js";

test("Φ has its tabulated values", () => {
  assert.equal(phi(0), 0.5);
  assert.ok(Math.abs(phi(1.959963984540054) - 0.975) < 1e-14);
  assert.ok(Math.abs(phi(-5) - 2.866515718791939e-7) < 1e-15);
  assert.equal(chanceRight(Math.SQRT2 * 3, 3), phi(1));
});
