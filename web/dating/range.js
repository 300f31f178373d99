// Where the truth may lie. It repeats DateSpread in engine/evaluation/uncertainty.py, and the open
// sides of engine/dating/passage_sides.py.

import { dot, softmax } from "./arithmetic.js";

/** @import { Box, Reading, Side, Spread } from "./view.js" */
/** @typedef {ReturnType<typeof rangeOf>} Range */

const BINS = 200;

/**
 * Gives a reading's 80% range, with the chances behind it. An open side ends at infinity.
 * @param {Pick<Box, "spread" | "sides">} view
 * @param {Reading} reading
 */
export function rangeOf({ spread, sides }, { guess, unseen }) {
  const range = { guess, ...closedRange(spread, guess) };
  if (!sides) return range;
  /** @param {Side} side */
  const pastTheLimit = ({ pull, limit }) => guess + pull * unseen - limit;
  if (pastTheLimit(sides.earlier) < 0) range.low = -Infinity;
  const hasOneSign = guess > sides.latest_guess || unseen > sides.most_unseen;
  if (hasOneSign || pastTheLimit(sides.later) > 0) range.high = Infinity;
  return range;
}

/**
 * Gives the probability of each bin, the bins' centres, and the ends of the central 80%.
 * @param {Spread} spread
 * @param {number} guess
 */
function closedRange({ dates, guesses, coefficients, tail, values }, guess) {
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
