// Drawing in SVG at the width that there is, so that type keeps its size on a phone.

import { html, svg } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @typedef {(value: number) => number} Axis */
/** @typedef {{height: number, marks: (Child | Child[])[], alt?: string}} Drawing */

const UNITS_AN_EM = 16;
export const WIDE = 620;

/**
 * Makes a plot that is drawn again whenever its width changes.
 * @param {(width: number) => Drawing} draw Its lengths are in sixteenths of the figure's type size.
 * @param {string} [alt] It describes the plot, unless each drawing has its own description.
 */
export function plot(draw, alt) {
  const element = html("div", { class: "plot", role: "img" });
  const ruler = html("div");
  const canvas = svg("svg", { "aria-hidden": "true" });
  let width = 800;

  function redraw() {
    const { height, marks, ...drawing } = draw(width);
    element.ariaLabel = drawing.alt ?? alt ?? null;
    canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
    canvas.replaceChildren(svg("g", {}, ...marks));
  }

  function measure() {
    const em = Number.parseFloat(getComputedStyle(ruler).fontSize);
    if (!ruler.clientWidth) return;
    width = (ruler.clientWidth * UNITS_AN_EM) / em;
    redraw();
  }

  new ResizeObserver(measure).observe(ruler);
  element.addEventListener("measure", measure); // for a host that cannot wait for the observer
  element.append(ruler, canvas);
  redraw();
  return { element, redraw };
}

/**
 * @param {number[]} domain
 * @param {number[]} range
 * @returns {Axis}
 */
export function linear([first, last], [start, end]) {
  return (value) => start + ((value - first) / (last - first || 1)) * (end - start);
}

/**
 * Lists round values within a span.
 * @param {number[]} span
 * @param {number} most There are more than this only where that is needed to get two.
 * @returns {number[]}
 */
export function ticks([low, high], most) {
  const rough = (high - low) / Math.max(2, most) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  if (count < 2 && high > low && most < 8) return ticks([low, high], Math.max(2, most) + 1);
  return Array.from({ length: count }, (_, n) => Number(((first + n) * step).toPrecision(12)));
}

/**
 * Gives the span of some values, with room at both ends.
 * @param {number[]} values
 */
export function around(values, room = 0.05) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const margin = room * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}

/** @type {(x1: number, y1: number, x2: number, y2: number, more?: Attributes) => SVGElement} */
export const line = (x1, y1, x2, y2, more = {}) => svg("line", { x1, y1, x2, y2, ...more });

/** @type {(cx: number, cy: number, r: number, more?: Attributes) => SVGElement} */
export const dot = (cx, cy, r, more = {}) => svg("circle", { cx, cy, r, ...more });

/** @type {(x: number, y: number, words: string, more?: Attributes) => SVGElement} */
export const label = (x, y, words, more = {}) => svg("text", { x, y, ...more }, words);

/** @type {(points: number[][], more?: Attributes) => SVGElement} */
export const path = (points, more = {}) =>
  svg("path", {
    d: `M${points.map((p) => p.map((n) => n.toFixed(1)).join(" ")).join("L")}`,
    ...more,
  });

/**
 * Gives a mark's attributes: its classes, and the colour that they draw in.
 * @param {string} names
 * @param {string} [colour]
 */
export function look(names, colour) {
  return { class: names, style: colour && `--hue:${colour}` };
}

/**
 * Draws a level line with round values under it.
 * @param {Axis} x
 * @param {number[]} span
 * @param {number} y
 * @param {(value: number) => string} format
 */
export function rail(x, span, y, format) {
  const [left, right] = span.map(x);
  return [
    line(left, y, right, y, look("rule")),
    ...ticks(span, (right - left) / 56).flatMap((value) => [
      line(x(value), y, x(value), y + 4, look("rule")),
      label(x(value), y + 18, format(value), look("tick middle")),
    ]),
  ];
}

/**
 * Draws level lines with their values at the left.
 * @param {Axis} y
 * @param {number[]} values
 * @param {number[]} across
 * @param {(value: number) => string} format
 */
export function grid(y, values, [left, right], format) {
  return values.flatMap((value) => [
    line(left, y(value), right, y(value), look("grid")),
    label(left - 6, y(value) + 4, format(value), look("tick end")),
  ]);
}

/**
 * Estimates how wide a label is. Chinese, Japanese and Korean letters are as wide as they are high.
 * @param {string} words
 */
export function widthOf(words) {
  return [...words].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 13.5 : 7.2), 0);
}

/**
 * Says where to centre a label, so that it stays within the plot.
 * @param {number} x
 * @param {string} words
 * @param {number} width
 */
export function inside(x, words, width) {
  const half = widthOf(words) / 2;
  return Math.min(Math.max(x, half), width - half);
}

/**
 * Cuts a label to the room that it has, and ends it with an ellipsis.
 * @param {string} words
 * @param {number} room
 */
export function shortened(words, room) {
  if (widthOf(words) <= room) return words;
  const letters = [...words];
  while (letters.length && widthOf(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Moves numbers to new values over a moment, or at once for a reader who asks for less motion.
 * @param {number[]} start
 * @param {() => void} redraw
 */
export function gliding(start, redraw) {
  let frame = 0;
  const glider = {
    now: start,
    /** @param {number[]} goal */
    to(goal, milliseconds = 350) {
      const from = glider.now;
      const began = performance.now();
      const isStill = !milliseconds || matchMedia("(prefers-reduced-motion: reduce)").matches;
      const step = () => {
        const left = isStill ? 0 : Math.max(0, 1 - (performance.now() - began) / milliseconds) ** 3;
        glider.now = goal.map((value, n) => (left ? value + (from[n] - value) * left : value));
        redraw();
        if (left) frame = requestAnimationFrame(step);
      };
      cancelAnimationFrame(frame);
      step();
    },
  };
  return glider;
}
