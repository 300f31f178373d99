// Lines, dots and columns between two axes.

import { svg } from "../dom.js";
import { frame, heightWithin } from "./frame.js";
import { dot, line, look, path, plot } from "./plot.js";

/** @import { Entry, Side } from "./frame.js" */
/** @import { Axis, Series } from "./view.js" */
/** @import { Voice } from "./voice.js" */

/** Lines differ by more than their colour. */
const LINE_STYLES = /** @type {const} */ (["line", "dashed", "dotted"]);

/**
 * @param {import("./view.js").Graph} graph
 * @param {Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function graph({ x: across, y: up, series }, voice, { height }) {
  /** @type {(each: Series, place: number) => Entry["symbol"]} */
  const symbolOf = ({ mark }, place) => {
    if (mark === "line") return LINE_STYLES[place % LINE_STYLES.length];
    return mark === "dashed" ? "dashed" : "circle";
  };
  const entries = series
    .map((each, n) => ({ name: each.name, colour: each.colour, symbol: symbolOf(each, n) }))
    .filter((entry) => entry.name);
  const chart = plot((width) => {
    const sides = /** @type {const} */ ([side(across, voice), side(up, voice)]);
    const drawn = frame(width, heightWithin(height, 300), ...sides, entries);
    const marks = series.map((each, n) => marksOf(each, symbolOf(each, n), drawn));
    return { height: drawn.height, marks: [drawn.marks, ...marks] };
  }, voice.say("alt"));
  return [chart.element];
}

/**
 * @param {Axis} axis
 * @param {Voice} voice
 * @returns {Side}
 */
function side({ title, span, shows, names }, voice) {
  if (names.length) {
    const named = new Map(names);
    return { title, span, values: [...named.keys()], format: (value) => named.get(value) ?? "" };
  }
  const formats = {
    place: voice.tick,
    number: (/** @type {number} */ value) => voice.short(value, 6),
    percent: (/** @type {number} */ value) => voice.percent(value),
  };
  return { title, span, format: formats[shows] };
}

/**
 * @param {Series} series
 * @param {Entry["symbol"]} symbol
 * @param {ReturnType<typeof frame>} axes
 * @returns {SVGElement[]}
 */
function marksOf({ mark, colour, points, whiskers }, symbol, { x, y, left, right, floor }) {
  const placed = points.map(([across, up]) => [x(across), y(up)]);
  /** @type {(radius: number, names: string) => SVGElement[]} */
  const dots = (radius, names) =>
    placed.map(([cx, cy]) => dot(cx, cy, radius, look(names, colour)));
  switch (mark) {
    case "line":
      return [path(placed, look(`stroke thick ${symbol}`, colour))];
    case "dashed":
      return [path(placed, look("stroke dashed", colour))];
    case "linked":
      return [path(placed, look("stroke", colour)), ...dots(5.5, "solid edged")];
    case "cloud":
      return dots(2.2, "solid pale");
    case "dots": {
      const lines = whiskers.map(([low, high], n) =>
        line(placed[n][0], y(low), placed[n][0], y(high), look("stroke thin", colour)),
      );
      return [...lines, ...dots(5, "solid")];
    }
    case "columns": {
      const steps = placed.slice(1).map(([at], n) => at - placed[n][0]);
      const width = 0.82 * Math.min(right - left, ...steps);
      return placed.map(([at, level]) => {
        const box = { x: at - width / 2, y: level, width, height: floor - level };
        return svg("rect", { ...box, rx: 1.5, ...look("solid", colour) });
      });
    }
  }
}
