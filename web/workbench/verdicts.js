// Scores, leads and verdicts in words.

import { apportioned, areSame } from "./shares.js";

/** @import { Comparison, Judging } from "./judging.js" */
/** @import { Model, Trial, Workbench } from "./view.js" */
/** @typedef {{tone: "even" | "real" | "turned", claim: string, detail: string}} Verdict */

/** @type {(value: number, digits: number) => string} */
export function written(value, digits) {
  if (Number.isNaN(value)) return "n/a";
  const rounded = Number(value.toFixed(digits)) || 0;
  const form = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return rounded.toLocaleString("en", form).replace("-", "−");
}

/** @type {(score: number, trial: Trial) => string} */
export const scoreInWords = (score, { is_percent, digits }) =>
  is_percent ? `${written(100 * score, digits)}%` : written(score, digits);

/**
 * Tell whether the search goes for the top score. For accuracy that would fit noise, so its weights
 * are never called the best.
 * @param {Trial} trial
 */
export const seeksTheTop = (trial) => trial.scored_as !== "accuracy";

/**
 * Write a lead, with more digits if it would round to zero: a verdict can hang on its sign.
 * @type {(lead: number, trial: Trial) => string}
 */
function leadInWords(lead, { is_percent, digits }) {
  const value = is_percent ? 100 * lead : lead;
  const enough = [digits, digits + 1, digits + 2].find((each) => Number(value.toFixed(each)));
  return written(value, enough ?? digits);
}

/**
 * Write a blend, as in "30% Encoder + 70% TF-IDF".
 * @type {(shares: number[], models: Model[]) => string}
 */
export const mixInWords = (shares, models) =>
  apportioned(shares, 100)
    .flatMap((part, model) => (part ? [`${part}% ${models[model].label}`] : []))
    .join(" + ");

/**
 * Say how one blend was judged, with its score and the interval.
 * @param {Judging} judging
 * @param {number[]} shares
 */
export function judgedInWords({ trial, test, hasFolds, result }, shares) {
  const { judged, isSearch } = result(shares);
  const { value, low, high } = test.interval(judged);
  let how = "On test";
  if (hasFolds)
    how = isSearch || trial.scored_as === "accuracy" ? "Cross-validated" : "On all rows";
  if (hasFolds && trial.scored_as === "accuracy" && !result(shares).isUnseen) {
    how = "With a cross-validated threshold";
  }
  const range = Number.isFinite(high)
    ? `95% interval ${scoreInWords(low, trial)} to ${scoreInWords(high, trial)}`
    : "too few groups for an interval";
  return { how, score: scoreInWords(value, trial), range };
}

/**
 * @param {Pick<Workbench, "models" | "sides" | "fitted_on">} view
 * @param {Judging} judging
 * @param {number[][]} blends
 * @returns {Verdict}
 */
export function verdict({ models, sides, fitted_on }, judging, blends) {
  if (areSame(blends[0], blends[1])) {
    const detail = "Move a slider to compare them.";
    return { tone: "even", claim: "A and B are the same blend.", detail };
  }
  const results = blends.map(judging.result);
  const first = judging.tune.sign * (results[1].fitted - results[0].fitted) > 0 ? 1 : 0;
  const ahead = results[first];
  const behind = results[1 - first];
  const leader = sides[first].name;
  const other = sides[1 - first].name;
  const found = judging.compare(ahead, behind);
  const areUnseen = ahead.isUnseen && behind.isUnseen;
  const hasFit = ahead.isSearch || behind.isSearch || judging.trial.scored_as === "accuracy";
  const isJudgedApart = !judging.hasFolds || (areUnseen && hasFit);
  const where = judging.hasFolds ? "in cross-validation" : "on test";
  let detail = leadOf(leader, found, judging.trial, fitted_on, isJudgedApart ? where : "");

  if (found.winner > 0 && found.onFitted > 0) {
    const [many, few] = [ahead, behind].map(({ shares }) => models.filter((_, n) => shares[n]));
    if (many.length > 1 && few.length === 1)
      detail = `The mix beats ${few[0].label} alone. ${detail}`;
    const part = found.onJudged.value / found.onFitted;
    const kept = part > 0.995 ? "all" : `${written(100 * part, 0)}%`;
    if (isJudgedApart) detail += `: ${kept} of the gain survives`;
    return {
      tone: "real",
      claim: `The difference is real: ${leader} is better.`,
      detail: `${detail}.`,
    };
  }
  if (found.winner) {
    const claim = `${where[0].toUpperCase()}${where.slice(1)}, ${found.winner > 0 ? leader : other} is better.`;
    return { tone: "turned", claim, detail: `${detail}.` };
  }
  if (!areUnseen && found.onJudged.low > 0)
    detail += ": tuning on these same rows could give as much";
  return { tone: "even", claim: "The difference is within noise.", detail: `${detail}.` };
}

/**
 * Word the lead of the side that is ahead on the fitted rows.
 * @param {string} side
 * @param {Comparison} comparison
 * @param {Trial} trial
 * @param {string} fittedOn
 * @param {string} where It names the judging, or is empty if that used the fitted rows.
 */
function leadOf(side, { onFitted, onJudged }, trial, fittedOn, where) {
  const [fitted, size, low, high] = [
    onFitted,
    Math.abs(onJudged.value),
    onJudged.low,
    onJudged.high,
  ].map((each) => leadInWords(each, trial));
  let words = onFitted
    ? `${side} is ahead by ${fitted} ${trial.lead_unit} on ${fittedOn}`
    : `${side} is level on ${fittedOn}`;
  if (where && onJudged.value < 0) words += `, but behind by ${size} ${where}`;
  else if (where) words += `, and ${onFitted ? "by" : "ahead by"} ${size} ${where}`;
  if (!Number.isFinite(onJudged.low)) return `${words} (too few groups for an interval)`;
  return `${words} (95% paired interval ${low} to ${high})`;
}
