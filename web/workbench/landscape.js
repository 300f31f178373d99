// "Where the good blends lie": the triangle and the curve, worked out between the frames.

import { html } from "../dom.js";
import { shareCurve } from "./share-curve.js";
import { alongShare, byWeight, mixesOfThree } from "./surveys.js";
import { triangle } from "./triangle.js";

/** @import { Judging } from "./judging.js" */
/** @import { Spot } from "./surveys.js" */
/** @import { Workbench } from "./view.js" */

const SLICE = 10; // milliseconds of work, before the page gets a turn
const MANY_ROWS = 20_000; // so many are surveyed only while the visitor looks

/**
 * @param {Workbench} view
 * @param {Judging} judging
 * @param {(side: number, shares: number[]) => void} pick
 */
export function landscape(view, judging, pick) {
  const { models, sides } = view;
  const heaviest = byWeight(judging.trial.best);
  const three = heaviest.slice(0, 3).sort((one, other) => one - other);
  const ofCurve = waiting();
  const ofTriangle = waiting();
  const varied = menu(
    "Vary the share of",
    models.map(({ label }) => label),
    heaviest[1],
    () => resume(),
  );
  const picked = menu(
    "A click sets blend",
    sides.map(({ name }) => name),
    0,
    () => {},
  );
  const element = html(
    "section",
    { class: models.length > 2 ? "landscape of-two" : "landscape" },
    html("h2", {}, "Where the good blends lie"),
    models.length > 2 && html("div", {}, picked.element, ofTriangle),
    html("div", {}, models.length > 2 && varied.element, ofCurve),
  );

  /** @type {number[][]} */
  let blends = [];
  /** @type {Map<string, Spot[]>} These are the curves on show, by their model and shares. */
  let known = new Map();
  /** @type {(blends: number[][]) => void} */
  let pin = () => {};
  /** @type {Generator<void, void>[]} */
  let jobs = [];
  let timer = 0;
  let isPaused = false;
  let isWanted = judging.tune.table.truth.length <= MANY_ROWS;

  function* drawCurves() {
    const model = varied.select.selectedIndex;
    const earlier = known;
    known = new Map();
    const curves = [];
    for (const shares of blends) {
      const key = `${model} ${shares}`;
      const curve = earlier.get(key) ?? (yield* alongShare(judging.tune, shares, model));
      known.set(key, curve);
      curves.push(curve);
    }
    ofCurve.replaceChildren(shareCurve(view, judging.trial, model, blends, curves));
    ofCurve.removeAttribute("aria-busy");
  }

  function* drawTriangle() {
    if (models.length < 3) return;
    const spots = yield* mixesOfThree(judging.tune, three, judging.trial.best);
    const drawn = triangle(view, judging, three, spots, (shares) =>
      pick(picked.select.selectedIndex, shares),
    );
    pin = drawn.pin;
    pin(blends);
    ofTriangle.replaceChildren(drawn.element);
    ofTriangle.removeAttribute("aria-busy");
  }
  const triangleJob = drawTriangle();

  function work() {
    clearTimeout(timer);
    if (isPaused || !isWanted) return;
    const end = performance.now() + SLICE;
    while (jobs.length && performance.now() < end) if (jobs[0].next().done) jobs.shift();
    if (jobs.length && element.isConnected) timer = setTimeout(work);
  }

  function resume() {
    ofCurve.setAttribute("aria-busy", "true");
    jobs = [drawCurves(), triangleJob];
    isPaused = false;
    clearTimeout(timer);
    timer = setTimeout(work);
  }

  new IntersectionObserver((changes) => {
    const isSeen = Boolean(changes.at(-1)?.isIntersecting);
    isWanted = isSeen || judging.tune.table.truth.length <= MANY_ROWS;
    work();
  }).observe(element);

  return {
    element,
    pause() {
      isPaused = true;
    },
    /** @param {number[][]} atRest */
    show(atRest) {
      blends = atRest;
      pin(blends);
      resume();
    },
  };
}

const waiting = () =>
  html("div", { class: "survey", "aria-busy": "true" }, html("p", {}, "Scoring the mixes…"));

/**
 * @param {string} title
 * @param {string[]} options
 * @param {number} chosen
 * @param {() => void} onchange
 */
function menu(title, options, chosen, onchange) {
  const items = options.map((words, n) => html("option", { selected: n === chosen }, words));
  const select = html("select", { onchange }, items);
  return { element: html("label", { class: "menu" }, title, select), select };
}
