// Finds a text's n-grams and their 32-bit keys, as engine/daters/ngram/counting.py does.

import { remembered } from "../remembered.js";

/** @import { Tables } from "./rules.js" */
/**
 * @typedef {object} Ngrams An n-gram is a run of units, which are tokens or letters.
 * @property {Uint32Array} keys
 * @property {Uint32Array} starts Each n-gram begins at this unit.
 * @property {Uint8Array} sizes Each n-gram has this many units.
 * @property {number[]} owners Each unit belongs to this word.
 */

const MIX_HIGH = 0x9e3779b9;
const MIX_LOW = 0x7f4a7c15;
const UTF8 = new TextEncoder();
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * Makes, for each block, the function that finds its n-grams in a text's words.
 * @param {Tables} tables
 * @returns {Record<string, (words: string[]) => Ngrams>}
 */
export function ngramFinders({ patterns }) {
  /** @type {(word: string, token: RegExp) => number[]} */
  const tokens = (word, token) => (word.match(token) ?? []).map(crc32);
  // A key changes only one word of a text, so each word's units are remembered.
  /** @type {(word: string) => number[]} */
  const plainTokens = remembered((word) => tokens(word.toLowerCase(), patterns.word));
  /** @type {(word: string) => number[]} */
  const styleTokens = remembered((word) => tokens(word, patterns.style_token));
  /** @type {(word: string) => number[]} */
  const lettersOf = remembered((word) =>
    [...` ${word.toLowerCase()} `].map((letter) => letter.codePointAt(0) ?? 0),
  );
  return {
    words: (words) => runsOf(words.map(plainTokens), [1, 2], { withinWords: false }),
    style: (words) => runsOf(words.map(styleTokens), [1, 3], { withinWords: false }),
    characters: (words) => runsOf(words.map(lettersOf), [2, 5], { withinWords: true }),
  };
}

/**
 * Hashes each run of units. The hash has 64 bits, held in two halves, and its low half is the key.
 * @param {number[][]} unitsOfWords
 * @param {[number, number]} lengths
 * @param {{withinWords: boolean}} options
 * @returns {Ngrams}
 */
function runsOf(unitsOfWords, [shortest, longest], { withinWords }) {
  const units = [];
  const owners = [];
  for (let word = 0; word < unitsOfWords.length; word++) {
    for (const unit of unitsOfWords[word]) {
      units.push(unit);
      owners.push(word);
    }
  }
  const most = units.length * (longest - shortest + 1);
  const keys = new Uint32Array(most);
  const starts = new Uint32Array(most);
  const sizes = new Uint8Array(most);
  let count = 0;
  for (let start = 0; start < units.length; start++) {
    let high = 0;
    let low = 1;
    for (let size = 1; size <= longest && start + size <= units.length; size++) {
      const last = start + size - 1;
      if (withinWords && owners[last] !== owners[start]) break;
      const total = low + units[last];
      const carry = total > 0xffffffff ? 1 : 0;
      low = total >>> 0;
      const crossed = Math.imul(high + carry, MIX_LOW) + Math.imul(low, MIX_HIGH);
      high = (highHalf(low, MIX_LOW) + crossed) >>> 0;
      low = (Math.imul(low, MIX_LOW) ^ high) >>> 0;
      if (size < shortest) continue;
      keys[count] = low;
      starts[count] = start;
      sizes[count] = size;
      count++;
    }
  }
  return { keys: keys.subarray(0, count), starts, sizes, owners };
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
