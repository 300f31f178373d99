// All mixes of three models: a hexagon for each, and a line around those as good as the best.

import { html, svg } from "../dom.js";
import { through } from "./axes.js";
import { sum } from "./shares.js";

/** @import { Mounted } from "../host.js" */
/** @import { Cell, Triangle } from "./view.js" */

const [WIDTH, HEIGHT, SIDE] = [400, 400, 360];
const BASE = 52 + (SIDE * Math.sqrt(3)) / 2;
const CORNERS = [
  [(WIDTH - SIDE) / 2, BASE],
  [WIDTH / 2, 52],
  [(WIDTH + SIDE) / 2, BASE],
];
const NEIGHBOURS = [
  [-1, 0, 1],
  [0, -1, 1],
  [1, -1, 0],
  [1, 0, -1],
  [0, 1, -1],
  [-1, 1, 0],
];

/** @param {number[]} shares */
const at = (shares) =>
  [0, 1].map((axis) => sum(shares.map((share, n) => (share * CORNERS[n][axis]) / 100)));
/** @type {(shares: number[], by: number, ...steps: number[][]) => number[]} */
const moved = (shares, by, ...steps) =>
  shares.map((share, n) => share + by * sum(steps.map((step) => step[n])));
/** @type {(shares: number[], step: number, n: number) => number[]} */
const corner = (shares, step, n) =>
  at(moved(shares, step / 3, NEIGHBOURS[n % 6], NEIGHBOURS[(n + 1) % 6]));

/**
 * The sides of good cells that face no other good cell.
 * @param {Cell[]} cells
 * @param {number} step
 */
export function border(cells, step) {
  const good = cells.filter((cell) => cell.as_good).map((cell) => cell.shares);
  const known = new Set(good.map(String));
  return good.flatMap((shares) =>
    [...NEIGHBOURS.keys()]
      .filter((n) => !known.has(String(moved(shares, step, NEIGHBOURS[n]))))
      .map((n) => through([corner(shares, step, n + 5), corner(shares, step, n)])),
  );
}

/** @param {Mounted<Triangle>} mounted */
export default function ({ parentElement, data, setTriggerValue }) {
  const { cells, step } = data;
  const readout = html("p", {}, data.hint);
  const hexagons = cells.map(({ shares, shade, words }) =>
    svg("path", {
      class: "cell",
      d: `${through(NEIGHBOURS.map((_, n) => corner(shares, step, n)))}Z`,
      "fill-opacity": shade,
      "data-shares": shares.join(),
      onpointerenter: () => readout.replaceChildren(words),
      onclick: () => setTriggerValue("picked", shares),
    }),
  );
  const names = data.models.map((name, n) => {
    const [x, y] = [
      [6, BASE + 30],
      [WIDTH / 2, 14],
      [WIDTH - 6, BASE + 30],
    ][n];
    const words = name.length > 20 ? `${name.slice(0, 19)}…` : name;
    return svg("text", { x, y, "text-anchor": ["start", "middle", "end"][n] }, words);
  });
  const marks = data.blends.map(({ name, shares, colour }) =>
    svg(
      "g",
      { class: "mark", transform: `translate(${at(shares)})` },
      svg("path", { d: "M0,0L-8,-16H8Z", fill: colour }),
      svg("circle", { cy: -22, r: 10, fill: colour }),
      svg("text", { y: -17.5 }, name),
    ),
  );
  const [x, y] = at(data.best);
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": data.takeaway,
      onpointerleave: () => readout.replaceChildren(data.hint),
    },
    hexagons,
    svg("path", { class: "border", d: border(cells, step).join("") }),
    svg("text", { class: "best", x, y: y + 6 }, "★"),
    names,
    marks,
  );
  const [worst, best] = data.ends;
  parentElement.querySelector("figure")?.remove();
  parentElement.append(
    html("figure", {}, chart, html("div", { class: "legend" }, worst, html("i"), best), readout),
  );
}
