// Unpacks a model's file, as engine/daters/ngram/portable.py wrote it.

/** @import { Block, Fit } from "./view.js" */
/**
 * @typedef {object} Table A table has a row for each n-gram that a fit knows in one block.
 * @property {string} block
 * @property {(key: number) => number} find It gives an n-gram's row, or -1.
 * @property {Float32Array} idf
 * @property {Float32Array[]} weights There is a column of weights for each score of the fit.
 * @property {Uint16Array} counts This is room to count a text's n-grams in. It is left all zero.
 */

const BYTES = { int8: 1, float16: 2, float32: 4 };
const FOUR_BYTES = new DataView(new ArrayBuffer(4));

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
  const tables = fits.map((fit) => fit.blocks.map((block) => table(block, fit, next)));
  if (done !== bytes.length) throw new Error("The model's file is not the one of this page.");
  return tables;
}

/**
 * Reads one block: the steps between its keys, its idf, and then each column of its weights.
 * @param {Block} block
 * @param {Fit} fit
 * @param {(length: number) => Uint8Array} next It gives the file's next bytes.
 * @returns {Table}
 */
function table({ name, ngrams, number }, fit, next) {
  /** @param {number} size The file has every row's first byte, then every row's second, and so on. */
  function nextColumn(size) {
    const column = new Uint32Array(ngrams);
    for (let byte = 0; byte < size; byte++) {
      const bytes = next(ngrams);
      for (let row = 0; row < ngrams; row++) column[row] |= bytes[row] << (8 * byte);
    }
    return column;
  }
  /** @param {Block["number"]} type */
  function nextNumbers(type) {
    const decode = { int8, float16, float32 }[type];
    const bits = nextColumn(BYTES[type]);
    return new Float32Array(ngrams).map((_, row) => decode(bits[row]));
  }
  const keys = nextColumn(4);
  for (let row = 1; row < ngrams; row++) keys[row] += keys[row - 1];
  const idf = nextNumbers("float16");
  const weights = fit.intercepts.map(() => nextNumbers(number));
  return { block: name, find: finder(keys), idf, weights, counts: new Uint16Array(ngrams) };
}

/**
 * Makes the function that finds a key's row. Keys are hashes, and so they are spread evenly: only
 * a few rows share the upper half of a key, and the search starts at the first of those.
 * @param {Uint32Array} keys They ascend.
 */
function finder(keys) {
  const firstRows = new Uint32Array(2 ** 16).fill(keys.length);
  for (let row = keys.length - 1; row >= 0; row--) firstRows[keys[row] >>> 16] = row;
  /** @param {number} key */
  return (key) => {
    for (let row = firstRows[key >>> 16]; row < keys.length && keys[row] <= key; row++) {
      if (keys[row] === key) return row;
    }
    return -1;
  };
}

/** @param {number} bits */
const int8 = (bits) => (bits > 127 ? bits - 256 : bits);

/** @param {number} bits */
function float32(bits) {
  FOUR_BYTES.setUint32(0, bits);
  return FOUR_BYTES.getFloat32(0);
}

/** @param {number} bits */
function float16(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const size = exponent ? ((1 + fraction) * (1 << exponent)) / 2 ** 15 : fraction / 2 ** 14;
  return bits >> 15 ? -size : size;
}
