// One spelling for every text, as in engine/corpus/text.py.

import { replaced, untilSettled } from "./rules.js";

/** @import { Tables } from "./rules.js" */

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these as white space
const SPACE = /[\s\x1c-\x1f\x85]+/;

/** @param {string} text Gives what stands between its spaces. */
export const wordsOf = (text) => text.split(SPACE).filter(Boolean);

/**
 * Collapses white space, and writes Greek letters and accents as Unicode.
 * @param {string} text
 * @param {Tables} tables
 */
export function clean(text, tables) {
  return untilSettled(text, (each) => cleanedOnce(each, tables));
}

/** @type {(raw: string, tables: Tables) => string} */
function cleanedOnce(raw, tables) {
  const { patterns, spellings } = tables;
  let text = raw.replace(patterns.invisible, "").normalize("NFC");
  text = text.replace(/[^ -~]/gu, (sign) => spellings.characters.get(sign) ?? sign);
  text = wordsOf(text).join(" ");
  text = replaced(text, patterns.accented, (match) => accentedLetter(match, tables));
  text = replaced(text, patterns.command, (match) => namedLetter(match, tables));
  text = text.replace(patterns.braced_letter, "$1");
  return text.replace(patterns.maths, (maths) => maths.replace(patterns.space_after_greek, ""));
}

/** @type {(match: RegExpExecArray, tables: Tables) => string} */
function accentedLetter(match, { spellings }) {
  const { accent, braced, bare } = match.groups ?? {};
  if (!accent) return match[0];
  const written = braced ?? bare;
  const base = "\\ı".includes(written[0]) ? "i" : written;
  const letter = (base + spellings.accents.get(accent[0])).normalize("NFC");
  return letter.length === 1 ? letter : match[0];
}

/** @type {(match: RegExpExecArray, tables: Tables) => string} */
function namedLetter(match, { spellings }) {
  const { name, end } = match.groups ?? {};
  const letter = spellings.letters.get(name);
  if (letter) return end === " " ? `${letter} ` : letter;
  return spellings.inner_letters.get(name) ?? match[0];
}
