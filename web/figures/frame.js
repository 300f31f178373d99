// Two axes with their titles, and a key above them: what every graph stands in.

import { svg } from "../dom.js";
import { dot, grid, label, line, linear, look, rail, ticks, widthOf } from "./plot.js";

/**
 * @typedef {object} Side One axis.
 * @property {string} title
 * @property {number[]} span
 * @property {(value: number) => string} format
 * @property {number[]} [values] Where the level lines lie, if not at round values.
 */
/** @typedef {"circle" | "square" | "diamond" | "triangle" | "ring"} Shape */
/** @typedef {{name: string, colour: string, symbol: Shape | "line" | "dashed" | "dotted"}} Entry */

const KEY_ROW = 20;
const LOWEST_PLOT = 90;

/**
 * Draws the axes and the key, `height` high in all. A long key may make the frame higher.
 * @param {number} width
 * @param {number} height
 * @param {Side} across
 * @param {Side} up
 * @param {Entry[]} entries
 */
export function frame(width, height, across, up, entries = []) {
  const key = keyBeside(up.title, entries, width);
  const top = key.bottom + 16;
  const under = across.title ? 42 : 24;
  const floor = Math.max(top + LOWEST_PLOT, height - under);
  const values = up.values ?? ticks(up.span, (floor - top) / 34);
  const left = 10 + Math.max(24, ...values.map((value) => widthOf(up.format(value))));
  const right = width - 16;
  const x = linear(across.span, [left, right]);
  const y = linear(up.span, [floor, top]);
  const marks = [
    label(0, 12, up.title, look("bold")),
    ...key.marks,
    ...grid(y, values, [left, right], up.format),
    ...rail(x, across.span, floor, across.format),
    label(right, floor + 37, across.title, look("bold end")),
  ];
  return { x, y, left, right, top, floor, marks, height: floor + under };
}

/**
 * Draws the key at the right of the title if it fits there, or else in rows below it.
 * @param {string} title
 * @param {Entry[]} entries
 * @param {number} width
 */
function keyBeside(title, entries, width) {
  const widths = entries.map(({ name }) => 42 + widthOf(name));
  const total = widths.reduce((sum, each) => sum + each, 0);
  const isBeside = total + 1.1 * widthOf(title) + 16 <= width;
  let [x, y] = isBeside ? [width - total + 14, 12] : [0, title ? 12 + KEY_ROW : 12];
  const marks = entries.flatMap(({ name, colour, symbol }, n) => {
    if (!isBeside && x > 0 && x + widths[n] - 10 > width) {
      x = 0;
      y += KEY_ROW;
    }
    const start = x;
    x += widths[n];
    const sample =
      symbol === "line" || symbol === "dashed" || symbol === "dotted"
        ? line(start, y - 4.5, start + 18, y - 4.5, look(`stroke ${symbol}`, colour))
        : marker(symbol, start + 11, y - 4.5, 5, colour);
    return [sample, label(start + 23, y, name)];
  });
  if (entries.length) return { marks, bottom: y };
  return { marks, bottom: title ? 12 : -4 };
}

/**
 * @param {Shape} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
export function marker(shape, x, y, radius, colour) {
  if (shape === "circle") return dot(x, y, radius, look("solid", colour));
  if (shape === "ring") return dot(x, y, radius, look("stroke", colour));
  const side = 0.9 * radius;
  const tip = 1.25 * radius;
  const outlines = {
    square: `M${x - side} ${y - side}h${2 * side}v${2 * side}h${-2 * side}z`,
    diamond: `M${x} ${y - tip}l${tip} ${tip}l${-tip} ${tip}l${-tip} ${-tip}z`,
    triangle: `M${x} ${y - tip}l${tip} ${1.7 * tip}h${-2 * tip}z`,
  };
  return svg("path", { d: outlines[shape], ...look("solid", colour) });
}

/**
 * Says how high to draw a plot, in the plot's own units.
 * @param {number | undefined} offered What the host offers the whole figure, in em.
 * @param {number} usual The height where the host sets no limit.
 * @param {number} taken The em that the figure needs for its controls.
 */
export function heightWithin(offered, usual, taken = 0) {
  return offered ? Math.floor(Math.min(Math.max(16 * (offered - taken) - 2, 190), 420)) : usual;
}
