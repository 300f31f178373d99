// Judging blends on rows that had no say in their weights, as engine/blending/trials.py does.

import { ranksOf } from "./order.js";
import { mixable, mixed, sampled } from "./rows.js";
import { bestThreshold, judgeOf, OF_ORDER } from "./scoring.js";
import { areSame } from "./shares.js";

/** @import { Interval, Jackknife } from "./intervals.js" */
/** @import { Table } from "./rows.js" */
/** @import { Trial } from "./view.js" */
/**
 * @typedef {object} Result
 * @property {number[]} shares
 * @property {number} fitted This is the score on the rows that weights are fitted on.
 * @property {Jackknife} judged
 * @property {boolean} isUnseen The rows behind `judged` can have had no say in the weights.
 * @property {boolean} isSearch The folds have repeated the search that found these weights.
 */
/**
 * @typedef {object} Comparison A comparison says how much better the first of two blends is.
 * @property {number} onFitted
 * @property {Interval} onJudged
 * @property {number} winner It is 1 if the first is shown to be better, -1 if the second, or 0.
 */
/** @typedef {{fitted: Table, judged: Table | null}} Tables */
/** @typedef {ReturnType<typeof judging>} Judging */

const REMEMBERED = 8; // results

/**
 * @param {Trial} trial
 * @param {Tables} tables
 * @param {number} liveRows
 */
export function judging(trial, tables, liveRows) {
  /** @param {Table} table */
  const judge = (table) => judgeOf(table, trial.scored_as, trial.least_gap);
  const tune = judge(mixable(tables.fitted, trial.mix));
  const test = tables.judged ? judge(mixable(tables.judged, trial.mix)) : tune;
  const sample = sampled(tune.table, liveRows);
  const { truth, folds } = tune.table;
  /** @type {Map<string, Result>} */
  const known = new Map();

  /**
   * Guess the rows of each fold by its own shares.
   * @param {Float64Array} foldOf
   * @param {number[][]} sharesOfFolds
   */
  function foldByFold(foldOf, sharesOfFolds) {
    const answers = new Float64Array(truth.length);
    for (const [fold, shares] of sharesOfFolds.entries()) {
      let guesses = mixed(tune.table.guesses, shares);
      if (OF_ORDER.includes(trial.scored_as)) guesses = ranksOf(guesses);
      if (trial.scored_as === "accuracy") {
        /** @param {Float64Array} values */
        const others = (values) => values.filter((_, row) => foldOf[row] !== fold);
        const threshold = bestThreshold(others(truth), others(guesses));
        guesses = guesses.map((guess) => Number(guess > threshold));
      }
      for (let row = 0; row < answers.length; row++) {
        if (foldOf[row] === fold) answers[row] = guesses[row];
      }
    }
    return test.jackknife(answers);
  }

  /**
   * Judge shares as if they had been set by hand.
   * @param {number[]} shares
   * @returns {Result}
   */
  function given(shares) {
    const guesses = mixed(tune.table.guesses, shares);
    const scored = tune.jackknife(tune.answers(guesses));
    const found = { shares, fitted: scored.value, isSearch: false };
    if (!folds) {
      const judged = test.jackknife(tune.answers(guesses, mixed(test.table.guesses, shares)));
      return { ...found, judged, isUnseen: true };
    }
    const everywhere = trial.without_each_fold.map(() => shares);
    const judged = trial.scored_as === "accuracy" ? foldByFold(folds, everywhere) : scored;
    return { ...found, judged, isUnseen: shares.filter(Boolean).length === 1 };
  }

  /** @type {Result | undefined} */
  let search;
  /** @param {Float64Array} foldOf */
  function searched(foldOf) {
    search ??= {
      ...given(trial.best),
      judged: foldByFold(foldOf, trial.without_each_fold),
      isUnseen: true,
      isSearch: true,
    };
    return search;
  }

  /**
   * Judge a visitor's shares. If they are those of the search, the folds judge them.
   * @param {number[]} shares
   */
  function result(shares) {
    const isMix = shares.filter(Boolean).length > 1;
    if (folds && isMix && areSame(shares, trial.best)) return searched(folds);
    const found = known.get(String(shares)) ?? given(shares);
    if (known.size >= REMEMBERED) known.clear();
    known.set(String(shares), found);
    return found;
  }

  /**
   * Weights set by hand must lead by more than a search is flattered on the same rows.
   * @type {(one: Result, other: Result) => boolean}
   */
  function beats(one, other) {
    const best = folds && !one.isUnseen ? searched(folds) : null;
    const flattery = best ? Math.max(0, tune.sign * (best.fitted - best.judged.value)) : 0;
    return test.isBetter(one.judged, other.judged, flattery);
  }

  /**
   * Compare like with like: beside weights set by hand, the search counts on all rows too.
   * @type {(first: Result, second: Result) => Comparison}
   */
  function compare(first, second) {
    const areUnseen = first.isUnseen && second.isUnseen;
    const [one, other] = [first, second].map((each) =>
      each.isSearch && !areUnseen ? given(each.shares) : each,
    );
    let winner = 0;
    if (beats(one, other)) winner = 1;
    else if (beats(other, one)) winner = -1;
    return {
      onFitted: tune.sign * (one.fitted - other.fitted),
      onJudged: test.lead(one.judged, other.judged),
      winner,
    };
  }

  const live = sample === tune.table ? tune : judge(sample);
  return { trial, tune, test, live, hasFolds: Boolean(folds), result, compare };
}
