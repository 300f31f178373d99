// A blend's two small charts, drawn with the kit of all figures.

import { svg } from "../dom.js";
import { byGap, limits } from "../figures/by-gap.js";
import { frame } from "../figures/frame.js";
import { label, line, look, path } from "../figures/plot.js";
import { BINS, histograms } from "./curves.js";
import { bestThreshold } from "./scoring.js";

/** @import { Point } from "./curves.js" */
/** @import { Side, Trial } from "./view.js" */
/** @typedef {{side: Side, curve: Point[]}} Traced This is one of the two blends, with its curve. */

const MOST_DOTS = 700;
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, notation: "compact" });

/** @param {number} value */
export const plain = (value) =>
  (Math.abs(value) < 1e4 ? String(value) : compact.format(value)).replace("-", "−");
/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Draw the guess against the truth, for an even sample of the rows.
 * @param {number[]} size
 * @param {Trial} trial
 * @param {Float64Array} truth
 * @param {Float64Array} blend
 * @param {string} colour
 */
export function scatter([width, height], { true_axis, guess_axis }, truth, blend, colour) {
  const drawn = frame(
    width,
    height,
    { ...true_axis, format: plain },
    { ...guess_axis, format: plain },
  );
  const { x, y, top, floor } = drawn;
  const low = Math.max(true_axis.span[0], guess_axis.span[0]);
  const high = Math.min(true_axis.span[1], guess_axis.span[1]);
  const step = Math.max(1, truth.length / MOST_DOTS);
  let dots = "";
  for (let at = 0; at < truth.length; at += step) {
    const row = Math.floor(at);
    const level = Math.min(Math.max(y(blend[row]), top), floor);
    dots += `M${x(truth[row]).toFixed(1)} ${level.toFixed(1)}h2v2h-2z`;
  }
  const size = truth.length > 300 ? "dots" : "dots few";
  const marks = [
    ...drawn.marks,
    svg("path", { d: dots, transform: "translate(-1 -1)", ...look(`solid ${size}`, colour) }),
    low < high && line(x(low), y(low), x(high), y(high), look("dashed thin")),
  ];
  return { height: drawn.height, marks, alt: "Guess against truth" };
}

/**
 * Draw how the guesses lie for the rows of no, and for those of yes.
 * @param {number[]} size
 * @param {Trial} trial
 * @param {Float64Array} truth
 * @param {Float64Array} blend
 * @param {string} colour
 */
export function classes([width, height], { guess_axis, scored_as }, truth, blend, colour) {
  const [low, high] = guess_axis.span;
  const shares = histograms(truth, blend, guess_axis.span);
  const most = Math.min(1, Math.ceil(10 * Math.max(...shares.flat()) + 0.3) / 10);
  const up = { title: "Share of rows", span: [0, most], format: percent };
  const drawn = frame(width, height, { ...guess_axis, format: plain }, up);
  const { x, y, top } = drawn;
  /** @param {number} bin */
  const edge = (bin) => x(low + ((high - low) * bin) / BINS);
  const shapes = shares.flatMap((bins, answer) => {
    const hue = answer ? colour : "var(--soft)";
    const steps = bins.flatMap((share, bin) => [bin, bin + 1].map((end) => [edge(end), y(share)]));
    return [
      path([[edge(0), y(0)], ...steps, [edge(BINS), y(0)]], look("area thin", hue)),
      label(edge(answer ? 16 : 6), top + 12, answer ? "yes" : "no", look("bold tinted", hue)),
    ];
  });
  if (scored_as === "accuracy") {
    const at = x(Math.min(Math.max(bestThreshold(truth, blend), low), high));
    shapes.push(line(at, top, at, y(0), look("dashed")));
  }
  const alt = "The guesses for rows of yes and of no";
  return { height: drawn.height, marks: [...drawn.marks, ...shapes], alt };
}

/**
 * Draw the share of right pairs by their gap. The other blend has rings.
 * @param {number[]} size
 * @param {string} title
 * @param {Traced} own
 * @param {Traced} other
 */
export function gaps([width, height], title, own, other) {
  const points = [...own.curve, ...other.curve].map(([gap, accuracy]) => ({ gap, accuracy }));
  /** @param {number} gap */
  const gap = (gap) => plain(Number(gap.toPrecision(3)));
  const layout = { x: title, y: "Pairs right", gap, percent, ...limits(points) };
  const drawn = byGap(width, height, [], layout);
  // All of a blend's circles are one path. An element for each would take a third of a frame.
  /** @type {(traced: Traced, looks: string) => SVGElement} */
  const circles = ({ side, curve }, looks) => {
    const radius = curve.length > 12 ? 2.4 : 3.2;
    const each = curve.map(([gap, accuracy]) => circle(drawn.x(gap), drawn.y(accuracy), radius));
    return svg("path", { d: each.join(""), ...look(looks, side.colour) });
  };
  const series = [circles(other, "stroke rings"), circles(own, "solid")];
  const marks = [...drawn.marks, ...series, keyFor(other.side, "○", drawn)];
  return { height: drawn.height, marks, alt: "Pairs right by gap" };
}

/** @type {(x: number, y: number, radius: number) => string} Write a circle as a part of a path. */
function circle(x, y, radius) {
  /** @param {number} across */
  const half = (across) => `a${radius} ${radius} 0 0 0 ${across} 0`;
  return `M${(x - radius).toFixed(1)} ${y.toFixed(1)}${half(2 * radius)}${half(-2 * radius)}z`;
}

/**
 * Draw the ROC curve. That of the other blend is dashed.
 * @param {number[]} size
 * @param {Traced} own
 * @param {Traced} other
 */
export function roc([width, height], own, other) {
  const whole = { span: [0, 1], format: percent };
  const across = { title: "False positives", ...whole };
  const drawn = frame(width, height, across, { title: "True positives", ...whole });
  /** @type {(traced: Traced, looks: string) => SVGElement} */
  const trace = ({ side, curve }, looks) =>
    path(
      curve.map(([no, yes]) => [drawn.x(no), drawn.y(yes)]),
      look(looks, side.colour),
    );
  const curves = [trace(own, "stroke"), trace(other, "stroke thin dashed")];
  const marks = [...drawn.marks, ...curves, keyFor(other.side, "- -", drawn)];
  return { height: drawn.height, marks, alt: "The ROC curve" };
}

/**
 * Name the other blend in the lower right corner, which a good model's curve leaves empty.
 * @type {(side: Side, symbol: string, drawn: {right: number, floor: number}) => SVGElement}
 */
const keyFor = (side, symbol, { right, floor }) =>
  label(right, floor - 7, `${symbol} ${side.name}`, look("bold tinted end", side.colour));
