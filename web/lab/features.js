// Turns texts into TF-IDF, as scikit-learn's TfidfVectorizer does with sublinear_tf.

import { remembered } from "../remembered.js";

/** @typedef {"words" | "pairs" | "characters"} Kind */
/** @typedef {{terms: Int32Array, counts: Int32Array}} Counted A term is known by its number. */
/** @typedef {{terms: Int32Array, values: Float64Array}} Row */

const WORD = /[\p{L}\p{N}_]{2,}/gu;
const LONGEST_PIECE = 5; // characters. The shortest has two

/**
 * Makes a counter for one kind of term. It numbers the terms as it meets them.
 * @param {Kind} kind
 */
export function counter(kind) {
  /** @type {string[]} */
  const names = [];
  const numberOf = remembered((/** @type {string} */ name) => names.push(name) - 1);
  const piecesOf = remembered((/** @type {string} */ word) => pieces(word).map(numberOf));

  /** @type {number[]} This holds each term's count in the text at hand, and else zeros. */
  const tally = [];

  /** @param {string} text Gives its terms' numbers, in several lists. */
  function termsOf(text) {
    if (kind === "characters") return (text.match(/\S+/g) ?? []).map(piecesOf);
    const words = text.match(WORD) ?? [];
    const pairs = kind === "pairs" ? words.slice(1).map((word, n) => `${words[n]} ${word}`) : [];
    return [words.map(numberOf), pairs.map(numberOf)];
  }

  /** @type {(text: string) => Counted} */
  function count(text) {
    const lists = termsOf(text.toLowerCase());
    while (tally.length < names.length) tally.push(0);
    const found = [];
    for (const list of lists) {
      for (const term of list) {
        if (tally[term] === 0) found.push(term);
        tally[term]++;
      }
    }
    const terms = new Int32Array(found);
    const counts = terms.map((term) => tally[term]);
    for (const term of found) tally[term] = 0;
    return { terms, counts };
  }

  return { names, count: remembered(count) };
}

/**
 * Gives each term's inverse document frequency. A term that no training text has gets 0.
 * @param {Counted[]} training
 * @param {number} width The number of terms.
 */
export function inverseFrequencies(training, width) {
  const texts = new Float64Array(width);
  for (const { terms } of training) for (const term of terms) texts[term]++;
  return texts.map((count) => (count ? Math.log((1 + training.length) / (1 + count)) + 1 : 0));
}

/** @param {number} count A term's second use in a text says less than its first. */
export const termFrequency = (count) => 1 + Math.log(count);

/**
 * Gives a text's TF × IDF, scaled to length 1, and the length that it was divided by.
 * @param {Counted} counted
 * @param {Float64Array} idf
 * @returns {Row & {length: number}}
 */
export function tfidf({ terms, counts }, idf) {
  const values = new Float64Array(terms.length);
  let squares = 0;
  for (let n = 0; n < terms.length; n++) {
    values[n] = termFrequency(counts[n]) * idf[terms[n]];
    squares += values[n] ** 2;
  }
  const length = Math.sqrt(squares) || 1;
  for (let n = 0; n < values.length; n++) values[n] /= length;
  return { terms, values, length };
}

/** @param {string} word Gives its runs of characters, with the spaces around it. */
function pieces(word) {
  const letters = [...` ${word} `];
  const found = [];
  for (let start = 0; start < letters.length; start++) {
    let piece = letters[start];
    for (let end = start + 1; end < Math.min(start + LONGEST_PIECE, letters.length); end++) {
      piece += letters[end];
      found.push(piece);
    }
  }
  return found;
}
