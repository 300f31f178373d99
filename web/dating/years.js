// Blanks the years that a text names, as engine/corpus/years.py does.

/** @import { Tables } from "./rules.js" */

const BLANK = "____";
const DIGIT = /\p{Nd}/u;

/**
 * @param {string} text
 * @param {number[]} range A bare number counts as a year only within this range.
 * @param {Tables} tables
 */
export function blankYears(text, [first, last], { patterns, spellings }) {
  const letters = [...text];
  // Each letter takes one place here, so that a match's place is its place among the letters.
  const digits = letters.map((letter) => spellings.numerals.get(letter) ?? plain(letter)).join("");
  /** @param {RegExpExecArray} found */
  const isYear = ([number]) => [+number, -number].some((year) => first <= year && year <= last);
  const places = [
    ...digits.matchAll(patterns.date_hint),
    ...digits.matchAll(patterns.year_in_words),
    ...[...digits.matchAll(patterns.number)].filter(isYear),
  ];
  for (const found of places) letters.fill("\0", found.index, found.index + found[0].length);
  return letters.join("").replace(/\0+/g, BLANK);
}

/** @param {string} letter Gives any script's digit as 0 to 9, and a stand-in for a wide letter. */
function plain(letter) {
  if (DIGIT.test(letter)) {
    const code = letter.codePointAt(0) ?? 0;
    let zero = code; // Unicode lists each script's ten digits in a row
    while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  }
  if (letter.length === 1) return letter;
  return /[\p{L}\p{N}]/u.test(letter) ? "ª" : "¤";
}
