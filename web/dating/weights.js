// Unpacks a model's file, as engine/daters/ngram/portable.py wrote it.

/** @import { Block, Fit } from "./view.js" */
/**
 * @typedef {object} Table One block's n-grams.
 * @property {string} block
 * @property {(key: number) => number} find Gives an n-gram's row, or -1.
 * @property {(row: number) => number} idf
 * @property {(row: number, column: number) => number} weight
 */

const BYTES = { int8: 1, float16: 2, float32: 4 };

/**
 * Gives each fit's tables.
 * @param {Fit[]} fits
 * @param {Uint8Array} bytes The file, decompressed.
 * @returns {Table[][]}
 */
export function unpacked(fits, bytes) {
  let done = 0;
  /** @param {number} length */
  const next = (length) => {
    done += length;
    return bytes.subarray(done - length, done);
  };
  const tables = fits.map((fit) => fit.blocks.map((b) => table(b, fit.intercepts.length, next)));
  if (done !== bytes.length) throw new Error("The model's file is not the one of this page.");
  return tables;
}

/**
 * The file holds every row's first byte, then every row's second, and so on.
 * @param {Block} block
 * @param {number} columns
 * @param {(length: number) => Uint8Array} next
 * @returns {Table}
 */
function table({ name, ngrams, number }, columns, next) {
  /** @type {(planes: Uint8Array, row: number, size: number, column?: number) => number} */
  const bits = (planes, row, size, column = 0) => {
    let value = 0;
    for (let byte = 0; byte < size; byte++) {
      value |= planes[(column * size + byte) * ngrams + row] << (8 * byte);
    }
    return value;
  };
  const steps = next(4 * ngrams);
  const idf = next(2 * ngrams);
  const weights = next(BYTES[number] * columns * ngrams);
  const keys = new Uint32Array(ngrams);
  for (let row = 0; row < ngrams; row++) keys[row] = (row && keys[row - 1]) + bits(steps, row, 4);
  const decode = { int8, float16, float32 }[number];
  return {
    block: name,
    find: (key) => placeOf(key, keys),
    idf: (row) => float16(bits(idf, row, 2)),
    weight: (row, column) => decode(bits(weights, row, BYTES[number], column)),
  };
}

/** @type {(key: number, ascending: Uint32Array) => number} */
function placeOf(key, ascending) {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < key) low = middle + 1;
    else high = middle;
  }
  return ascending[low] === key ? low : -1;
}

/** @param {number} bits */
const int8 = (bits) => (bits > 127 ? bits - 256 : bits);

/** @param {number} bits */
const float32 = (bits) => new Float32Array(Int32Array.of(bits).buffer)[0];

/** @param {number} bits */
function float16(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const size = exponent ? ((1 + fraction) * (1 << exponent)) / 2 ** 15 : fraction / 2 ** 14;
  return bits >> 15 ? -size : size;
}
