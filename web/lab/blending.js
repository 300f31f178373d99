// The share of right pairs for every mix of the student's model with the stored one.

import { html } from "../dom.js";
import { frame } from "../figures/frame.js";
import { around, dot, look, path, plot } from "../figures/plot.js";
import { inPerCent } from "./marks.js";
import { SHARES } from "./settings.js";

/** @import { Marks } from "./training.js" */
/** @import { Lab } from "./view.js" */

/** @param {Lab} view */
export function blending({ partner }) {
  const readouts = html("dl", { role: "status" });
  /** @type {number[]} */
  let rights = [];
  let step = 0;
  /** @param {number} value */
  const format = (value) => `${value}%`;
  const chart = plot((width) => {
    const across = { title: "Your model's share", span: [0, 100], format };
    const up = {
      title: "Unseen pairs right",
      span: around(rights.length ? rights : [50], 0.2),
      format,
    };
    const { x, y, marks, height } = frame(width, 230, across, up);
    const points = rights.map((right, n) => [x(SHARES[n]), y(right)]);
    if (!points.length) return { height, marks };
    const here = dot(points[step][0], points[step][1], 7, look("solid edged", "var(--accent)"));
    return { height, marks: [marks, path(points, look("stroke", "var(--accent)")), here] };
  }, "The share of unseen pairs that each mix puts in the right order.");

  /** @type {(blends: Marks[], share: number) => void} */
  function show(blends, share) {
    rights = blends.map(({ pairs }) => 100 * pairs);
    step = SHARES.indexOf(share);
    const named = [
      ["Your model", blends.length - 1],
      [partner, 0],
      ["Your blend", step],
    ];
    readouts.replaceChildren(
      ...named.map(([name, n]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, inPerCent(blends[Number(n)].pairs))),
      ),
    );
    chart.redraw();
  }
  return { readouts, chart: chart.element, show };
}
