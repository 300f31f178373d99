// A figure's words and numbers, in the run's notation.

/** @import { Figure } from "./view.js" */
/** @typedef {ReturnType<typeof voiceOf>} Voice */

/** @param {Pick<Figure, "words" | "notation">} figure */
export function voiceOf({ words, notation }) {
  const { digits, is_date: isDate } = notation;
  const parts = 10 ** digits;

  /**
   * @param {number} value
   * @param {number} decimals
   */
  function number(value, decimals = digits) {
    const [whole, rest] = Math.abs(value).toFixed(decimals).split(".");
    const isLong = whole.length > (isDate ? 4 : 3);
    const grouped = isLong ? whole.replace(/\B(?=(\d{3})+$)/g, notation.thousands) : whole;
    const sign = value < 0 && Number(value.toFixed(decimals)) ? "−" : "";
    return sign + grouped + (rest ? notation.point + rest : "");
  }

  /**
   * Writes a number with no zeros at the end of its decimals.
   * @param {number} value
   */
  function short(value, decimals = digits) {
    const needed = String(Number(value.toFixed(decimals))).split(".")[1]?.length ?? 0;
    return number(value, needed);
  }

  /**
   * Rounds a value as it is shown. A date late in 1890 is still 1890.
   * @param {number} value
   */
  function settled(value) {
    return (isDate ? Math.floor(value * parts + 1e-6) : Math.round(value * parts)) / parts;
  }

  /** @param {number} value A place on the scale, such as a guess. */
  function place(value) {
    if (!isDate) return number(value);
    return earlyYear(Math.floor(value)) ?? short(settled(value));
  }

  return {
    number,
    short,
    settled,
    place,
    /** @param {number} value */
    guess: (value) => place(notation.whole_years ? Math.floor(value) : value),
    /** @param {number} value A gap or an error. */
    amount: (value) => number(value, notation.amount_digits),
    /** @param {number} value */
    tick: (value) => (isDate ? place(value) : short(value, digits + 2)),
    /** @param {number} value */
    signed: (value, decimals = digits) =>
      (Number(value.toFixed(decimals)) > 0 ? "+" : "") + number(value, decimals),
    /** @param {number} share */
    percent: (share, decimals = 0) => `${number(100 * share, decimals)}%`,
    /**
     * @param {string} name
     * @param {Record<string, string | number>} values
     */
    say: (name, values = {}) => filledIn(words[name], values),
  };
}

/**
 * Write a year that needs its era named, such as "44 BC" or "AD 79". A later year gives null.
 * @param {number} year
 */
export function earlyYear(year) {
  if (year < 1) return `${1 - year} BC`;
  return year < 100 ? `AD ${year}` : null;
}

/**
 * Fill the slots of a sentence, such as {name}. A slot without a value stays as it is.
 * @param {string} words
 * @param {Record<string, string | number>} values
 */
export function filledIn(words, values) {
  return words.replace(/\{(\w+)\}/g, (slot, key) => String(values[key] ?? slot));
}
