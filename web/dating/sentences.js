// Cuts a text to its first sentences, as engine/corpus/sentences.py does.

import { clean } from "./cleaning.js";
import { bare } from "./pasted.js";
import { holds, untilSettled } from "./rules.js";

/** @import { Tables } from "./rules.js" */

/**
 * Gives a text's first sentences, cleaned, and whether more would have followed.
 * @param {string} typed
 * @param {number} sentences With 0, the whole text is kept.
 * @param {Tables} tables
 */
export function opening(typed, sentences, tables) {
  const text = untilSettled(typed, (each) => clean(bare(each, tables), tables));
  const end = sentences ? endOfSentence(text, sentences, tables) : text.length;
  return { text: text.slice(0, end), isCut: end < text.length };
}

/** @type {(text: string, number: number, tables: Tables) => number} */
function endOfSentence(text, number, tables) {
  const { patterns } = tables;
  /** @param {string} maths A stop at a formula's very end may end the sentence. */
  const hidden = (maths) =>
    "$".repeat(maths.length - 1) + (holds(maths, patterns.formula_stop) ? "." : "$");
  const masked = text
    .replace(patterns.maths, hidden)
    .replace(patterns.brackets, (inside) => inside.replace(patterns.inner_stop, "_"));
  /** @param {RegExpExecArray} stop */
  const isEnd = (stop) => {
    const following = stop.groups?.next;
    if (!following) return true; // a Chinese or Japanese stop is never in doubt
    const before = text.slice(Math.max(0, stop.index - 40), stop.index);
    return canBegin(following) && (stop[0][0] !== "." || canEnd(before, following, tables));
  };
  let ended = 0;
  for (const stop of masked.matchAll(patterns.stop)) {
    if (isEnd(stop)) ended++;
    if (ended === number) return stop.index + stop[0].length;
  }
  return text.length;
}

/** @param {string} following */
function canBegin(following) {
  const word = following.replace(/^[(["'`]+/, "");
  const isPlainLowerCase = /^[a-z]/.test(word) && !/[\p{Uppercase}\p{Lt}]/u.test(word);
  return /^[^,;:.]/.test(word) && !isPlainLowerCase;
}

/** @type {(before: string, following: string, tables: Tables) => boolean} */
function canEnd(before, following, { patterns, lists }) {
  const word = (before.match(patterns.last_word) ?? []).join("");
  if (lists.never_last.has(word.toLowerCase()) && word !== word.toUpperCase()) return false;
  const [number] = before.matchAll(patterns.list_number);
  if (number) return lists.seldom_last.has((number.groups?.after ?? "").toLowerCase());
  const isJournal = lists.journal_words.has(word);
  if (!(isJournal || lists.seldom_last.has(word.toLowerCase()) || holds(word, patterns.initials))) {
    return true;
  }
  const next = following.replace(/[,:]+$/, "");
  return lists.first_words.has(next) && !(next === "A" && isJournal);
}
