// The daters on n-grams, run on one text. tests/views/test_dating.py holds them equal to Python's.

import { dot, softmax } from "./arithmetic.js";
import { wordsOf } from "./cleaning.js";
import { ngramFinders } from "./ngrams.js";
import { compiled, holds } from "./rules.js";
import { opening } from "./sentences.js";
import { addAmounts, featuresOf, score } from "./tfidf.js";
import { unpacked } from "./weights.js";
import { blankYears } from "./years.js";

/** @import { Tables } from "./rules.js" */
/** @import { Features } from "./tfidf.js" */
/** @import { Fit, Model, Reading } from "./view.js" */

/** The model reads no more of a text than this, so that it keeps up with each key. */
export const MOST_CHARACTERS = 4000;
const FEWEST_WORDS = 8;
const FAMILIAR = 0.5; // the share of its words that the model knows of a text in its language

/**
 * Makes a function that reads a text.
 * @param {Model} model
 * @param {Uint8Array} bytes The model's file, decompressed.
 * @returns {(typed: string) => Reading}
 */
export function reader(model, bytes) {
  const rules = compiled(model.rules);
  const tables = unpacked(model.fits, bytes);
  const finders = ngramFinders(rules);
  const blocks = [...new Set(tables.flat().map((table) => table.block))];
  return (typed) => {
    const { text, isCut } = opening(typed.slice(0, MOST_CHARACTERS), model.sentences, rules);
    const words = wordsOf(model.years.length ? blankYears(text, model.years, rules) : text);
    const ngrams = Object.fromEntries(blocks.map((block) => [block, finders[block](words)]));
    const features = tables.map((own) => own.map((each) => featuresOf(each, ngrams[each.block])));
    /** @type {Reading["cut_at"]} */
    let cut_at = typed.length > MOST_CHARACTERS ? "characters" : null;
    if (isCut) cut_at = "sentences";
    return {
      words,
      ...blended(model, features, words.length),
      unseen: unseenShare(features[0][0].rows),
      cut_at,
      doubt: doubtAbout(words, features[0], rules),
    };
  };
}

/**
 * Blends the fits' guesses, and gives each word its amount. A dater's guess is its fits' mean.
 * @param {Model} model
 * @param {Features[][]} features Each fit has features for each of its blocks.
 * @param {number} wordCount
 */
function blended({ fits, shares, fading, ends }, features, wordCount) {
  const amounts = Array.from({ length: wordCount }, () => 0);
  /** @type {Map<string, number>} */
  const guesses = new Map();
  for (const [place, fit] of fits.entries()) {
    const scores = fit.intercepts.map((_, column) =>
      features[place].reduce((total, block) => total + score(block, column), 0),
    );
    const { guess, pulls } = readOut(fit, scores, fading);
    guesses.set(fit.dater, (guesses.get(fit.dater) ?? 0) + fit.share * guess);
    const inTheBlend = pulls.map((pull) => shares[fit.dater] * fit.share * pull);
    for (const block of features[place]) addAmounts(amounts, block, inTheBlend);
  }
  let guess = 0;
  for (const [dater, own] of guesses) guess += shares[dater] * within(own, ends);
  return { guess, amounts };
}

/**
 * Adds up each word's amounts in a reading. The signs around a word are left out of its name.
 * @param {Reading} reading
 */
export function amountsByWord({ words, amounts }) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [place, word] of words.entries()) {
    const bare = word.replace(/^[^\p{L}\p{N}\\]+|[^\p{L}\p{N}\p{M}]+$/gu, "");
    if (bare) totals.set(bare, (totals.get(bare) ?? 0) + amounts[place]);
  }
  return totals;
}

/**
 * Turns a fit's scores into its guess, and tells how far one unit of each score moves the guess.
 * @param {Fit} fit
 * @param {number[]} scores
 * @param {Model["fading"]} fading
 */
function readOut({ intercepts, step, waves, dates }, scores, fading) {
  if (!dates.length) return { guess: intercepts[0] + scores[0], pulls: [1] };

  const ofNoText = waves.map((wave) => dot(wave, intercepts));
  const ofTheWords = waves.map((wave) => step * dot(wave, scores));
  /** @param {number} strength Gives each date's probability with the words faded in so far. */
  const chancesAt = (strength) =>
    softmax(ofNoText.map((logit, bin) => logit + strength * ofTheWords[bin]));
  const pullOfEachDate = dates.map(() => 0); // integrated gradients, as in CurvesDater.hints
  for (const [strength, width] of fading) {
    const chances = chancesAt(strength);
    const mean = dot(chances, dates);
    for (let bin = 0; bin < dates.length; bin++) {
      pullOfEachDate[bin] += width * step * chances[bin] * (dates[bin] - mean);
    }
  }
  const pulls = scores.map((_, column) =>
    waves.reduce((total, wave, bin) => total + wave[column] * pullOfEachDate[bin], 0),
  );
  return { guess: dot(chancesAt(1), dates), pulls };
}

/** @param {Int32Array} rows Gives the share of these n-grams that have no row in their table. */
const unseenShare = (rows) => rows.filter((row) => row < 0).length / (rows.length || 1);

/**
 * Tells whether the model knows few of a text's words, or the text is too short.
 * Where a script puts no spaces between words, pairs of characters count as words.
 * @param {string[]} words
 * @param {Features[]} features
 * @param {Tables} rules
 * @returns {Reading["doubt"]}
 */
function doubtAbout(words, features, rules) {
  const wanted = holds(words.join(""), rules.patterns.unspaced) ? "characters" : "words";
  const { table, ngrams, rows } =
    features.find((each) => each.table.block === wanted) ?? features[0];
  const sizeOfAWord = table.block === "characters" ? 2 : 1;
  const ofWords = rows.filter((_, use) => ngrams.sizes[use] === sizeOfAWord);
  if (!ofWords.length || 1 - unseenShare(ofWords) < FAMILIAR) return "unknown";
  return ofWords.length < FEWEST_WORDS ? "short" : null;
}

/**
 * Presses a guess beyond a rating's ends against them, as `Scale.within` does.
 * @param {number} guess
 * @param {Model["ends"]} ends
 */
function within(guess, ends) {
  if (!ends) return guess;
  const inside = Math.min(Math.max(guess, ends.low + ends.margin), ends.high - ends.margin);
  return inside + ends.margin * Math.tanh((guess - inside) / (ends.high - ends.low));
}
