// Turns texts into TF-IDF, as scikit-learn's TfidfVectorizer does with sublinear_tf.

/** @typedef {"words" | "pairs" | "characters"} Kind */
/** @typedef {{terms: Int32Array, counts: Int32Array}} Counted A text's terms, by their numbers. */
/** @typedef {{terms: Int32Array, values: Float64Array}} Row */

const WORD = /[\p{L}\p{N}_]{2,}/gu;
const [SHORTEST_PIECE, LONGEST_PIECE] = [2, 5];

/**
 * Makes a counter for one kind of term. It numbers the terms as it meets them.
 * @param {Kind} kind
 */
export function counter(kind) {
  /** @type {string[]} */
  const names = [];
  const numberOf = remembered((/** @type {string} */ name) => names.push(name) - 1);
  const piecesOf = remembered((/** @type {string} */ word) => pieces(word).map(numberOf));

  /** @param {string} text */
  function termsOf(text) {
    if (kind === "characters") return (text.match(/\S+/g) ?? []).flatMap(piecesOf);
    const words = text.match(WORD) ?? [];
    const pairs = kind === "pairs" ? words.slice(1).map((word, n) => `${words[n]} ${word}`) : [];
    return [...words, ...pairs].map(numberOf);
  }

  const count = remembered((/** @type {string} */ text) => tally(termsOf(text.toLowerCase())));
  return { names, count };
}

/**
 * Gives each term's inverse document frequency. A term that no training text has gets 0.
 * @param {Counted[]} training
 * @param {number} width The number of terms.
 */
export function inverseFrequencies(training, width) {
  const texts = new Float64Array(width);
  for (const { terms } of training) for (const term of terms) texts[term]++;
  return texts.map((count) => count && Math.log((1 + training.length) / (1 + count)) + 1);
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
  for (let size = SHORTEST_PIECE; size <= LONGEST_PIECE; size++) {
    for (let end = size; end <= letters.length; end++) {
      found.push(letters.slice(end - size, end).join(""));
    }
  }
  return found;
}

/** @type {(found: number[]) => Counted} */
function tally(found) {
  const sorted = Int32Array.from(found).sort();
  const terms = [];
  const counts = [];
  for (let n = 0; n < sorted.length; n++) {
    if (n && sorted[n] === sorted[n - 1]) counts[counts.length - 1]++;
    else {
      terms.push(sorted[n]);
      counts.push(1);
    }
  }
  return { terms: Int32Array.from(terms), counts: Int32Array.from(counts) };
}

/**
 * Makes a function compute its result once for each argument.
 * @template {string} Key
 * @template Result
 * @param {(key: Key) => Result} compute
 * @returns {(key: Key) => Result}
 */
export function remembered(compute) {
  /** @type {Map<Key, Result>} */
  const results = new Map();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}
