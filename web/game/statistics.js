// A player, measured as a model is. A game shows no text twice, so answers count as independent.

import { bell, phi, wilson, Z95 } from "../normal.js";
import { mean, sum } from "./numbers.js";

/** @import { GapPoint } from "./view.js" */
/** @typedef {{gap: number, isRight: boolean}} Answer */
/** @typedef {{value: number, low: number, high: number}} Interval */

const HALVINGS = 60;

/** @param {number} z */
const logPhi = (z) =>
  z > -6 ? Math.log(phi(z)) : (-z * z) / 2 + Math.log((bell(0) / -z) * (1 - z ** -2 + 3 * z ** -4));

/**
 * Find where, between two ends, a condition stops holding.
 * @param {(x: number) => boolean} holds
 * @param {number} inside
 * @param {number} outside
 */
function edge(holds, inside, outside) {
  if (holds(outside)) return outside;
  let near = inside;
  let far = outside;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (near + far) / 2;
    if (holds(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/**
 * Fit the maximum-likelihood σ of Φ(Δ / √2σ), with its 95% likelihood-ratio interval.
 * With no wrong answer the low end is 0. Where the answers could be a coin's, the high end is
 * infinite.
 * @param {Answer[]} answers
 * @returns {Interval}
 */
export function sigma(answers) {
  const signed = answers.map(({ gap, isRight }) => (isRight ? gap : -gap));
  const steepest = 8 / Math.min(...signed.map(Math.abs)); // a slope is 1 / √2σ
  const likelihood = (/** @type {number} */ slope) => sum(signed.map((d) => logPhi(slope * d)));
  const rise = (/** @type {number} */ z) => bell(0) * Math.exp((-z * z) / 2 - logPhi(z));
  const best = edge((slope) => sum(signed.map((d) => d * rise(slope * d))) > 0, 0, steepest);
  const floor = likelihood(best) - Z95 ** 2 / 2;
  const ends = [steepest, 0].map((end) => edge((slope) => likelihood(slope) >= floor, best, end));
  const [value, low, high] = [best, ...ends].map((slope) =>
    slope === steepest ? 0 : 1 / (Math.SQRT2 * slope),
  );
  return { value, low, high };
}

/**
 * Give the accuracy in a few equal groups of answers, with 95% Wilson intervals.
 * @param {Answer[]} answers
 * @returns {GapPoint[]}
 */
export function byGap(answers) {
  const sorted = answers.toSorted((one, other) => one.gap - other.gap);
  const groups = Math.min(6, Math.max(2, Math.floor(answers.length / 10)));
  const start = (/** @type {number} */ group) => Math.round((group * answers.length) / groups);
  return Array.from({ length: groups }, (_, place) => {
    const group = sorted.slice(start(place), start(place + 1));
    const n = group.length;
    const accuracy = mean(group.map((answer) => answer.isRight));
    const [low, high] = wilson(accuracy, n);
    return { gap: mean(group.map((answer) => answer.gap)), accuracy, low, high };
  });
}

/**
 * Give 1 or -1 if a sign test at 5% finds that one side wins more often, and otherwise 0.
 * @param {number} wins
 * @param {number} losses
 */
export function leader(wins, losses) {
  const trials = wins + losses;
  let tail = 0;
  let logChance = -trials * Math.LN2;
  for (let k = 0; k <= Math.min(wins, losses); k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((trials - k) / (k + 1));
  }
  return tail < 0.025 ? Math.sign(wins - losses) : 0;
}

/**
 * Tell whether the mean's 95% interval lies above zero.
 * Student's t is taken from its series, which is good from ten values on.
 * @param {number[]} values
 */
export function isAboveZero(values) {
  const freedom = values.length - 1;
  const middle = mean(values);
  const z = Z95;
  const t =
    z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
  return middle > t * Math.sqrt(mean(values.map((value) => (value - middle) ** 2)) / freedom);
}

/**
 * List the player's answers in the results of some pairs.
 * @param {import("./play.js").Result[]} results
 * @returns {Answer[]}
 */
export function answersOf(results) {
  return results.map(([gap, you]) => ({ gap, isRight: Boolean(you) }));
}
