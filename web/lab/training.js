// Trains a student's model and measures it. tests/views/test_lab.py holds it equal to scikit-learn.

import { remembered } from "../remembered.js";
import { mixed } from "../workbench/rows.js";
import { pairAccuracy } from "../workbench/scoring.js";
import { sum } from "../workbench/shares.js";
import { counter, inverseFrequencies, termFrequency, tfidf } from "./features.js";
import { ridge, score } from "./ridge.js";

/** @import { Kind } from "./features.js" */
/** @import { Shelves, Specimen } from "./view.js" */
/** @typedef {{size: number, kind: Kind, penalty: number}} Settings */
/**
 * @typedef {object} Marks
 * @property {number} pairs This share of the pairs is in the right order.
 * @property {number} error The guesses are this far off on average.
 */
/** @typedef {ReturnType<ReturnType<typeof trainer>>} Trained */

export const BLEND_STEPS = 20;
const HEAVIEST = 8;
const WORKED_TEXTS = 10;
const WORKED_TERMS = 6;

/**
 * Makes a function that trains with any settings. It counts each text's terms only once.
 * @param {Shelves} shelves
 * @param {number} smallestGap
 */
export function trainer({ training, unseen }, smallestGap) {
  const counterOf = remembered(counter);
  const markUnseen = marker(unseen, smallestGap);
  const partner = Float64Array.from(unseen, (each) => each.partner);

  /** @param {Settings} settings */
  return (settings) => {
    const { names, count } = counterOf(settings.kind);
    const read = training.slice(0, settings.size);
    const [counted, countedUnseen] = [read, unseen].map((each) =>
      each.map(({ text }) => count(text)),
    );
    const idf = inverseFrequencies(counted, names.length);
    const rows = counted.map((each) => tfidf(each, idf));
    const truths = read.map(({ truth }) => truth);
    const { intercept, weights } = ridge(rows, truths, settings.penalty, names.length);
    const onTraining = Float64Array.from(rows, (row) => intercept + score(row, weights));
    const onUnseen = Float64Array.from(
      countedUnseen,
      (each) => intercept + score(tfidf(each, idf), weights),
    );

    /** @param {import("./features.js").Counted} text Works out a text's guess, term by term. */
    function worked(text) {
      const { terms, values, length } = tfidf(text, idf);
      const lines = Array.from(terms, (term, n) => ({
        term: names[term],
        tf: termFrequency(text.counts[n]),
        idf: idf[term],
        weight: weights[term],
        amount: values[n] * weights[term],
      })).filter((line) => line.idf);
      lines.sort((one, other) => Math.abs(other.amount) - Math.abs(one.amount));
      const others = Math.max(0, lines.length - WORKED_TERMS);
      return {
        lines: lines.slice(0, WORKED_TERMS),
        others,
        unknown: terms.length - lines.length,
        length,
      };
    }

    return {
      settings,
      intercept,
      terms: idf.filter(Boolean).length,
      training: { guesses: onTraining, marks: marker(read, smallestGap)(onTraining) },
      unseen: { guesses: onUnseen, marks: markUnseen(onUnseen) },
      heaviest: heaviest(weights, names),
      worked: countedUnseen.slice(0, WORKED_TEXTS).map(worked),
      /** The student's share rises from none to all. */
      blends: Array.from({ length: BLEND_STEPS + 1 }, (_, step) =>
        markUnseen(mixed([onUnseen, partner], [step, BLEND_STEPS - step])),
      ),
    };
  };
}

/**
 * Makes a function that marks guesses for these texts. Texts of one group make no pair.
 * @param {Specimen[]} texts
 * @param {number} smallestGap
 * @returns {(guesses: Float64Array) => Marks}
 */
function marker(texts, smallestGap) {
  const truth = Float64Array.from(texts, (each) => each.truth);
  const groups = Float64Array.from(texts, ({ group }) => group);
  const scored = pairAccuracy({ truth, groups }, smallestGap);
  return (guesses) => ({
    pairs: scored(guesses).value,
    error: sum(guesses.map((guess, text) => Math.abs(guess - truth[text]))) / truth.length,
  });
}

/**
 * Lists the terms with the lowest and the highest weights, in rising order.
 * @param {Float64Array} weights
 * @param {string[]} names
 * @returns {[string, number][]}
 */
function heaviest(weights, names) {
  const sorted = weights.slice().sort();
  const low = sorted.at(HEAVIEST - 1) ?? 0;
  const high = sorted.at(-HEAVIEST) ?? 0;
  const ends = [...weights.keys()].filter((term) => weights[term] <= low || weights[term] >= high);
  ends.sort((one, other) => weights[one] - weights[other]);
  const down = ends.filter((term) => weights[term] < 0).slice(0, HEAVIEST);
  const up = ends.filter((term) => weights[term] > 0).slice(-HEAVIEST);
  return [...down, ...up].map((term) => [names[term], weights[term]]);
}
