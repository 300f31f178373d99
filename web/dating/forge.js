// The rules of Forge it, and the link that carries a text or a forgery.

import { changedWords } from "./edits.js";
import { amountsByWord, MOST_CHARACTERS } from "./model.js";

/** @import { Box, Example, Forge, Reading } from "./view.js" */
/** @typedef {{text: string, original: Example | null}} Sheet A sheet is what the box holds.
 * It has an `original` while a text is being forged. */

const SUSPECTS = 8; // only so many new words are tried alone, so that the box keeps up

/**
 * Counts the changed words, and tells whether they reach the goal. Only what the model reads
 * counts, so a sentence that is pushed out of its sight counts as deleted.
 * @param {Forge} forge
 * @param {Example} original
 * @param {Reading} reading
 */
export function judged({ goal }, original, reading) {
  const count = changedWords(original.reading.words, reading.words);
  return { count, isForged: reading.words.length > 0 && reading.guess >= goal };
}

/**
 * Finds a new word that, put before the original, takes it over half the way to the goal.
 * Such a word, like "2024" or "ChatGPT", wins at once, and so it sets no record.
 * @param {Forge} forge
 * @param {Example} original
 * @param {Reading} reading
 * @param {(text: string) => Reading} read
 */
export function giveawayIn({ goal }, original, reading, read) {
  const oldWords = amountsByWord(original.reading);
  const halfway = (original.reading.guess + goal) / 2;
  return [...amountsByWord(reading)]
    .filter(([word]) => !oldWords.has(word))
    .sort((one, other) => other[1] - one[1])
    .slice(0, SUSPECTS)
    .map(([word]) => word)
    .find((word) => read(`${word} ${original.text}`).guess > halfway);
}

/**
 * Writes a sheet as an address's fragment, which a browser sends to no server.
 * @param {Sheet} sheet
 */
export function asFragment({ text, original }) {
  const fields = new URLSearchParams(original ? { forge: original.name } : {});
  if (text !== original?.text) fields.set("text", text.slice(0, MOST_CHARACTERS));
  return `#${fields}`;
}

/**
 * Reads a fragment. A forgery of a text that the page no longer has opens as a plain text.
 * @param {string} fragment
 * @param {Pick<Box, "forge" | "examples">} view
 * @returns {Sheet}
 */
export function fromFragment(fragment, { forge, examples }) {
  const fields = new URLSearchParams(fragment.slice(1));
  const key = fields.get("forge");
  const text = fields.get("text");
  const originals = key === null ? [] : (forge?.originals ?? []);
  const named = originals.find((each) => each.name === key);
  const original = named ?? (text === null ? originals[0] : null) ?? null;
  return { text: text ?? (original ?? examples[0])?.text ?? "", original };
}
