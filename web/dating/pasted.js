// Takes off what comes with a text that is copied from a PDF, a feed or a web page, as
// engine/corpus/pasted.py does. Only Python also repairs doubled formulas.

import { repaired, withoutMarkup } from "./markup.js";
import { holds, replaced, untilSettled } from "./rules.js";

/** @import { Tables } from "./rules.js" */

const LONGEST_PLACEHOLDER = 79;

/**
 * Gives the text as its author wrote it, or nothing if it only says that there is no text.
 * @param {string} pasted
 * @param {Tables} tables
 */
export function bare(pasted, tables) {
  const { patterns } = tables;
  /** @type {((text: string) => string)[]} */
  const steps = [
    (text) => text.replace(patterns.codes, ""),
    (text) => repaired(text, tables),
    (text) => withoutMarkup(text, tables),
    (text) => text.replace(patterns.all_bold, "$1"),
    (text) => text.replace(patterns.feed, ""),
    (text) => text.replace(patterns.stamp, ""),
    (text) => text.replace(patterns.first_label, ""),
    (text) => text.replace(patterns.head, ""),
    (text) => text.replace(patterns.first_notice, "").replace(patterns.last_notice, ""),
    (text) => replaced(text, patterns.broken_word, (broken) => rejoined(broken, text, tables)),
  ];
  const text = untilSettled(pasted, (start) =>
    steps.reduce((before, step) => {
      const after = step(before);
      return after === before ? before : after.trim();
    }, start),
  );
  return text.length <= LONGEST_PLACEHOLDER && holds(text.trim(), patterns.placeholder) ? "" : text;
}

/**
 * Joins a word that was broken at the end of a line. A compound keeps its hyphen.
 * @param {RegExpExecArray} broken
 * @param {string} text
 * @param {Tables} tables
 */
function rejoined([whole, start, hyphen, end], text, { lists }) {
  if (hyphen === "\xad" || lists.endings.has(end)) return start + end;
  if (lists.suspended.has(end)) return whole;
  const isCompound =
    start.includes("-") ||
    [...start].length === 1 ||
    /\p{Uppercase}$/u.test(start) !== /^\p{Uppercase}/u.test(end) ||
    lists.compound_starts.has(start.toLowerCase()) ||
    lists.compound_ends.has(end) ||
    text.includes(`${start}-${end}`);
  return isCompound ? `${start}-${end}` : start + end;
}
