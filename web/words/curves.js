// Draws terms' use along the scale, and writes it as a table.

import { frame } from "../figures/frame.js";
import { dot, look, path } from "../figures/plot.js";
import { mean, point } from "../game/numbers.js";
import { ticksOf } from "../worksheet.js";

/** @import { Curve } from "./search.js" */
/** @import { WordsPage } from "./view.js" */

const STYLES = /** @type {const} */ (["line", "dashed", "dotted"]);
const HEADROOM = 2; // a wide band is cut off at this multiple of its line's peak
const THIN_BAND = 0.15; // a band that fills more of the chart is fainter, so that it hides no line

/**
 * @param {number} width
 * @param {Curve[]} curves
 * @param {WordsPage} view
 * @param {boolean} isToOwnPeak Whether each curve is a share of its own peak.
 */
export function curvesDrawn(width, curves, { counts, measure, colours }, isToOwnPeak) {
  const peaks = curves.map(({ points }) => Math.max(...points.map(({ trend }) => trend)));
  const units = peaks.map((peak) => (isToOwnPeak ? peak / 100 : 1 / 1000));
  const tops = curves.map(({ points }, n) => {
    const highestBand = Math.max(...points.map(({ high }) => high));
    return Math.min(highestBand, HEADROOM * peaks[n]) / units[n];
  });
  const top = Math.max(0, ...tops) || 1;
  const across = {
    title: measure.is_date ? "Year" : capitalised(measure.label),
    span: [counts.starts[0], counts.starts[counts.starts.length - 1]],
    format: ticksOf(measure),
  };
  const up = isToOwnPeak
    ? { title: "Use, in % of its own peak", values: [0, 50, 100] }
    : { title: `${capitalised(measure.items)} in 1,000` };
  const entries = curves.map(({ term }, n) => ({
    name: term,
    colour: colours[n],
    symbol: STYLES[Math.floor(n / 2) % STYLES.length],
  }));
  const side = { ...up, span: [0, top], format: String };
  const { x, y, marks, height } = frame(width, 330, across, side, entries);
  const shapes = curves.flatMap(({ points }, n) => {
    /** @param {"low" | "high" | "trend"} name */
    const along = (name) =>
      points.map((at) => [x(at.start), y(Math.min(top, at[name] / units[n]))]);
    const [[firstX, firstY]] = along("trend");
    const lower = along("low");
    const upper = along("high");
    const filled = mean(lower.map(([, low], bin) => low - upper[bin][1])) / (y(0) - y(top));
    const opacity = Math.min(1, THIN_BAND / filled);
    return [
      path([...lower, ...upper.reverse()], { ...look("band", colours[n]), opacity }),
      points.length > 1
        ? path(along("trend"), look(`stroke thick ${entries[n].symbol}`, colours[n]))
        : dot(firstX, firstY, 5, look("solid", colours[n])),
    ];
  });
  return { height, marks: [marks, shapes], alt: summary(curves, measure) };
}

/** @type {(curves: Curve[], measure: WordsPage["measure"]) => string} */
export function summary(curves, measure) {
  const means = curves.map(({ term, mean }) => `“${term}” ${point(mean, measure)}`);
  return curves.length ? `Mean ${measure.label} of use: ${means.join(", ")}.` : "";
}

/**
 * @param {Curve[]} curves No term holds a comma or starts like a spreadsheet's formula.
 * @param {string} scale This names the column of the places along the scale.
 */
export function asCsv(curves, scale) {
  const rows = curves.flatMap(({ term, points }) =>
    points.map(({ start, share, trend, low, high }) => [term, start, share, trend, low, high]),
  );
  return `\ufeff${[`term,${scale},share,trend,low,high`, ...rows].join("\n")}\n`;
}

/** @param {string} words */
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
