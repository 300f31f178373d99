// All mixes of three models: a hexagon for each, and a line around those as good as the best.

import { html, svg } from "../dom.js";
import { path } from "../figures/plot.js";
import { sum } from "./shares.js";
import { STEP } from "./surveys.js";
import { mixInWords, scoreInWords, seeksTheTop } from "./verdicts.js";

/** @import { Judging } from "./judging.js" */
/** @import { Spot } from "./surveys.js" */
/** @import { Workbench } from "./view.js" */

const WIDTH = 400;
const HEIGHT = 400;
const SIDE = 360;
const BASE = 52 + (SIDE * Math.sqrt(3)) / 2;
const CORNERS = [
  [(WIDTH - SIDE) / 2, BASE],
  [WIDTH / 2, 52],
  [(WIDTH + SIDE) / 2, BASE],
];
const NAMES = [
  { x: 6, y: BASE + 30, "text-anchor": "start" },
  { x: WIDTH / 2, y: 14, "text-anchor": "middle" },
  { x: WIDTH - 6, y: BASE + 30, "text-anchor": "end" },
];
const NEIGHBOURS = [
  [-1, 0, 1],
  [0, -1, 1],
  [1, -1, 0],
  [1, 0, -1],
  [0, 1, -1],
  [-1, 1, 0],
];

/** @param {number[]} parts */
const at = (parts) =>
  [0, 1].map((axis) => sum(parts.map((part, n) => (part * CORNERS[n][axis]) / 100)));
/** @type {(parts: number[], by: number, ...steps: number[][]) => number[]} */
const moved = (parts, by, ...steps) =>
  parts.map((part, n) => part + by * sum(steps.map((step) => step[n])));
/** @type {(parts: number[], n: number) => number[]} */
const corner = (parts, n) => at(moved(parts, STEP / 3, NEIGHBOURS[n % 6], NEIGHBOURS[(n + 1) % 6]));

/**
 * List the sides of good cells that face no other good cell.
 * @param {number[][]} good
 */
export function border(good) {
  const known = new Set(good.map(String));
  return good.flatMap((parts) =>
    [...NEIGHBOURS.keys()]
      .filter((n) => !known.has(String(moved(parts, STEP, NEIGHBOURS[n]))))
      .map((n) => [corner(parts, n + 5), corner(parts, n)]),
  );
}

/**
 * @param {Workbench} view
 * @param {Judging} judging
 * @param {number[]} three These models stand at the corners.
 * @param {Spot[]} spots
 * @param {(shares: number[]) => void} pick
 */
export function triangle(
  { models, sides, fitted_on },
  { trial, tune, result },
  three,
  spots,
  pick,
) {
  /** @param {number[]} shares */
  const partsOf = (shares) => three.map((model) => shares[model]);
  /** @param {number[]} shares */
  const isInside = (shares) => sum(partsOf(shares)) > 99.5;
  /** @type {(shares: number[], score: number) => string} */
  const described = (shares, score) =>
    `${mixInWords(shares, models)}: ${scoreInWords(score, trial)}`;
  const ranked = [...spots].sort((one, other) => tune.sign * (one.score - other.score));
  const good = spots.filter((spot) => spot.isAsGood).map((spot) => partsOf(spot.shares));
  const { fitted } = result(trial.best);
  const bestWords = described(trial.best, fitted);
  const starred = seeksTheTop(trial) ? "the best blend" : "the tuned blend";
  const hint = isInside(trial.best)
    ? `★ ${bestWords}`
    : `Off the triangle, ${starred} is ${bestWords}`;
  const readout = html("p", { class: "readout" }, hint);

  const cells = spots.map(({ shares, score }) => {
    const rank = ranked.filter((other) => tune.sign * (other.score - score) <= 0).length;
    const cell = path(
      NEIGHBOURS.map((_, n) => corner(partsOf(shares), n)),
      {
        class: "cell",
        "fill-opacity": 0.14 + 0.86 * (rank / spots.length) ** 2, // by rank: the top is too flat to see
        "data-shares": shares.join(),
        onpointerenter: () => readout.replaceChildren(described(shares, score)),
        onclick: () => pick(shares),
      },
    );
    return cell;
  });
  const names = three.map((model, n) => {
    const { label } = models[model];
    return svg("text", NAMES[n], label.length > 20 ? `${label.slice(0, 19)}…` : label);
  });
  const [x, y] = at(partsOf(trial.best));
  const pins = svg("g", { class: "pins" });
  const unpinned = html("span");

  let takeaway = good.length
    ? `On ${fitted_on}, ${good.length} of these ${spots.length} mixes cannot be told from ${starred}, by a 95% paired interval. They lie inside the line.`
    : `On ${fitted_on}, each of these ${spots.length} mixes does worse than ${starred}.`;
  if (models.length > 3)
    takeaway += ` The corners are the three models that ${starred} weighs most.`;
  const higher = spots.filter(({ score }) => tune.sign * (score - fitted) > 1e-9).length;
  if (higher && !seeksTheTop(trial)) {
    takeaway += ` Of all the mixes, ${higher} score above it here. Tuning passes them over, because the top accuracy of so many is partly luck.`;
  }
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": takeaway,
      onpointerleave: () => readout.replaceChildren(hint),
    },
    cells,
    border(good).map((ends) => path(ends, { class: "border" })),
    isInside(trial.best) && svg("text", { class: "best", x, y: y + 6 }, "★"),
    names,
    pins,
  );
  const [worst, best] = [ranked[0], ranked[ranked.length - 1]].map(({ score }) =>
    scoreInWords(score, trial),
  );
  const legend = html("div", { class: "legend" }, worst, html("i"), best);

  /**
   * Pin each blend that has no other models than these three, and name those that have.
   * @param {number[][]} blends
   */
  function pin(blends) {
    const marks = sides.flatMap(({ name, colour }, side) => {
      if (!isInside(blends[side])) return [];
      return svg(
        "g",
        { transform: `translate(${at(partsOf(blends[side]))})` },
        svg("path", { d: "M0,0L-8,-16H8Z", fill: colour }),
        svg("circle", { cy: -22, r: 10, fill: colour }),
        svg("text", { y: -17.5 }, name),
      );
    });
    pins.replaceChildren(...marks.reverse());
    const outside = sides.filter((_, side) => !isInside(blends[side]));
    unpinned.textContent = outside
      .map(({ name }) => ` ${name} has no pin, since it weighs another model.`)
      .join("");
  }

  const element = html(
    "figure",
    { class: "triangle" },
    chart,
    legend,
    readout,
    html("figcaption", {}, takeaway, unpinned),
  );
  return { element, pin };
}
