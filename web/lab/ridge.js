// Ridge regression with an intercept, as scikit-learn's Ridge fits it.

import { dot } from "../dating/arithmetic.js";
import { mean } from "../game/numbers.js";

/** @import { Row } from "./features.js" */

const TOLERANCE = 1e-5;
const MOST_STEPS = 1000;

/**
 * Finds the weights with the least squared error plus `penalty` times their squares.
 *
 * There are fewer texts than terms. So it solves for one number a text, by conjugate gradients,
 * and the weights are the sum of the texts' rows times those numbers.
 * @param {Row[]} rows
 * @param {number[]} truths
 * @param {number} penalty
 * @param {number} width The number of terms.
 */
export function ridge(rows, truths, penalty, width) {
  const weights = new Float64Array(width);
  /** @param {number[]} amounts Sets the weights from them, and gives each row's score. */
  function scoresFor(amounts) {
    weights.fill(0);
    for (const [row, { terms, values }] of rows.entries()) {
      const amount = amounts[row];
      for (let n = 0; n < terms.length; n++) weights[terms[n]] += amount * values[n];
    }
    return rows.map((row) => score(row, weights));
  }

  let amounts = truths.map(() => 0);
  let residual = centred(truths);
  let direction = residual;
  let size = dot(residual, residual);
  const enough = size * TOLERANCE ** 2;
  for (let step = 0; step < MOST_STEPS && size > enough; step++) {
    const change = added(centred(scoresFor(direction)), penalty, direction);
    const stride = size / dot(direction, change);
    amounts = added(amounts, stride, direction);
    residual = added(residual, -stride, change);
    const before = size;
    size = dot(residual, residual);
    direction = centred(added(residual, size / before, direction));
  }
  return { intercept: mean(truths) - mean(scoresFor(amounts)), weights };
}

/** @type {(row: Row, weights: Float64Array) => number} */
export function score({ terms, values }, weights) {
  let total = 0;
  for (let n = 0; n < terms.length; n++) total += values[n] * weights[terms[n]];
  return total;
}

/** @param {number[]} values */
function centred(values) {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

/** @type {(start: number[], times: number, step: number[]) => number[]} */
const added = (start, times, step) => start.map((value, n) => value + times * step[n]);
