// Counting the pairs of rows that a blend puts in the right order, without listing them.

import { eachTie } from "./order.js";

/** @typedef {{byRow: Float64Array, byBand: Float64Array}} Counts */

/**
 * Find each row's partners: the rows of its group whose truth is lower, by a gap within a band.
 *
 * With the rows sorted by group and then by truth, the partners in one band are one stretch.
 * @param {Float64Array} truth
 * @param {number[]} edges A band holds the gaps between two of these.
 * @param {Float64Array | null} groups Without them, all rows are of one group.
 */
export function partners(truth, edges, groups) {
  const count = truth.length;
  const width = edges.length;
  const group = groups ?? new Float64Array(count);
  const sorted = Uint32Array.from(truth.keys()).sort(
    (one, other) => group[one] - group[other] || truth[one] - truth[other],
  );
  const place = new Uint32Array(count);
  const totals = new Float64Array(count + 1);
  for (const [at, row] of sorted.entries()) {
    place[row] = at;
    totals[at + 1] = totals[at] + truth[row];
  }
  const stops = new Uint32Array(count * width);
  for (const [edge, gap] of edges.entries()) {
    let stop = 0;
    for (const row of sorted) {
      while (group[sorted[stop]] < group[row]) stop++;
      while (stop < place[row] && truth[sorted[stop]] <= truth[row] - gap) stop++;
      stops[row * width + edge] = stop;
    }
  }

  const all = { byRow: new Float64Array(count), byBand: new Float64Array(width - 1) };
  const sumsOfGaps = new Float64Array(width - 1);
  for (let row = 0; row < count; row++) {
    for (let band = 0; band < width - 1; band++) {
      const end = stops[row * width + band];
      const start = stops[row * width + band + 1];
      all.byRow[row] += end - start;
      all.byBand[band] += end - start;
      sumsOfGaps[band] += (end - start) * truth[row] - (totals[end] - totals[start]);
    }
  }

  /**
   * Count the partners that come earlier in `order`. A tie counts a half.
   *
   * A Fenwick tree holds the rows that have come so far, by their place.
   * @param {Float64Array} blend
   * @param {Uint32Array} order
   * @returns {Counts}
   */
  function earlier(blend, order) {
    const tree = new Uint32Array(count + 1);
    const byRow = new Float64Array(count);
    const byBand = new Float64Array(width - 1);
    /** @param {number} stop */
    const before = (stop) => {
      let found = 0;
      for (let node = stop; node > 0; node &= node - 1) found += tree[node];
      return found;
    };
    /** @type {(row: number, weight: number) => void} */
    const tally = (row, weight) => {
      let beyond = before(stops[row * width]);
      for (let band = 0; band < width - 1; band++) {
        const further = before(stops[row * width + band + 1]);
        byRow[row] += weight * (beyond - further);
        byBand[band] += weight * (beyond - further);
        beyond = further;
      }
    };
    eachTie(blend, order, (start, end) => {
      const isTied = end - start > 1;
      for (let at = start; at < end; at++) tally(order[at], isTied ? 0.5 : 1);
      for (let at = start; at < end; at++) {
        for (let node = place[order[at]] + 1; node <= count; node += node & -node) tree[node]++;
      }
      if (isTied) for (let at = start; at < end; at++) tally(order[at], 0.5);
    });
    return { byRow, byBand };
  }

  return { all, sumsOfGaps, earlier };
}

/**
 * Count the pairs that each row is in, as the higher or as the lower, and the right ones of them.
 * @param {Float64Array} truth
 * @param {number} gap
 * @param {Float64Array | null} groups With them, only the pairs within a group count.
 */
export function pairsOfEachRow(truth, gap, groups) {
  const edges = [gap, Number.POSITIVE_INFINITY];
  const lower = partners(truth, edges, groups);
  const higher = partners(
    truth.map((value) => -value),
    edges,
    groups,
  );
  /** @type {(one: Counts, other: Counts) => Float64Array} */
  const both = (one, other) => one.byRow.map((count, row) => count + other.byRow[row]);
  return {
    all: both(lower.all, higher.all),
    /** @type {(blend: Float64Array, order: Uint32Array) => Float64Array} */
    right: (blend, order) =>
      both(lower.earlier(blend, order), higher.earlier(blend, order.slice().reverse())),
  };
}
