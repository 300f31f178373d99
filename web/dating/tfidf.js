// A text's TF-IDF in one block of n-grams, and what follows from it: scores, and words' amounts.

/** @import { Ngrams } from "./ngrams.js" */
/** @import { Table } from "./weights.js" */
/**
 * @typedef {object} Features These are a text's n-grams, looked up in one table.
 * @property {Table} table
 * @property {Ngrams} ngrams
 * @property {Int32Array} rows Each n-gram has this row of the table, or -1.
 * @property {Float64Array} values An n-gram's TF-IDF is shared evenly among its uses in the text.
 */

/**
 * Computes (1 + log count) × idf and scales it to length 1, as `Vocabulary.features` does.
 * @param {Table} table
 * @param {Ngrams} ngrams
 * @returns {Features}
 */
export function featuresOf(table, ngrams) {
  const { counts } = table;
  const rows = new Int32Array(ngrams.keys.length);
  for (let use = 0; use < rows.length; use++) {
    rows[use] = table.find(ngrams.keys[use]);
    if (rows[use] >= 0) counts[rows[use]]++;
  }
  const values = new Float64Array(rows.length);
  let squares = 0;
  for (let use = 0; use < rows.length; use++) {
    if (rows[use] < 0) continue;
    const count = counts[rows[use]];
    const tfidf = (1 + Math.log(count)) * table.idf[rows[use]];
    values[use] = tfidf / count;
    squares += tfidf ** 2 / count;
  }
  const length = Math.sqrt(squares) || 1;
  for (let use = 0; use < rows.length; use++) {
    values[use] /= length;
    if (rows[use] >= 0) counts[rows[use]] = 0;
  }
  return { table, ngrams, rows, values };
}

/**
 * Multiplies the features by one column of the weights.
 * @param {Features} features
 * @param {number} column
 */
export function score({ table, rows, values }, column) {
  const weights = table.weights[column];
  let total = 0;
  for (let use = 0; use < rows.length; use++) {
    if (rows[use] >= 0) total += values[use] * weights[rows[use]];
  }
  return total;
}

/**
 * Adds each n-gram's part of the guess to the amounts of its words, evenly over its units.
 * @param {number[]} amounts
 * @param {Features} features
 * @param {number[]} pulls One unit of each score moves the guess this far.
 */
export function addAmounts(amounts, { table, ngrams, rows, values }, pulls) {
  const { starts, sizes, owners } = ngrams;
  for (let use = 0; use < rows.length; use++) {
    if (rows[use] < 0) continue;
    let weight = 0;
    for (let column = 0; column < pulls.length; column++) {
      weight += pulls[column] * table.weights[column][rows[use]];
    }
    const ofOneUnit = (values[use] * weight) / sizes[use];
    for (let unit = 0; unit < sizes[use]; unit++) amounts[owners[starts[use] + unit]] += ofOneUnit;
  }
}
