// A blend's two charts. Each is laid out once, and gives a function that redraws it for a frame.

import { svg } from "../dom.js";
import { axes, through } from "./axes.js";

/** @import { Sample } from "./rows.js" */
/** @import { Point } from "./scoring.js" */

const MOST_DOTS = 1000;
const BINS = 24;

/** @param {number} value */
const plain = (value) =>
  value.toLocaleString("en", {
    maximumSignificantDigits: 6,
    notation: Math.abs(value) < 1e4 ? "standard" : "compact",
  });
/** @param {number} value */
const percent = (value) => `${Math.round(100 * value)}%`;

/**
 * Guess against truth.
 * @param {SVGSVGElement} chart
 * @param {HTMLCanvasElement} canvas
 * @param {Sample} rows
 * @param {string} colour
 * @returns {(blend: Float64Array) => void}
 */
export function scatter(chart, canvas, rows, colour) {
  const format = rows.is_date
    ? (/** @type {number} */ value) => plain(value).replace(",", "")
    : plain;
  const { toX, toY, width, height, top, bottom } = axes(
    chart,
    { ...rows.true_axis, format },
    { ...rows.guess_axis, format },
  );
  chart.ariaLabel = "Guess against truth";
  const [[left, right], [low, high]] = [rows.true_axis.limits, rows.guess_axis.limits];
  const ends = [Math.max(left, low), Math.min(right, high)];
  if (ends[0] < ends[1]) {
    const d = through(ends.map((end) => [toX(end), toY(end)]));
    chart.append(svg("path", { class: "guide", d }));
  }
  [canvas.width, canvas.height] = [width, height].map((size) => size * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const stride = Math.ceil(rows.truth.length / MOST_DOTS);
  const size = rows.truth.length > 500 ? 2 : 4;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = colour;
  pen.globalAlpha = Math.min(0.8, 22 / Math.sqrt(rows.truth.length / stride));
  return (blend) => {
    pen.clearRect(0, 0, width, height);
    for (let row = 0; row < blend.length; row += stride) {
      const y = Math.min(Math.max(toY(blend[row]), top), bottom);
      pen.fillRect(toX(rows.truth[row]) - size / 2, y - size / 2, size, size);
    }
  };
}

/**
 * For the rows of no and of yes, the share that each bin of guesses has.
 * @param {Float64Array} truth
 * @param {Float64Array} blend
 * @param {number[]} limits
 */
export function histograms(truth, blend, [low, high]) {
  const counts = [0, 1].map(() => new Array(BINS).fill(0));
  const totals = [0, 0];
  for (let row = 0; row < blend.length; row++) {
    const bin = Math.floor((BINS * (blend[row] - low)) / (high - low));
    counts[truth[row]][Math.min(Math.max(bin, 0), BINS - 1)]++;
    totals[truth[row]]++;
  }
  return counts.map((bins, answer) => bins.map((count) => count / (totals[answer] || 1)));
}

/**
 * How the guesses lie for a yes, and for a no.
 * @param {SVGSVGElement} chart
 * @param {Sample} rows
 * @param {Float64Array} first The blend that sets the height.
 * @returns {(blend: Float64Array) => void}
 */
export function classes(chart, rows, first) {
  const [low, high] = rows.guess_axis.limits;
  const most = Math.min(1, 1.3 * Math.max(...histograms(rows.truth, first, [low, high]).flat()));
  const y = { title: "Share of rows", limits: [0, most], format: percent };
  const { toX, toY, top } = axes(chart, { ...rows.guess_axis, format: plain }, y);
  const shapes = ["no", "yes"].map((answer) => svg("path", { class: answer }));
  const names = ["no", "yes"].map((answer, n) =>
    svg(
      "text",
      { class: answer, x: toX(low + (high - low) * [0.25, 0.7][n]), y: top + 10 },
      answer,
    ),
  );
  chart.ariaLabel = "The guesses for rows of yes and of no";
  chart.append(...shapes, ...names);
  /** @param {number} bin */
  const edge = (bin) => toX(low + ((high - low) * bin) / BINS);
  return (blend) => {
    for (const [answer, shares] of histograms(rows.truth, blend, [low, high]).entries()) {
      const steps = shares.flatMap((share, bin) =>
        [bin, bin + 1].map((end) => [edge(end), toY(Math.min(share, most))]),
      );
      shapes[answer].setAttribute(
        "d",
        through([[edge(0), toY(0)], ...steps, [edge(BINS), toY(0)]]),
      );
    }
  };
}

/**
 * Right pairs by gap, or the ROC curve, beside that of the other blend.
 * @param {SVGSVGElement} chart
 * @param {Sample} rows
 * @param {Point[]} first
 * @param {{ curve: Point[], colour: string }} other
 * @returns {(curve: Point[]) => void}
 */
export function curves(chart, { bands }, first, other) {
  const lowest = [...first, ...other.curve].some(([, right]) => right < 0.5) ? 0 : 0.5;
  const x = bands
    ? { title: bands.title, limits: [0, 1.03 * Math.max(...bands.gaps)], format: plain }
    : { title: "No taken for yes", limits: [0, 1], format: percent };
  const y = { title: bands ? "Pairs right" : "Yes found", limits: [lowest, 1], format: percent };
  const { toX, toY } = axes(chart, x, y);
  /** @param {Point[]} points */
  const placed = (points) =>
    through(points.map(([gap, right]) => [toX(gap), toY(Math.max(right, lowest))]));
  const [line, pips] = ["own", "pips"].map((name) => svg("path", { class: name }));
  chart.ariaLabel = bands ? "Pairs right by gap" : "The ROC curve";
  chart.append(
    svg("path", { class: "other", stroke: other.colour, d: placed(other.curve) }),
    line,
    pips,
  );
  return (curve) => {
    line.setAttribute("d", placed(curve));
    if (bands) pips.setAttribute("d", curve.map((point) => `${placed([point])}h0`).join(""));
  };
}
