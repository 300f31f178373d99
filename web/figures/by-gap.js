// Accuracy against the gap of a pair. Every page, slide and game draws it with this.

import { svg } from "../dom.js";
import { chanceRight } from "../normal.js";
import { frame, marker } from "./frame.js";
import { label, line, look, path } from "./plot.js";

/** @import { Entry, Shape } from "./frame.js" */
/** @typedef {{gap: number, accuracy: number, low?: number, high?: number}} Point */
/**
 * @typedef {object} Series A curve, measured points, or both.
 * @property {string} name It stands in the key, unless it is empty.
 * @property {string} colour
 * @property {Point[]} [points]
 * @property {number | null} [sigma] The σ of its curve.
 * @property {number[]} [band] The ends of σ's interval, which is shaded.
 * @property {boolean} [isDotted]
 * @property {Shape} [shape]
 * @property {number} [size] The radius of its points.
 * @property {number} [aside] How far its points stand to the right, so that they hide no others.
 */
/**
 * @typedef {object} Layout
 * @property {string} x The title of the gaps' axis.
 * @property {string} y
 * @property {(gap: number) => string} gap
 * @property {(share: number) => string} percent
 * @property {number} [widest] The widest gap to show. By default, a little more than the points need.
 * @property {number} [lowest] The lowest accuracy to show. By default, what the points need.
 * @property {string} [coin] What to call the line at 50%, if it is to be drawn.
 */

const STEPS = 80;
const TALL = 360; // from this height on, there is a level line at every tenth

/**
 * Draws the series between two axes. Later ones are drawn on top of earlier ones.
 * @param {number} width
 * @param {number} height
 * @param {Series[]} all
 * @param {Layout} layout
 */
export function byGap(width, height, all, layout) {
  const { widest, lowest } = { ...limits(all.flatMap((series) => series.points ?? [])), ...layout };
  const isFine = height >= TALL && lowest > 0;
  const levels = isFine ? [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] : [0, 0.25, 0.5, 0.75, 1];
  const values = levels.filter((value) => value >= lowest);
  const drawn = frame(
    width,
    height,
    { title: layout.x, span: [0, widest], format: layout.gap },
    { title: layout.y, span: [lowest, 1], format: layout.percent, values },
    all.filter((series) => series.name).map(entry),
  );
  const { x, y, left, right } = drawn;

  /** @param {number} sigma */
  const curve = (sigma) =>
    Array.from({ length: STEPS + 1 }, (_, n) => (widest * (n || 0.01)) / STEPS).map((gap) => [
      x(gap),
      y(chanceRight(gap, sigma)),
    ]);
  const curves = all.flatMap(({ colour, sigma, band, isDotted }) => [
    band && path([...curve(band[0]), ...curve(band[1]).reverse()], look("solid faint", colour)),
    sigma ? path(curve(sigma), look(isDotted ? "stroke dotted" : "stroke", colour)) : null,
  ]);
  const points = all.flatMap(({ colour, points = [], shape = "circle", size = 3.6, aside = 0 }) =>
    points.map(({ gap, accuracy, low = accuracy, high = accuracy }) => {
      const at = x(gap) + aside;
      return svg(
        "g",
        { class: "point" },
        svg("title", {}, `${layout.gap(gap)}: ${layout.percent(accuracy)}`),
        line(at, y(Math.max(low, lowest)), at, y(high), look("stroke thin", colour)),
        marker(shape, at, y(accuracy), size, colour),
      );
    }),
  );
  const coin = layout.coin
    ? [
        line(left, y(0.5), right, y(0.5), look("dashed")),
        label(right, y(0.5) - 6, layout.coin, look("soft end")),
      ]
    : [];
  return { ...drawn, marks: [...drawn.marks, ...coin, ...curves, ...points] };
}

/**
 * Gives the widest gap and the lowest accuracy that the axes need to show these points.
 * @param {Point[]} points
 */
export function limits(points) {
  const worst = Math.min(...points.map((point) => point.accuracy));
  const isUnsure = points.some((point) => (point.low ?? point.accuracy) < 0.5);
  const widest = 1.06 * Math.max(...points.map((point) => point.gap));
  if (worst < 0.4) return { widest, lowest: 0 };
  return { widest, lowest: isUnsure ? 0.4 : 0.5 };
}

/**
 * @param {Series} series
 * @returns {Entry}
 */
function entry({ name, colour, points, sigma, shape = "circle", isDotted }) {
  if (points?.length || !sigma) return { name, colour, symbol: shape };
  return { name, colour, symbol: isDotted ? "dotted" : "line" };
}
