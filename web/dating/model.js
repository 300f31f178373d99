// The daters on n-grams, run on one text. tests/views/test_dating.py holds them equal to Python's.

import { dot, softmax } from "./arithmetic.js";
import { wordsOf } from "./cleaning.js";
import { eachNgram } from "./ngrams.js";
import { compiled, holds } from "./rules.js";
import { opening } from "./sentences.js";
import { unpacked } from "./weights.js";
import { blankYears } from "./years.js";

/** @import { Tables } from "./rules.js" */
/** @import { Fit, Model, Reading } from "./view.js" */
/** @import { Table } from "./weights.js" */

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
  return (typed) => {
    const { text, isCut } = opening(typed.slice(0, MOST_CHARACTERS), model.sentences, rules);
    const words = wordsOf(model.years.length ? blankYears(text, model.years, rules) : text);
    const amounts = words.map(() => 0);
    /** @type {Map<string, number>} Each dater's guess is the mean of its fits. */
    const guesses = new Map();
    for (const [place, fit] of model.fits.entries()) {
      const { guess, pulls, scores } = readBy(fit, tables[place], words, rules, model.fading);
      const share = model.shares[fit.dater] * fit.share;
      for (const [word, own] of scores.entries()) amounts[word] += share * dot(own, pulls);
      guesses.set(fit.dater, (guesses.get(fit.dater) ?? 0) + fit.share * guess);
    }
    let guess = 0;
    for (const [dater, own] of guesses) guess += model.shares[dater] * within(own, model.ends);
    /** @type {Reading["cut_at"]} */
    let cut_at = typed.length > MOST_CHARACTERS ? "characters" : null;
    if (isCut) cut_at = "sentences";
    return { words, amounts, guess, cut_at, doubt: doubtAbout(words, tables[0], rules) };
  };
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
 * Gives a fit's guess, each word's scores, and how far one unit of each score moves the guess.
 * @param {Fit} fit
 * @param {Table[]} tables
 * @param {string[]} words
 * @param {Tables} rules
 * @param {number[][]} fading
 */
function readBy(fit, tables, words, rules, fading) {
  const scores = words.map(() => fit.intercepts.map(() => 0));
  for (const table of tables) addScores(scores, table, words, rules);
  const totals = fit.intercepts.map((_, column) => scores.reduce((s, own) => s + own[column], 0));
  if (!fit.dates.length) return { guess: fit.intercepts[0] + totals[0], pulls: [1], scores };

  /** @param {number} strength Gives each date's probability with the words faded in so far. */
  const chancesAt = (strength) => {
    const sizes = totals.map((total, n) => fit.intercepts[n] + fit.step * strength * total);
    return softmax(fit.waves.map((wave) => dot(wave, sizes)));
  };
  const pulls = totals.map(() => 0); // integrated gradients, as in CurvesDater.hints
  for (const [strength, width] of fading) {
    const chances = chancesAt(strength);
    const mean = dot(chances, fit.dates);
    for (const [bin, wave] of fit.waves.entries()) {
      const pull = width * fit.step * chances[bin] * (fit.dates[bin] - mean);
      for (const [column, height] of wave.entries()) pulls[column] += pull * height;
    }
  }
  return { guess: dot(chancesAt(1), fit.dates), pulls, scores };
}

/**
 * Adds one block's TF-IDF times its weights. An n-gram's part is shared evenly among its units.
 * @param {number[][]} scores
 * @param {Table} table
 * @param {string[]} words
 * @param {Tables} rules
 */
function addScores(scores, table, words, rules) {
  /** @type {Map<number, number[][]>} For each known n-gram, the words of each of its uses. */
  const uses = new Map();
  eachNgram(table.block, words, rules, (key, owners, start, size) => {
    const row = table.find(key);
    if (row < 0) return;
    const isInOneWord = owners[start] === owners[start + size - 1];
    const use = owners.slice(start, isInOneWord ? start + 1 : start + size);
    const earlier = uses.get(row);
    if (earlier) earlier.push(use);
    else uses.set(row, [use]);
  });
  /** @type {(row: number, count: number) => number} */
  const tfidf = (row, count) => (1 + Math.log(count)) * table.idf(row);
  let squares = 0;
  for (const [row, each] of uses) squares += tfidf(row, each.length) ** 2;
  for (const [row, each] of uses) {
    const ofOneUse = tfidf(row, each.length) / Math.sqrt(squares) / each.length;
    for (let column = 0; column < scores[0].length; column++) {
      const score = ofOneUse * table.weight(row, column);
      for (const use of each) for (const word of use) scores[word][column] += score / use.length;
    }
  }
}

/**
 * Tells whether the model knows few of a text's words, or the text is too short.
 * Where a script puts no spaces between words, pairs of characters count as words.
 * @param {string[]} words
 * @param {Table[]} tables
 * @param {Tables} rules
 * @returns {Reading["doubt"]}
 */
function doubtAbout(words, tables, rules) {
  const wanted = holds(words.join(""), rules.patterns.unspaced) ? "characters" : "words";
  const table = tables.find(({ block }) => block === wanted) ?? tables[0];
  let all = 0;
  let known = 0;
  eachNgram(table.block, words, rules, (key, _owners, _start, size) => {
    if (size > (table.block === "characters" ? 2 : 1)) return;
    all++;
    if (table.find(key) >= 0) known++;
  });
  if (!known || known < FAMILIAR * all) return "unknown";
  return all < FEWEST_WORDS ? "short" : null;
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
