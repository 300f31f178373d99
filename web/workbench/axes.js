// The axes of a small chart. Lines and words are SVG in the text's colour, so they follow the theme.

import { svg } from "../dom.js";

/** @typedef {{ title: string, limits: number[], format: (value: number) => string }} Scale */

const LETTER = 6.6; // pixels

/** @param {number[][]} points */
export const through = (points) =>
  `M${points.map((point) => point.map((n) => n.toFixed(1))).join("L")}`;

/**
 * Round values: no more than `most` if that can be, and never fewer than two.
 * @param {number[]} limits
 * @param {number} most
 */
export function ticks([low, high], most) {
  const power = 10 ** Math.floor(Math.log10(high - low) - 1);
  const choices = [1, 2, 2.5, 5, 10, 20, 25, 50].map((size) => {
    const step = size * power;
    const first = Math.ceil(low / step - 1e-9);
    const length = Math.floor(high / step + 1e-9) - first + 1;
    return Array.from({ length }, (_, n) => (first + n) * step + 0);
  });
  const enough = choices.filter((values) => values.length > 1);
  return enough.find((values) => values.length <= most) ?? enough.at(-1) ?? [low];
}

/**
 * Draws the axes, and returns the functions from values to pixels.
 * @param {SVGSVGElement} chart
 * @param {Scale} x
 * @param {Scale} y
 */
export function axes(chart, x, y) {
  const { width, height } = chart.getBoundingClientRect();
  /** @type {(scale: Scale, values: number[]) => number} */
  const widest = (scale, values) =>
    LETTER * Math.max(...values.map((value) => scale.format(value).length));
  const yTicks = ticks(y.limits, 5);
  const [left, right, top, bottom] = [24 + widest(y, yTicks), width - 6, 6, height - 34];
  /** @type {(limits: number[], from: number, to: number) => (value: number) => number} */
  const scale =
    ([low, high], from, to) =>
    (value) =>
      from + ((to - from) * (value - low)) / (high - low);
  const [toX, toY] = [scale(x.limits, left, right), scale(y.limits, bottom, top)];
  /** @type {(words: string, attributes: import("../dom.js").Attributes) => SVGElement} */
  const label = (words, attributes) =>
    svg("text", { "text-anchor": "middle", ...attributes }, words);
  const letters = widest(x, ticks(x.limits, 4));
  chart.replaceChildren(
    ...yTicks.flatMap((value) => [
      svg("path", { class: "grid", d: `M${left},${toY(value)}H${right}` }),
      label(y.format(value), { x: left - 4, y: toY(value) + 4, "text-anchor": "end" }),
    ]),
    ...ticks(x.limits, (right - left) / (letters + 14)).map((value) =>
      label(x.format(value), { x: Math.min(toX(value), width - letters / 2 - 3), y: bottom + 14 }),
    ),
    label(x.title, {
      x: Math.min((left + right) / 2, width - (LETTER * x.title.length) / 2),
      y: height - 4,
    }),
    label(y.title, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }),
  );
  return { toX, toY, width, height, top, bottom };
}
