// The guess in large type, beside the hill of where the truth may lie.

import { html } from "../dom.js";
import { dot, inside, label, line, linear, look, path, plot, rail } from "../figures/plot.js";
import { filledIn } from "../figures/voice.js";
import { number, point } from "../game/numbers.js";
import { ticksOf } from "../worksheet.js";
import { rangeOf } from "./range.js";

/** @import { Box } from "./view.js" */

const GROUND = 62;
const HILL = 44;
const EDGE = 0.05; // a guess within this share of the known range from its end is at the edge

/** @param {Box} view */
export function dial({ spread, measure, words }) {
  const written = measure.is_date ? point : number;
  const value = html("output", { class: "guess" });
  const range = html("span", { class: "range aside" });
  /** @type {{guess: number | null, goal: number | null}} */
  let shown = { guess: null, goal: null };

  const chart = plot((width) => {
    const x = linear(spread.dates, [16, width - 16]);
    const marks = [rail(x, spread.dates, GROUND, ticksOf(measure))];
    if (shown.guess !== null) marks.push(hill(spread, shown.guess, x));
    if (shown.goal !== null) {
      const at = x(shown.goal);
      const flag = label(inside(at, words.goal, width), 11, words.goal, look("middle bold"));
      marks.push([line(at, 15, at, GROUND, look("dashed")), flag]);
    }
    return { height: GROUND + 22, marks, alt: range.textContent ?? "" };
  });

  /** @param {typeof shown} now */
  function show(now) {
    shown = now;
    value.textContent = now.guess === null ? "…" : written(now.guess, measure);
    range.textContent = "\u00a0";
    if (now.guess !== null) {
      const { low, high } = rangeOf(spread, now.guess);
      const ends = { low: written(low, measure), high: written(high, measure) };
      range.textContent = filledIn(words.range, ends);
    }
    chart.redraw();
  }

  const headline = html(
    "div",
    {},
    html("span", { class: "aside" }, words.reads_like),
    value,
    range,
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
 * @param {Box["spread"]} spread
 * @param {number} guess
 * @param {(value: number) => number} x
 */
function hill(spread, guess, x) {
  const { centres, chances, low, high } = rangeOf(spread, guess);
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
