// The guess in large type, beside the hill of where the truth may lie.

import { html, svg } from "../dom.js";
import { dot, inside, label, line, linear, look, path, plot, rail } from "../figures/plot.js";
import { filledIn } from "../figures/voice.js";
import { number, point } from "../game/numbers.js";
import { ticksOf } from "../worksheet.js";

/** @import { Range } from "./range.js" */
/** @import { Box } from "./view.js" */

const GROUND = 62;
const HILL = 44;
const MARGIN = 24; // it has room for the arrow of an open side
const EDGE = 0.05; // a guess within this share of the known range from its end is at the edge

/** @param {Box} view */
export function dial({ spread, measure, words }) {
  const written = measure.is_date ? point : number;
  const value = html("output", { class: "guess" });
  const inWords = html("span", { class: "range aside" });
  /** @type {{range: Range | null, goal: number | null}} */
  let shown = { range: null, goal: null };

  const chart = plot((width) => {
    const x = linear(spread.dates, [MARGIN, width - MARGIN]);
    const marks = [rail(x, spread.dates, GROUND, ticksOf(measure))];
    if (shown.range) marks.push(arrows(spread, shown.range, x), hill(spread, shown.range, x));
    if (shown.goal !== null) {
      const at = x(shown.goal);
      const flag = label(inside(at, words.goal, width), 11, words.goal, look("middle bold"));
      marks.push([line(at, 15, at, GROUND, look("dashed")), flag]);
    }
    return { height: GROUND + 22, marks, alt: inWords.textContent ?? "" };
  });

  /** @param {Range} range */
  function worded({ low, high }) {
    /** @param {number} end */
    const endInWords = (end) => (Number.isFinite(end) ? written(end, measure) : "");
    let phrase = low === -Infinity ? words.range_open_low : words.range;
    if (high === Infinity) phrase = low === -Infinity ? words.range_open : words.range_open_high;
    return filledIn(phrase, { low: endInWords(low), high: endInWords(high) });
  }

  /** @param {typeof shown} now */
  function show(now) {
    shown = now;
    value.textContent = now.range ? written(now.range.guess, measure) : "…";
    inWords.textContent = now.range ? worded(now.range) : "\u00a0";
    chart.redraw();
  }

  const headline = html(
    "div",
    {},
    html("span", { class: "aside" }, words.reads_like),
    value,
    inWords,
  );
  return { element: html("div", { class: "dial" }, headline, chart.element), show };
}

/**
 * Tells whether a guess is so near an end of the known range that the truth may lie beyond it.
 * @param {Box} view
 * @param {number} guess
 */
export function isAtTheEdge({ spread, model }, guess) {
  const [first, last] = spread.dates;
  return !model.ends && Math.min(guess - first, last - guess) < EDGE * (last - first);
}

/**
 * Draws an arrow for each open side, from the guess to beyond the end of the known range.
 * @param {Box["spread"]} spread
 * @param {Range} range
 * @param {(value: number) => number} x
 */
function arrows({ dates: [first, last] }, { guess, low, high }, x) {
  const start = x(Math.min(Math.max(guess, first), last));
  /** @type {(end: number, direction: number) => SVGElement} */
  const arrow = (end, direction) => {
    const tip = x(end) + direction * (MARGIN - 3);
    const back = tip - 7 * direction;
    const shaft = `M${start} ${GROUND}H${tip}`;
    const head = `M${back} ${GROUND - 6}L${tip} ${GROUND}L${back} ${GROUND + 6}`;
    return svg("path", { d: shaft + head, ...look("stroke", "var(--accent)") });
  };
  const drawn = [];
  if (low === -Infinity) drawn.push(arrow(first, -1));
  if (high === Infinity) drawn.push(arrow(last, 1));
  return drawn;
}

/**
 * Draws the chance of each date, darker within the range, and a dot at the guess.
 * @param {Box["spread"]} spread
 * @param {Range} range
 * @param {(value: number) => number} x
 */
function hill(spread, { guess, centres, chances, low, high }, x) {
  const highest = Math.max(...chances);
  const tops = centres.map((centre, bin) => [x(centre), GROUND - (HILL * chances[bin]) / highest]);
  /** @param {number} bin */
  const isLikely = (bin) => low <= centres[bin] && centres[bin] <= high;
  /** @type {(points: number[][], names: string) => SVGElement} */
  const area = (points, names) =>
    path([[points[0][0], GROUND], ...points, [points[points.length - 1][0], GROUND]], {
      class: names,
    });
  const likely = tops.filter((_, bin) => isLikely(bin));
  const shapes = spread.values.length
    ? tops.map(([at, top], bin) =>
        line(at, GROUND, at, top, look(isLikely(bin) ? "step likely" : "step")),
      )
    : [area(tops, "hill"), ...(likely.length ? [area(likely, "hill likely")] : [])];
  const [first, last] = spread.dates;
  const at = x(Math.min(Math.max(guess, first), last));
  return [...shapes, dot(at, GROUND, 6, look("solid edged", "var(--accent)"))];
}
