// Turns a search into the terms that are counted, as engine/explain/terms.py does.

import { holds } from "../dating/rules.js";

/** @import { Tables } from "../dating/rules.js" */

/**
 * Lists the terms in a cleaned search, each with the spellings under which it may be counted.
 * @param {string} query
 * @param {Tables} tables
 */
export function spellings(query, tables) {
  const found = tokens(query, tables).filter((token) => !tables.lists.ties.has(token));
  const commands = found.filter((token) => token[0] === "\\");
  if (commands.length) return commands.map((command) => [command]);
  const parts = found.some(isAlphanumeric) ? found.filter(isAlphanumeric) : found;
  if (parts.length < 2) return [parts];
  return parts.slice(1).map((second, n) => [`${parts[n]} ${second}`, `${parts[n]}-${second}`]);
}

/**
 * Tells whether a text that held this search for one term, as it is typed, would be counted for it.
 * @param {string} query
 * @param {Tables} tables
 */
export function isCountable(query, tables) {
  const [[term = "", tied]] = spellings(query, tables);
  if (holds(query, tables.patterns.unspaced)) return false;
  if (!tied) return isWordOrLetter(term) || /^(?:\$|\\.)/.test(term);
  const found = tokens(query, tables);
  const between = found.slice(
    found.findIndex(isAlphanumeric),
    found.findLastIndex(isAlphanumeric) + 1,
  );
  if (between.length === 2) return between.every(isWordOrLetter);
  const [first, tie, second] = between;
  if (between.length > 3 || !tables.lists.ties.has(tie)) return false;
  return tie === "/" ? isWord(first) && isWord(second) : isWord(first) || isWord(second);
}

/** @type {(text: string, tables: Tables) => string[]} */
function tokens(text, { patterns }) {
  const plain = text
    .replace(patterns.starred, "$1*")
    .replace(patterns.letter_in_maths, "$1")
    .replace(patterns.alphabet, "$1{$2$3}");
  const found = plain.match(patterns.token) ?? [];
  return found.map((token) => (token[0] === "\\" ? token : token.toLowerCase()));
}

/** @param {string} token */
const isAlphanumeric = (token) => /^[\p{L}\p{N}]/u.test(token);

/** @param {string} token */
const isWordOrLetter = (token) => /^\p{L}|^\p{Nd}.*\p{L}$/u.test(token);

/** @param {string} token */
const isWord = (token) => isWordOrLetter(token) && !/^[a-z]$/.test(token);
