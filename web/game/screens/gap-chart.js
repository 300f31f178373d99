// Accuracy against the gap: people's points beside a model's curve.

import { html } from "../../dom.js";
import { dot, grid, label, line, linear, look, path, plot, rail } from "../../figures/plot.js";
import { chanceRight } from "../../normal.js";
import { percent } from "../numbers.js";

/** @import { GapPoint, Measure } from "../view.js" */
/**
 * @typedef {object} Series
 * @property {string} name
 * @property {string} colour
 * @property {GapPoint[]} points
 * @property {number | null} sigma Of its curve, if it has one.
 * @property {number[]} [band] The ends of σ's interval.
 */

const [HEIGHT, LEFT, TOP, BOTTOM] = [300, 42, 26, 46];

/**
 * The last series is drawn on top, and larger.
 * @param {Series[]} all
 * @param {Measure} measure
 * @param {string} alt
 */
export function gapChart(all, measure, alt) {
  const points = all.flatMap((series) => series.points);
  const widest = 1.04 * Math.max(...points.map((point) => point.gap));
  const lowest = Math.min(...points.map((point) => point.low)) < 0.4 ? 0 : 0.4;
  const gaps = Array.from({ length: 81 }, (_, n) => (widest * (n || 0.01)) / 80);
  const { element } = plot((width) => {
    const x = linear([0, widest], [LEFT, width - 10]);
    const y = linear([lowest, 1], [HEIGHT - BOTTOM, TOP]);
    const curve = (/** @type {number} */ sigma) =>
      gaps.map((g) => [x(g), y(chanceRight(g, sigma))]);
    const marks = all.flatMap(({ colour, points, sigma, band }, place) => [
      band && path([...curve(band[0]), ...curve(band[1]).reverse()], look("solid faint", colour)),
      sigma ? path(curve(sigma), look("stroke", colour)) : null,
      ...points.flatMap(({ gap, accuracy, low, high }) => [
        line(x(gap), y(low), x(gap), y(high), look("stroke thin", colour)),
        dot(x(gap), y(accuracy), place === all.length - 1 ? 6.5 : 3.5, look("solid edged", colour)),
      ]),
    ]);
    const across = `Gap between the ${measure.items} (${measure.unit})`;
    return {
      height: HEIGHT,
      marks: [
        label(0, 12, "Answers right", look("soft")),
        grid(y, lowest ? [0.5, 0.75, 1] : [0, 0.25, 0.5, 0.75, 1], [LEFT, width], percent),
        line(LEFT, y(0.5), width, y(0.5), look("dashed")),
        label(width, y(0.5) + 16, "a coin", look("soft end")),
        rail(x, [0, widest], HEIGHT - BOTTOM, String),
        label((LEFT + width) / 2, HEIGHT - 6, across, look("soft middle")),
        marks,
      ],
    };
  }, alt);
  const key = all.map(({ name, colour }) => html("span", { style: `--hue:${colour}` }, name));
  return html(
    "figure",
    { class: "live gap-chart" },
    element,
    html("figcaption", {}, key.reverse()),
  );
}
