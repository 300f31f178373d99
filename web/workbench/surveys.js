// Scoring many blends on all fitted rows: along one model's share, and all mixes of three models.
// Each survey is a generator that yields after every blend, so that a page can pause it.

import { mixed } from "./rows.js";
import { sum } from "./shares.js";

/** @import { Judge } from "./scoring.js" */
/**
 * @typedef {object} Spot A spot is one blend of a survey.
 * @property {number[]} shares
 * @property {number} score
 * @property {boolean} isAsGood The score cannot be told from the best one.
 */

export const STEP = 5; // per cent

/** @type {(judge: Judge, shares: number[]) => import("./intervals.js").Jackknife} */
const scored = (judge, shares) =>
  judge.jackknife(judge.answers(mixed(judge.table.guesses, shares)));

/**
 * Take one model's share from nothing to all, through the blend itself.
 *
 * The others keep their proportions. A spot is as good if it cannot be told from the curve's best.
 * @param {Judge} judge
 * @param {number[]} shares
 * @param {number} model
 * @returns {Generator<void, Spot[]>}
 */
export function* alongShare(judge, shares, model) {
  let others = shares.map((share, place) => (place === model ? 0 : share));
  if (!sum(others)) others = shares.map((_, place) => (place === model ? 0 : 1));
  const steps = Array.from({ length: 100 / STEP + 1 }, (_, n) => n * STEP);
  const blends = [...new Set([...steps, shares[model]])]
    .sort((one, other) => one - other)
    .map((own) =>
      own === shares[model]
        ? shares
        : others.map((other, place) =>
            place === model ? own : ((100 - own) * other) / sum(others),
          ),
    );
  const scores = [];
  for (const blend of blends) {
    scores.push(scored(judge, blend));
    yield;
  }
  const best = scores.reduce((one, other) =>
    judge.sign * (other.value - one.value) > 0 ? other : one,
  );
  return scores.map((each, n) => ({
    shares: blends[n],
    score: each.value,
    isAsGood: !judge.isBetter(best, each),
  }));
}

/**
 * Score every mix of three models. A spot is as good if it cannot be told from `best`.
 * @param {Judge} judge
 * @param {number[]} three
 * @param {number[]} best
 * @returns {Generator<void, Spot[]>}
 */
export function* mixesOfThree(judge, three, best) {
  const top = scored(judge, best);
  const spots = [];
  for (let first = 0; first <= 100; first += STEP) {
    for (let second = 0; first + second <= 100; second += STEP) {
      const parts = [first, second, 100 - first - second];
      const shares = best.map((_, model) => parts[three.indexOf(model)] ?? 0);
      const each = scored(judge, shares);
      spots.push({ shares, score: each.value, isAsGood: !judge.isBetter(top, each) });
      yield;
    }
  }
  return spots;
}

/**
 * List the models from the one that a blend weighs most to the one that it weighs least.
 * @param {number[]} shares
 */
export const byWeight = (shares) =>
  [...shares.keys()].sort((one, other) => shares[other] - shares[one]);
