// The metrics, as the `Judge` of engine/evaluation/metrics.py computes them.
// tests/views/test_workbench.py holds the two equal.

import { difference, interval, mean, pooled } from "./intervals.js";
import { eachTie, orderOf } from "./order.js";
import { pairsOfEachRow } from "./pairs.js";
import { sum } from "./shares.js";

/** @import { Jackknife } from "./intervals.js" */
/** @import { Table } from "./rows.js" */
/** @typedef {(answers: Float64Array) => Jackknife} Scorer */
/** @typedef {ReturnType<typeof judgeOf>} Judge */

export const OF_ORDER = ["pairs", "auc"];

/**
 * @param {Table} table
 * @param {string} metric
 * @param {number} leastGap
 */
export function judgeOf(table, metric, leastGap) {
  const jackknife = scorerOf(table, metric, leastGap);
  const sign = OF_ORDER.includes(metric) || metric === "accuracy" ? 1 : -1;
  /** @param {Jackknife} scored */
  const around = (scored) => interval(scored, table.student, 0, sign > 0 ? 1 : Infinity);
  /** @type {(one: Jackknife, other: Jackknife) => import("./intervals.js").Interval} */
  const lead = (one, other) =>
    interval(sign > 0 ? difference(one, other) : difference(other, one), table.student);
  return {
    table,
    sign,
    jackknife,
    interval: around,
    lead,
    /**
     * Turn guesses into what the metric scores. A threshold is tuned on `guesses`, for `others`.
     * @type {(guesses: Float64Array, others?: Float64Array) => Float64Array}
     */
    answers(guesses, others = guesses) {
      if (metric !== "accuracy") return others;
      const threshold = bestThreshold(table.truth, guesses);
      return others.map((guess) => Number(guess > threshold));
    },
    /**
     * Test whether the first leads by more than `by`. To order pairs, it must also beat a coin.
     * @type {(one: Jackknife, other: Jackknife, by?: number) => boolean}
     */
    isBetter(one, other, by = 0) {
      const isSkilled = !OF_ORDER.includes(metric) || around(one).low > 0.5;
      return isSkilled && lead(one, other).low > by;
    },
  };
}

/**
 * Find the guess above which to answer yes. Of equally good places, it takes the middle one.
 * @param {Float64Array} truth
 * @param {Float64Array} guesses
 */
export function bestThreshold(truth, guesses) {
  const order = orderOf(guesses);
  let gain = 0;
  let most = 0;
  let best = [guesses[order[0]] - 1];
  eachTie(guesses, order, (start, end) => {
    for (let at = start; at < end; at++) gain += 1 - 2 * truth[order[at]];
    if (gain > most) {
      most = gain;
      best = [];
    }
    const next = order[Math.min(end, order.length - 1)];
    if (gain === most) best.push((guesses[order[start]] + guesses[next]) / 2);
  });
  return best[Math.floor(best.length / 2)];
}

/**
 * @param {Table} table
 * @param {string} metric
 * @param {number} leastGap
 * @returns {Scorer}
 */
function scorerOf(table, metric, leastGap) {
  if (metric === "pairs") return pairAccuracy(table, leastGap);
  if (metric === "auc") return auc(table);
  const { truth, groups } = table;
  /** @type {(answers: Float64Array, loss: (answer: number, truth: number) => number) => Jackknife} */
  const meanOf = (answers, loss) =>
    mean(
      answers.map((answer, row) => loss(answer, truth[row])),
      groups,
    );
  if (metric === "mae") return (answers) => meanOf(answers, (one, other) => Math.abs(one - other));
  if (metric === "logloss") return (answers) => meanOf(answers, logLoss);
  if (metric === "accuracy") {
    return (answers) => ({
      ...meanOf(answers, (one, other) => Number(one === other)),
      trials: truth.length,
    });
  }
  return (answers) => {
    const { value, leftOut } = meanOf(answers, (one, other) => (one - other) ** 2);
    return {
      value: Math.sqrt(value),
      leftOut: leftOut.map((each) => Math.sqrt(Math.max(each, 0))),
    };
  };
}

/** @type {(yes: number, truth: number) => number} */
function logLoss(yes, truth) {
  const chance = truth ? yes : 1 - yes;
  return -Math.log(Math.min(Math.max(chance, Number.EPSILON), 1 - Number.EPSILON));
}

/**
 * Score the share of right pairs. Two rows of one group make no pair.
 * @param {Pick<Table, "truth" | "groups">} table
 * @param {number} leastGap
 * @returns {Scorer}
 */
export function pairAccuracy({ truth, groups }, leastGap) {
  const every = pairsOfEachRow(truth, leastGap, null);
  const inside = groups && pairsOfEachRow(truth, leastGap, groups);
  /** @type {(counts: Float64Array, less: Float64Array | undefined) => Float64Array} */
  const without = (counts, less) => (less ? counts.map((count, row) => count - less[row]) : counts);
  const ofRows = without(every.all, inside?.all);
  const pairs = pooled(ofRows, groups);
  const allPairs = sum(ofRows) / 2;
  const trials = Math.floor(ofRows.filter(Boolean).length / 2);
  return (blend) => {
    const order = orderOf(blend);
    const right = pooled(without(every.right(blend, order), inside?.right(blend, order)), groups);
    const allRight = sum(right) / 2;
    const leftOut = right.map((own, group) => (allRight - own) / (allPairs - pairs[group]));
    return { value: allRight / allPairs, leftOut, trials };
  };
}

/**
 * Score the AUC. Pairs within a group count too, as in competitions.
 * @param {Table} table
 * @returns {Scorer}
 */
function auc({ truth, groups }) {
  const every = pairsOfEachRow(truth, 0.5, null);
  const inside = groups && pairsOfEachRow(truth, 0.5, groups);
  const yes = pooled(truth, groups);
  const no = pooled(
    truth.map((answer) => 1 - answer),
    groups,
  );
  const allYes = sum(yes);
  const allNo = sum(no);
  return (blend) => {
    const order = orderOf(blend);
    const right = pooled(every.right(blend, order), groups);
    const twice = inside && pooled(inside.right(blend, order), groups);
    const allRight = sum(right) / 2;
    const leftOut = right.map((own, group) => {
      const rest = allRight - own + (twice ? twice[group] / 2 : 0);
      return rest / ((allYes - yes[group]) * (allNo - no[group]));
    });
    return { value: allRight / (allYes * allNo), leftOut, trials: Math.min(allYes, allNo) };
  };
}
