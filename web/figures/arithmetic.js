// What the figures compute in the browser. tests/browser/test_story.py holds it equal to the engine.

import { chanceRight } from "../normal.js";

/** @import { Band, Reading, Teacher } from "./view.js" */

/**
 * Lists where a waterfall stands at its start, after each amount, and at its guess.
 * These levels are rounded first, so that the steps between them add up as they are shown.
 * @param {number} start
 * @param {number[]} outcome The amounts, and then the guess.
 * @param {(value: number) => number} settled
 */
export function levels(start, outcome, settled) {
  const totals = [start];
  for (const amount of outcome.slice(0, -1)) totals.push(totals[totals.length - 1] + amount);
  return [...totals, ...outcome.slice(-1)].map(settled);
}

/**
 * Finds the place of the word that does most to part two models' guesses. It is -1 if no word
 * accounts for a third of the distance.
 * @param {Pick<Reading, "guess" | "amounts">} one
 * @param {Pick<Reading, "guess" | "amounts">} other
 */
export function deciding(one, other) {
  const way = Math.sign(one.guess - other.guess);
  const parts = one.amounts.map((amount, n) => way * (amount - other.amounts[n]));
  const most = Math.max(...parts);
  return most > Math.abs(one.guess - other.guess) / 3 ? parts.indexOf(most) : -1;
}

/**
 * Says how far the curve lies from the measured accuracy, for the average pair.
 * @param {Band[]} bands
 * @param {number} sigma
 */
export function misfit(bands, sigma) {
  let off = 0;
  let pairs = 0;
  for (const band of bands) {
    off += band.pairs * Math.abs(chanceRight(band.gap, sigma) - band.accuracy);
    pairs += band.pairs;
  }
  return off / pairs;
}

/**
 * Finds the share of B that gives the least error, and that error. A's errors have a size of 1.
 * @param {number} alike The correlation of the two models' errors.
 * @param {number} size The size of B's errors, which is 1 or more.
 */
export function bestMix(alike, size) {
  const shared = alike * size;
  const apart = 1 + size ** 2 - 2 * shared;
  const share = apart < 1e-9 ? 0.5 : Math.max(0, (1 - shared) / apart);
  const variance = (1 - share) ** 2 + (share * size) ** 2 + 2 * share * (1 - share) * shared;
  return { share, error: Math.sqrt(variance) };
}

/**
 * Makes A's and B's error on one text, from two independent draws.
 * @param {number[]} draws
 * @param {number} alike
 * @param {number} size
 */
export function errorsOf([own, other], alike, size) {
  return [own, size * (alike * own + Math.sqrt(1 - alike ** 2) * other)];
}

/**
 * Tells which of the teacher's guesses the filter keeps.
 * @param {Pick<Teacher, "found" | "expected">} teacher
 * @param {number} tolerance
 */
export function kept({ found, expected }, tolerance) {
  return found.map(({ guess }) => Math.abs(guess - expected) < tolerance);
}
