// The engine's figures, computed again in the browser. tests/browser/test_workbench.py holds them equal.

import { sum } from "./shares.js";

/** @import { Bands } from "./view.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{ scores: Record<string, number>, curve: Point[] }} Figures */

const CURVE_POINTS = 150;

/**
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

/**
 * Gives a blend's scores, and its curve: right pairs by gap, or for a yes or no, the ROC curve.
 * @param {Float64Array} truth
 * @param {Bands | null} bands
 * @returns {(blend: Float64Array) => Figures}
 */
export function scorer(truth, bands) {
  const ofOrder = bands ? pairCounter(truth, bands) : yesOrNo(truth);
  return (blend) => {
    const order = Uint32Array.from(blend.keys()).sort((a, b) => blend[a] - blend[b]);
    const { scores, curve } = ofOrder(blend, order);
    let [squares, sizes] = [0, 0];
    for (let row = 0; row < blend.length; row++) {
      squares += (blend[row] - truth[row]) ** 2;
      sizes += Math.abs(blend[row] - truth[row]);
    }
    const errors = { rmse: Math.sqrt(squares / blend.length), mae: sizes / blend.length };
    return { scores: { ...scores, ...errors }, curve };
  };
}

/**
 * @param {Float64Array} truth
 * @returns {(blend: Float64Array, order: Uint32Array) => Figures}
 */
function yesOrNo(truth) {
  const yes = sum(truth);
  const no = truth.length - yes;
  return (blend, order) => {
    let [yesBelow, noBelow, right, loss, drawn] = [0, 0, 0, 0, 0];
    /** @type {Point[]} */
    const curve = [[1, 1]];
    eachTie(blend, order, (start, end) => {
      let tiedYes = 0;
      for (let at = start; at < end; at++) tiedYes += truth[order[at]];
      const tiedNo = end - start - tiedYes;
      right += tiedYes * (noBelow + tiedNo / 2);
      yesBelow += tiedYes;
      noBelow += tiedNo;
      const way = yesBelow / yes + noBelow / no;
      if (way - drawn > 2 / CURVE_POINTS || end === order.length) {
        curve.push([1 - noBelow / no, 1 - yesBelow / yes]);
        drawn = way;
      }
    });
    for (let row = 0; row < blend.length; row++) {
      const chance = truth[row] ? blend[row] : 1 - blend[row];
      loss -= Math.log(Math.min(Math.max(chance, Number.EPSILON), 1 - Number.EPSILON));
    }
    return { scores: { auc: right / (yes * no), logloss: loss / blend.length }, curve };
  };
}

/**
 * @param {Float64Array} truth
 * @param {Bands} bands
 * @returns {(blend: Float64Array, order: Uint32Array) => Figures}
 */
function pairCounter(truth, { reach, counts, gaps, groups }) {
  const all = stretches(truth, reach, new Uint8Array(truth.length));
  const within = groups && stretches(truth, reach, groups);
  return (blend, order) => {
    const inside = within && rightPairs(within, blend, order);
    const right = rightPairs(all, blend, order).map((count, band) => count - (inside?.[band] ?? 0));
    const filled = [...counts.keys()].filter((band) => counts[band]);
    return {
      scores: { pairs: sum(right) / sum(counts) },
      curve: filled.map((band) => [gaps[band], right[band] / counts[band]]),
    };
  };
}

/**
 * Rows by group and then by truth. A row's older partners in a band are a stretch of that order.
 * @param {Float64Array} truth
 * @param {number[]} reach
 * @param {ArrayLike<number>} group
 */
function stretches(truth, reach, group) {
  const order = Uint32Array.from(truth.keys()).sort(
    (a, b) => group[a] - group[b] || truth[a] - truth[b],
  );
  const place = new Uint32Array(truth.length);
  const stops = new Uint32Array(truth.length * reach.length);
  for (const [at, row] of order.entries()) place[row] = at;
  for (const [band, gap] of reach.entries()) {
    let stop = 0;
    for (const row of order) {
      while (group[order[stop]] < group[row]) stop++;
      while (stop < place[row] && truth[order[stop]] <= truth[row] - gap) stop++;
      stops[row * reach.length + band] = stop;
    }
  }
  return { place, stops, edges: reach.length };
}

/**
 * Right pairs in each band, a tie counting a half: a Fenwick tree, filled in the guesses' order.
 * @param {ReturnType<typeof stretches>} stretched
 * @param {Float64Array} blend
 * @param {Uint32Array} order
 */
function rightPairs({ place, stops, edges }, blend, order) {
  const tree = new Uint32Array(blend.length + 1);
  const lower = new Float64Array(edges);
  /** @type {(row: number, weight: number) => void} */
  const count = (row, weight) => {
    for (let edge = 0; edge < edges; edge++) {
      let found = 0;
      for (let at = stops[row * edges + edge]; at > 0; at &= at - 1) found += tree[at];
      lower[edge] += weight * found;
    }
  };
  eachTie(blend, order, (start, end) => {
    const isTied = end - start > 1;
    for (let at = start; at < end; at++) count(order[at], isTied ? 0.5 : 1);
    for (let at = start; at < end; at++) {
      for (let node = place[order[at]] + 1; node < tree.length; node += node & -node) tree[node]++;
    }
    if (isTied) for (let at = start; at < end; at++) count(order[at], 0.5);
  });
  return Array.from(lower.subarray(1), (beyond, band) => lower[band] - beyond);
}

/**
 * Visits each stretch of `order` whose guesses are equal, from the lowest.
 * @param {Float64Array} blend
 * @param {Uint32Array} order
 * @param {(start: number, end: number) => void} visit
 */
function eachTie(blend, order, visit) {
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && blend[order[end]] === blend[order[start]]) end++;
    visit(start, end);
  }
}
