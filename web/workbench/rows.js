// The rows of a split: unpacked, made ready for a plain weighted mean, and sampled.

import { bytesOf } from "../files.js";
import { ranksOf } from "./order.js";
import { sum } from "./shares.js";

/** @import { Numbers, Split, Trial } from "./view.js" */
/**
 * @typedef {object} Table The rows are sorted by their truth.
 * @property {Float64Array} truth
 * @property {Float64Array[]} guesses
 * @property {Float64Array | null} groups
 * @property {Float64Array | null} folds
 * @property {number} student A 95% interval reaches this many standard errors to each side.
 */

/** @param {Numbers} numbers */
function numbersOf({ bytes_each, base64 }) {
  const { buffer } = bytesOf(base64);
  return bytes_each === 8 ? new Float64Array(buffer) : new Float64Array(new Float32Array(buffer));
}

/**
 * Make a table by changing each column of a split, or of another table, in the same way.
 * @template Column
 * @param {{truth: Column, guesses: Column[], groups: Column | null, folds: Column | null, student: number}} table
 * @param {(column: Column) => Float64Array} change
 * @returns {Table}
 */
function withEachColumn({ truth, guesses, groups, folds, student }, change) {
  return {
    truth: change(truth),
    guesses: guesses.map(change),
    groups: groups ? change(groups) : null,
    folds: folds ? change(folds) : null,
    student,
  };
}

/** @param {Split} split */
export const unpacked = (split) => withEachColumn(split, numbersOf);

/**
 * Turn the guesses into what a blend averages: themselves, their logarithms or their ranks.
 * @param {Table} table
 * @param {Trial["mix"]} mix
 * @returns {Table}
 */
export function mixable(table, mix) {
  if (mix === "mean") return table;
  if (mix === "ranks") return { ...table, guesses: table.guesses.map(ranksOf) };
  /** @param {Float64Array} values */
  const logs = (values) => values.map((value) => Math.log1p(Math.max(value, 0)));
  return { ...table, truth: logs(table.truth), guesses: table.guesses.map(logs) };
}

/**
 * Take rows at even steps, from the lowest truth to the highest. A small table stays whole.
 * @param {Table} table
 * @param {number} most
 * @returns {Table}
 */
export function sampled(table, most) {
  if (table.truth.length <= most) return table;
  const step = (table.truth.length - 1) / (most - 1);
  return withEachColumn(table, (values) =>
    Float64Array.from({ length: most }, (_, n) => values[Math.round(n * step)]),
  );
}

/**
 * Take the weighted mean of the models' guesses.
 * @param {Float64Array[]} guesses
 * @param {number[]} shares
 */
export function mixed(guesses, shares) {
  const blend = new Float64Array(guesses[0].length);
  const total = sum(shares);
  for (const [model, own] of guesses.entries()) {
    const share = shares[model] / total;
    if (share) for (let row = 0; row < blend.length; row++) blend[row] += share * own[row];
  }
  return blend;
}
