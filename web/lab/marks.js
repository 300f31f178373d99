// How well the model does on the texts that it read and on unseen ones, and a log of the tries.

import { html, svg } from "../dom.js";
import { frame } from "../figures/frame.js";
import { around, line, look, plot } from "../figures/plot.js";
import { amount, number } from "../game/numbers.js";
import { keptInTab, table, ticksOf } from "../worksheet.js";
import { KINDS } from "./settings.js";

/** @import { Trained } from "./training.js" */
/** @import { Lab, Specimen } from "./view.js" */

const MOST_TRIES = 12;

/** @param {number} share There is no share where there are no pairs. */
export const inPerCent = (share) =>
  Number.isNaN(share) ? "no pairs" : `${(100 * share).toFixed(1)}%`;

/**
 * Makes a panel with one shelf's marks, above its guesses against the truth.
 * @param {string} name
 * @param {Specimen[]} texts
 * @param {number[]} ends The lowest and the highest truth of both shelves.
 * @param {Lab} view
 */
export function panel(name, texts, ends, { measure }) {
  const title = html("h3");
  const figure = html("output");
  const error = html("span", { class: "aside" });
  /** @type {Float64Array} */
  let guesses = new Float64Array();
  const span = around(ends);
  const format = ticksOf(measure);
  const chart = plot((width) => {
    const sides = [`True ${measure.label}`, "Guess"].map((each) => ({ title: each, span, format }));
    const { x, y, marks, height } = frame(width, Math.min(250, 1.15 * width), sides[0], sides[1]);
    const dots = Array.from(guesses, (guess, n) => {
      const within = Math.min(Math.max(guess, span[0]), span[1]);
      return `M${x(texts[n].truth).toFixed(1)} ${y(within).toFixed(1)}h0.01`;
    });
    const perfect = line(x(span[0]), y(span[0]), x(span[1]), y(span[1]), look("dashed"));
    const cloud = svg("path", {
      d: dots.join(""),
      class: guesses.length > 200 ? "dots many" : "dots",
    });
    return { height, marks: [marks, perfect, cloud] };
  }, `${name}: each guess against the true ${measure.label}. A perfect guess lies on the diagonal.`);

  /** @param {Trained["unseen"]} result */
  function show(result) {
    guesses = result.guesses;
    title.textContent = `${name} (${guesses.length.toLocaleString("en-US")})`;
    figure.textContent = inPerCent(result.marks.pairs);
    error.textContent = `of pairs right. Off by ${amount(result.marks.error, measure)} on average.`;
    chart.redraw();
  }
  return { element: html("div", { class: "panel" }, title, figure, error, chart.element), show };
}

/**
 * Makes a table of the latest tries, the newest first.
 * @param {Lab} view
 */
export function log({ file, measure }) {
  /** @type {ReturnType<typeof keptInTab<string[]>>} */
  const tries = keptInTab(`lab:${file}`);
  const element = html("div", { class: "tries" });
  const caption = `Your tries: the pairs right, and the ${measure.unit} off on unseen texts`;
  const heads = ["Texts", "Terms", "Penalty", "Training", "Unseen", "Off by"];

  /** @param {Trained} trained */
  function add({ settings: { size, kind, penalty }, training, unseen }) {
    const chosen = [size.toLocaleString("en-US"), KINDS[kind], String(penalty)];
    const marks = [training, unseen].map((each) => inPerCent(each.marks.pairs));
    tries.set(chosen.join(), [...chosen, ...marks, number(unseen.marks.error, measure)]);
    element.replaceChildren(table(caption, heads, tries.newestFirst().slice(0, MOST_TRIES)));
  }
  return { element, add };
}
