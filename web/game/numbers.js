// A run's values in words, as engine/scale.py writes them.

import { earlyYear } from "../figures/voice.js";

/** @import { Measure } from "./view.js" */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/**
 * @param {number} value
 * @param {Measure} measure
 */
export function number(value, { digits, is_date }) {
  const rounded = Number(Math.abs(value).toFixed(digits));
  const words = rounded.toLocaleString("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: Math.abs(value) >= (is_date ? 10_000 : 1000),
  });
  return value < 0 && rounded ? `−${words}` : words;
}

/** @type {(value: number, measure: Measure) => string} As in "3.2 years". */
export const amount = (value, measure) => `${number(value, measure)} ${measure.unit}`;

/**
 * Write a place on the scale. A date is its year, or in a run of a few years its month.
 * @param {number} value
 * @param {Measure} measure
 */
export function point(value, measure) {
  if (!measure.is_date) {
    return measure.values.includes(value) ? String(value) : number(value, measure);
  }
  const months = Math.round(asShown(value, measure) * 12);
  const year = Math.floor(months / 12);
  const words = earlyYear(year) ?? String(year);
  return measure.in_whole_years ? words : `${MONTHS[months - 12 * year]} ${words}`;
}

/**
 * Give the value that `point` shows. A guess is scored on this.
 * @param {number} value
 * @param {Measure} measure
 */
export function asShown(value, measure) {
  if (measure.in_whole_years) return Math.floor(value);
  if (measure.is_date) return Math.floor(value * 12 + 1e-6) / 12;
  return measure.values.includes(value) ? value : Number(value.toFixed(measure.digits));
}

/**
 * Write the distance between two shown values.
 * @param {number} miss
 * @param {Measure} measure
 */
export function distance(miss, measure) {
  if (!measure.is_date) return amount(miss, measure);
  return measure.in_whole_years ? count(miss, "year") : count(Math.round(miss * 12), "month");
}

/** @type {(many: number, noun: string) => string} */
export const count = (many, noun) => `${many} ${noun}${many === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {(number | boolean)[]} values */
export const sum = (values) => values.map(Number).reduce((total, value) => total + value, 0);

/** @param {(number | boolean)[]} values */
export const mean = (values) => sum(values) / values.length;
