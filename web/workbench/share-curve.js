// The score of each blend as one model's share goes from nothing to all.

import { html, svg } from "../dom.js";
import { frame } from "../figures/frame.js";
import { around, dot, label, look, path, plot, shortened } from "../figures/plot.js";
import { save } from "../saving.js";
import { percent } from "./charts.js";
import { areSame } from "./shares.js";
import { written } from "./verdicts.js";

/** @import { Spot } from "./surveys.js" */
/** @import { Trial, Workbench } from "./view.js" */

const HEIGHT = 360;

/**
 * @param {Workbench} view
 * @param {Trial} trial
 * @param {number} model
 * @param {number[][]} blends
 * @param {Spot[][]} curves It holds a curve for each side.
 */
export function shareCurve(view, trial, model, blends, curves) {
  const name = shortened(view.models[model].label, 210);
  const good = curves[0].filter((spot) => spot.isAsGood).map((spot) => spot.shares[model] / 100);
  const first = good[0];
  const last = good[good.length - 1];
  const takeaway = takeawayOf(name, first, last, view.fitted_on);
  const span = around(
    curves.flat().map((spot) => spot.score),
    0.15,
  );
  const factor = trial.is_percent ? 100 : 1;
  const digits = Math.max(0, Math.ceil(-Math.log10((factor * (span[1] - span[0])) / 9)));
  /** @param {number} score */
  const format = (score) =>
    written(factor * score, Math.min(digits, 9)) + (trial.is_percent ? "%" : "");

  const chart = plot((width) => {
    const across = { title: `Share of ${name}`, span: [0, 1], format: percent };
    const up = { title: `${trial.score_name} on ${view.fitted_on}`, span, format };
    const { x, y, top, floor, marks, height } = frame(width, Math.min(HEIGHT, width), across, up);
    /** @param {Spot} spot */
    const placed = (spot) => [x(spot.shares[model] / 100), y(spot.score)];
    const box = { x: x(first), y: top, width: x(last) - x(first), height: floor - top };
    const shade = svg("rect", { ...box, ...look("solid faint", view.sides[0].colour) });
    const lines = view.sides.map(({ colour }, side) =>
      path(curves[side].map(placed), look(side ? "stroke dotted" : "stroke", colour)),
    );
    const pins = view.sides.flatMap(({ name, colour }, side) => {
      const own = curves[side].find((spot) => areSame(spot.shares, blends[side]));
      const [at, level] = placed(own ?? curves[side][0]);
      return [
        dot(at, level, 10, look("solid edged", colour)),
        label(at, level + 4.5, name, look("letter")),
      ];
    });
    return { height, marks: [shade, ...marks, ...lines, ...pins] };
  }, takeaway);

  const download = () => save(new Blob([asCsv(view, model, curves)]), "weight-curve.csv");
  const button = html("button", { type: "button", class: "quiet", onclick: download }, "↓ CSV");
  const caption = html("figcaption", {}, takeaway, " B's curve is dotted. ", button);
  return html(
    "figure",
    { class: "share-curve" },
    html("div", { class: "live" }, chart.element),
    caption,
  );
}

/**
 * Say which shares are as good as the best. It names no peak: the top of a curve is too flat.
 * @type {(name: string, first: number, last: number, rows: string) => string}
 */
function takeawayOf(name, first, last, rows) {
  if (first === last) {
    return `On A's curve, each other share of ${name} does worse on ${rows} than ${percent(first)}.`;
  }
  if (first === 0 && last === 1)
    return `On A's curve, all of ${name} cannot be told from none of it.`;
  return `On A's curve, shares of ${name} from ${percent(first)} to ${percent(last)} (shaded) cannot be told from that curve's best point on ${rows}.`;
}

/** @type {(view: Workbench, model: number, curves: Spot[][]) => string} */
function asCsv({ sides }, model, curves) {
  const lines = curves.flatMap((spots, side) =>
    spots.map(({ shares, score, isAsGood }) => [
      score,
      isAsGood,
      shares[model] / 100,
      sides[side].name,
    ]),
  );
  return ["score,as_good,share,blend", ...lines, ""].join("\r\n");
}
