// The engine's patterns and lists of words, made ready for use. See engine/views/rules.py.

/** @import { Rules } from "./view.js" */
/** @typedef {ReturnType<typeof compiled>} Tables */

/**
 * Every pattern is global: use it with `replace`, `match`, `matchAll` or `search`, never `test`.
 * @param {Rules} rules
 */
export function compiled({ patterns, lists, spellings }) {
  return {
    patterns: eachValue(patterns, (source) => new RegExp(source, "gu")),
    lists: eachValue(lists, (words) => new Set(words)),
    spellings: eachValue(spellings, (table) => new Map(Object.entries(table))),
  };
}

/** @type {(text: string, pattern: RegExp) => boolean} */
export const holds = (text, pattern) => text.search(pattern) >= 0;

/**
 * Replaces each match by what a function makes of it, as Python's `re.sub` does.
 * @param {string} text
 * @param {RegExp} pattern
 * @param {(match: RegExpExecArray) => string} replacement
 */
export function replaced(text, pattern, replacement) {
  let result = "";
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    result += text.slice(done, match.index) + replacement(match);
    done = match.index + match[0].length;
  }
  return result + text.slice(done);
}

/**
 * Repeats a step until it changes nothing, as one pass can uncover work for the next.
 * @param {string} text
 * @param {(text: string) => string} step
 * @returns {string}
 */
export function untilSettled(text, step) {
  let before = text;
  for (let after = step(before); after !== before; after = step(before)) before = after;
  return before;
}

/**
 * @template Before, After
 * @param {Record<string, Before>} record
 * @param {(value: Before) => After} change
 */
function eachValue(record, change) {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}
