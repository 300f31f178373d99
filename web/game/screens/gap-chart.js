// Accuracy against the gap: people's points beside a model's curve.

import { html } from "../../dom.js";
import { byGap } from "../../figures/by-gap.js";
import { plot } from "../../figures/plot.js";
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

const HEIGHT = 320;

/**
 * Draw accuracy by gap. The last series is drawn on top, and larger.
 * @param {Series[]} all
 * @param {Measure} measure
 * @param {string} alt
 */
export function gapChart(all, measure, alt) {
  const series = all.map((each, place) => ({ ...each, size: place === all.length - 1 ? 6 : 3 }));
  const layout = {
    x: `Gap between the ${measure.items} (${measure.unit})`,
    y: "Answers right",
    gap: (/** @type {number} */ gap) => String(Number(gap.toPrecision(3))),
    percent: (/** @type {number} */ share) => percent(share),
    coin: "a coin",
  };
  const { element } = plot((width) => byGap(width, HEIGHT, series, layout), alt);
  return html("figure", { class: "live gap-chart" }, element);
}
