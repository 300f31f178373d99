// Finds a text's n-grams and their 32-bit keys, as engine/daters/ngram/counting.py does.

/** @import { Tables } from "./rules.js" */
/** @typedef {(key: number, owners: number[], start: number, size: number) => void} Visit
 *   The n-gram has `size` units from `start` on, and `owners` gives each unit's word. */

const MIX_HIGH = 0x9e3779b9;
const MIX_LOW = 0x7f4a7c15;
const UTF8 = new TextEncoder();
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * Visits every n-gram that a block counts in a text.
 * @param {string} block
 * @param {string[]} words
 * @param {Tables} tables
 * @param {Visit} visit
 */
export function eachNgram(block, words, { patterns }, visit) {
  const inLowerCase = words.map((word) => word.toLowerCase());
  if (block === "words") eachRunOfTokens(inLowerCase, patterns.word, 2, visit);
  else if (block === "style") eachRunOfTokens(words, patterns.style_token, 3, visit);
  else {
    for (const [place, word] of inLowerCase.entries()) {
      const letters = [...` ${word} `].map((letter) => letter.codePointAt(0) ?? 0);
      eachRun(letters, Array(letters.length).fill(place), [2, 5], visit);
    }
  }
}

/** @type {(words: string[], token: RegExp, longest: number, visit: Visit) => void} */
function eachRunOfTokens(words, token, longest, visit) {
  const tokens = words.map((word) => word.match(token) ?? []);
  const owners = tokens.flatMap((each, place) => each.map(() => place));
  eachRun(tokens.flat().map(crc32), owners, [1, longest], visit);
}

/**
 * Hashes each run of units. The hash has 64 bits, held in two halves, and its low half is the key.
 * @param {number[]} units
 * @param {number[]} owners
 * @param {[number, number]} sizes
 * @param {Visit} visit
 */
function eachRun(units, owners, [shortest, longest], visit) {
  for (let start = 0; start < units.length; start++) {
    let high = 0;
    let low = 1;
    for (let size = 1; size <= longest && start + size <= units.length; size++) {
      const total = low + units[start + size - 1];
      const carry = total > 0xffffffff ? 1 : 0;
      low = total >>> 0;
      const crossed = Math.imul(high + carry, MIX_LOW) + Math.imul(low, MIX_HIGH);
      high = (highHalf(low, MIX_LOW) + crossed) >>> 0;
      low = (Math.imul(low, MIX_LOW) ^ high) >>> 0;
      if (size >= shortest) visit(low, owners, start, size);
    }
  }
}

/** @type {(one: number, other: number) => number} Gives the upper 32 bits of a 64-bit product. */
function highHalf(one, other) {
  const middle = (one >>> 16) * other + Math.floor(((one & 0xffff) * other) / 0x10000);
  return Math.floor(middle / 0x10000);
}

/** @param {string} token */
function crc32(token) {
  let crc = 0xffffffff;
  for (const byte of UTF8.encode(token)) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}
