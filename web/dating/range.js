// Where the truth may lie, given a guess. It repeats DateSpread in engine/evaluation/uncertainty.py.

import { dot, softmax } from "./arithmetic.js";

/** @import { Spread } from "./view.js" */

const BINS = 200;

/**
 * Gives the probability of each bin, the bins' centres, and the ends of the 80% range.
 * @param {Spread} spread
 * @param {number} guess
 */
export function rangeOf({ dates, guesses, coefficients, tail, values }, guess) {
  const width = (dates[1] - dates[0]) / BINS;
  const centres = values.length
    ? values
    : Array.from({ length: BINS }, (_, bin) => dates[0] + (bin + 0.5) * width);
  const ofGuess = legendre(guess, guesses, coefficients.length);
  const columns = coefficients[0].map((_, column) => coefficients.map((row) => row[column]));
  const sizes = [0, ...columns.map((column) => dot(column, ofGuess))];
  const chances = softmax(centres.map((date) => dot(legendre(date, dates, sizes.length), sizes)));

  /** @param {number} share */
  function quantile(share) {
    let bin = 0;
    let below = 0;
    while (bin < chances.length - 1 && below + chances[bin] < share) below += chances[bin++];
    if (values.length) return values[bin];
    return dates[0] + (bin + Math.min(1, (share - below) / chances[bin] || 0)) * width;
  }
  const low = Math.min(quantile(tail), guess);
  return { centres, chances, low, high: Math.max(quantile(1 - tail), guess) };
}

/**
 * Gives the first Legendre polynomials of a value, with its span taken as -1 to 1.
 * @param {number} value
 * @param {number[]} span
 * @param {number} count
 */
function legendre(value, [first, last], count) {
  const x = value >= last ? 1 : Math.max(-1, (2 * (value - first)) / (last - first) - 1);
  const terms = [1, x];
  for (let n = 2; n < count; n++) {
    terms.push(((2 * n - 1) * x * terms[n - 1] - (n - 1) * terms[n - 2]) / n);
  }
  return terms.slice(0, count);
}
