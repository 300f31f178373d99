// What a blend's two small charts show: right pairs by gap, or the ROC curve and two histograms.

import { eachTie, orderOf } from "./order.js";
import { partners } from "./pairs.js";
import { sum } from "./shares.js";

/** @import { Table } from "./rows.js" */
/** @typedef {[number, number]} Point */

const ROC_POINTS = 150;
export const BINS = 24;

/**
 * Make the function that gives the mean gap and the share of right pairs in each band.
 * @param {Pick<Table, "truth" | "groups">} table
 * @param {number[]} edges
 * @returns {(blend: Float64Array) => Point[]}
 */
export function rightByGap({ truth, groups }, edges) {
  const every = partners(truth, edges, null);
  const inside = groups && partners(truth, edges, groups);
  /** @type {(counts: Float64Array, less: Float64Array | undefined) => Float64Array} */
  const without = (counts, less) => counts.map((count, band) => count - (less?.[band] ?? 0));
  const pairs = without(every.all.byBand, inside?.all.byBand);
  const gaps = without(every.sumsOfGaps, inside?.sumsOfGaps);
  const filled = [...pairs.keys()].filter((band) => pairs[band]);
  return (blend) => {
    const order = orderOf(blend);
    const right = without(every.earlier(blend, order).byBand, inside?.earlier(blend, order).byBand);
    return filled.map((band) => [gaps[band] / pairs[band], right[band] / pairs[band]]);
  };
}

/**
 * Give the shares of no and of yes that lie above each threshold, from the lowest threshold up.
 * @param {Float64Array} truth
 * @param {Float64Array} blend
 */
export function rocCurve(truth, blend) {
  const order = orderOf(blend);
  const yes = sum(truth);
  let yesBelow = 0;
  let drawn = 0;
  /** @type {Point[]} */
  const curve = [[1, 1]];
  eachTie(blend, order, (start, end) => {
    for (let at = start; at < end; at++) yesBelow += truth[order[at]];
    const ofNo = (end - yesBelow) / (truth.length - yes);
    const ofYes = yesBelow / yes;
    if (ofNo + ofYes - drawn > 2 / ROC_POINTS || end === order.length) {
      curve.push([1 - ofNo, 1 - ofYes]);
      drawn = ofNo + ofYes;
    }
  });
  return curve;
}

/**
 * Give the share of the rows of no, and of those of yes, that each bin of guesses has.
 * @param {Float64Array} truth
 * @param {Float64Array} blend
 * @param {number[]} span
 * @returns {number[][]}
 */
export function histograms(truth, blend, [low, high]) {
  const counts = [0, 1].map(() => new Array(BINS).fill(0));
  for (let row = 0; row < blend.length; row++) {
    const bin = Math.floor((BINS * (blend[row] - low)) / (high - low));
    counts[truth[row]][Math.min(Math.max(bin, 0), BINS - 1)]++;
  }
  return counts.map((bins) => bins.map((count) => count / (sum(bins) || 1)));
}
