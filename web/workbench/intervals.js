// 95% intervals by the jackknife, as in engine/evaluation/intervals.py.

import { sum } from "./shares.js";

/**
 * @typedef {object} Jackknife A jackknife has a score, and that score without each row or group.
 * @property {number} value
 * @property {Float64Array} leftOut
 * @property {number} [trials] A share counts this many separate cases.
 */
/** @typedef {{value: number, low: number, high: number}} Interval */

/**
 * Sum values within each group. Without groups, each row stands alone.
 * @param {Float64Array} values
 * @param {Float64Array | null} groups
 */
export function pooled(values, groups) {
  if (!groups) return values;
  const sums = new Float64Array(1 + groups.reduce((one, other) => Math.max(one, other)));
  for (let row = 0; row < values.length; row++) sums[groups[row]] += values[row];
  return sums;
}

/**
 * @param {Float64Array} values
 * @param {Float64Array | null} groups
 * @returns {Jackknife}
 */
export function mean(values, groups) {
  const sums = pooled(values, groups);
  const counts = pooled(new Float64Array(values.length).fill(1), groups);
  const total = sum(sums);
  const leftOut = sums.map((own, group) => (total - own) / (values.length - counts[group]));
  return { value: total / values.length, leftOut };
}

/**
 * Take the paired difference of two scores of the same rows.
 * @type {(one: Jackknife, other: Jackknife) => Jackknife}
 */
export const difference = (one, other) => ({
  value: one.value - other.value,
  leftOut: one.leftOut.map((value, group) => value - other.leftOut[group]),
});

/**
 * @param {Jackknife} jackknife
 * @param {number} student It reaches this many standard errors to each side.
 * @returns {Interval}
 */
export function interval(
  { value, leftOut, trials },
  student,
  lowest = -Infinity,
  highest = Infinity,
) {
  const centre = sum(leftOut) / leftOut.length;
  const variance = sum(leftOut.map((each) => (each - centre) ** 2)) / leftOut.length;
  const reach = student * Math.sqrt((leftOut.length - 1) * variance);
  const margin = Number.isNaN(reach) ? Infinity : reach; // it all hangs on one group
  let low = Math.max(value - margin, lowest);
  let high = Math.min(value + margin, highest);
  if (trials === undefined) return { value, low, high };
  if (value > 0 && value < 1) {
    const logit = Math.log(value / (1 - value));
    const steps = margin / (value * (1 - value));
    [low, high] = [logit - steps, logit + steps].map((end) => 1 / (1 + Math.exp(-end)));
  }
  const surest = 0.025 ** (1 / Math.max(trials, 1)); // even ten right of ten is no certainty
  return { value, low: Math.min(low, surest), high: Math.max(high, 1 - surest) };
}
