// One blend: sliders that share 100%, and a score and two charts that follow them frame by frame.

import { html } from "../dom.js";
import { plot } from "../figures/plot.js";
import { classes, gaps, roc, scatter } from "./charts.js";
import { mixed } from "./rows.js";
import { apportioned, areSame, withShare } from "./shares.js";
import { slider } from "./slider.js";
import { judgedInWords, scoreInWords } from "./verdicts.js";

/** @import { Traced } from "./charts.js" */
/** @import { Point } from "./curves.js" */
/** @import { Judging } from "./judging.js" */
/** @import { Table } from "./rows.js" */
/** @import { Side, Workbench } from "./view.js" */
/**
 * @typedef {object} Scene A scene is all that a panel needs to know beside its own shares.
 * @property {Judging} judging
 * @property {(table: Table, shares: number[], blend?: Float64Array) => Point[]} curveOf A caller
 *   that has mixed the guesses already passes them as `blend`.
 * @property {Traced} other
 */
/**
 * @typedef {object} Listener
 * @property {() => void} moving The shares have begun to move.
 * @property {(shares: number[]) => void} rested They have come to rest here.
 */

const QUIET = 150; // milliseconds after the last key, until the shares count as at rest
const IN_VIEW = 5; // sliders. More of them scroll, with the heaviest first
const AROUND = 410; // pixels: the height of the page around the charts
const SLIDER = 28; // pixels: the height of a slider
const LOCKS_FROM = 4; // models

export class Panel {
  /** @type {Set<number>} */
  locked = new Set();
  #score = html("strong");
  #unit = html("span");
  #judged = html("p", { class: "judged" });
  /** @type {Set<number>} These sliders wait for the end of a drag, which spares each frame. */
  #outOfView = new Set();
  #isHeld = false;
  #isMoving = false;
  #timer = 0;
  #frame = 0;
  /**
   * This is where the moving slider began, so that a trip to 100% and back loses no proportions.
   * @type {{ model: number, shares: number[] } | null}
   */
  #from = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{truth: Float64Array, blend: Float64Array, curve: Point[]} | null} */
  #shown = null;
  #view;
  #side;
  #listener;
  #sliders;
  #charts;

  /**
   * @param {Workbench} view
   * @param {Side} side
   * @param {number[]} shares
   * @param {Listener} listener
   */
  constructor(view, side, shares, listener) {
    this.#view = view;
    this.#side = side;
    this.#listener = listener;
    this.shares = shares;
    this.#sliders = view.models.map((model, place) => slider(model, side.name, this.#hand(place)));
    this.#charts = [plot((width) => this.#guesses(width)), plot((width) => this.#curve(width))];
    this.actions = html("div", { class: "actions" });
    const order = [...shares.keys()];
    if (order.length > IN_VIEW) order.sort((one, other) => shares[other] - shares[one]);
    const rows = order.map((place) => this.#sliders[place].row);
    this.element = html(
      "section",
      { class: "panel", style: `--blend:${side.colour}`, "aria-label": `Blend ${side.name}` },
      html("header", {}, html("h3", {}, `Blend ${side.name}`), this.#score, this.#unit),
      html("div", { class: "weights", style: `--rows:${rows.length}` }, rows),
      html(
        "div",
        { class: "charts live" },
        this.#charts.map((chart) => chart.element),
      ),
      this.#judged,
      this.actions,
    );
    for (const [place, { row }] of this.#sliders.entries()) {
      new IntersectionObserver((changes) => {
        if (changes.at(-1)?.isIntersecting) this.#outOfView.delete(place);
        else this.#outOfView.add(place);
      }).observe(row);
    }
  }

  /**
   * Show shares at rest, on all rows. A slider that is in the visitor's hand stays where it is.
   * @param {number[]} shares
   * @param {Scene} scene
   */
  show(shares, scene) {
    this.#scene = scene;
    if (!this.#isMoving && !areSame(shares, this.shares)) {
      this.shares = shares;
      this.#from = null;
    }
    const { how, score, range } = judgedInWords(scene.judging, shares);
    this.#judged.replaceChildren(`${how}: `, html("b", {}, score), ` (${range})`);
    this.#draw();
  }

  /**
   * @param {number} model
   * @returns {import("./slider.js").Hand}
   */
  #hand(model) {
    let shares = this.shares;
    let from = this.#from;
    const toggleLock = () => {
      if (!this.locked.delete(model)) this.locked.add(model);
      this.#from = null;
      this.#draw();
    };
    return {
      hold: () => {
        this.#isHeld = true;
        shares = this.shares;
        from = this.#from;
      },
      move: (value) => this.#move(model, value),
      undo: () => {
        this.shares = shares;
        this.#from = from;
      },
      release: () => this.#release(),
      toggleLock: this.shares.length >= LOCKS_FROM ? toggleLock : null,
    };
  }

  /** @type {(model: number, value: number) => void} */
  #move(model, value) {
    if (this.#from?.model !== model) this.#from = { model, shares: this.shares };
    this.shares = withShare(this.#from.shares, model, value, this.locked);
    if (!this.#isMoving) this.#listener.moving();
    this.#isMoving = true;
    this.#frame ||= requestAnimationFrame(() => this.#draw());
    clearTimeout(this.#timer);
    if (!this.#isHeld) this.#timer = setTimeout(() => this.#release(), QUIET);
  }

  #release() {
    const hasMoved = this.#isMoving;
    this.#isHeld = false;
    this.#isMoving = false;
    if (hasMoved) this.#listener.rested(this.shares);
    else this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const percents = apportioned(this.shares, 100);
    for (const [model, { show }] of this.#sliders.entries()) {
      if (this.#isHeld && this.#outOfView.has(model)) continue;
      show(this.shares[model], percents[model], this.locked.has(model));
    }
    if (!this.#scene) return;
    const { judging, curveOf } = this.#scene;
    const judge = this.#isMoving ? judging.live : judging.tune;
    const blend = mixed(judge.table.guesses, this.shares);
    const score = this.#isMoving
      ? judge.jackknife(judge.answers(blend)).value
      : judging.result(this.shares).fitted;
    const words = scoreInWords(score, judging.trial);
    this.#score.textContent = judge === judging.tune ? words : `≈ ${words}`;
    const name = judging.trial.score_name.replace(/^[A-Z][a-z]/, (start) => start.toLowerCase());
    this.#unit.textContent = `${name} on ${this.#view.fitted_on}`;
    // The dots are always those of the sample, so that they do not jump when a drag ends.
    const table = judging.trial.bands ? judging.live.table : judge.table;
    const dots = table === judge.table ? blend : mixed(table.guesses, this.shares);
    const curve = curveOf(judge.table, this.shares, blend);
    this.#shown = { truth: table.truth, blend: dots, curve };
    for (const chart of this.#charts) chart.redraw();
    this.element.dataset.shares = String(this.shares);
  }

  /** @param {number} width */
  #guesses(width) {
    if (!this.#scene || !this.#shown) return { height: this.#size(width)[1], marks: [] };
    const { trial } = this.#scene.judging;
    const draw = trial.bands ? scatter : classes;
    return draw(this.#size(width), trial, this.#shown.truth, this.#shown.blend, this.#side.colour);
  }

  /** @param {number} width */
  #curve(width) {
    if (!this.#scene || !this.#shown) return { height: this.#size(width)[1], marks: [] };
    const { judging, other } = this.#scene;
    const own = { side: this.#side, curve: this.#shown.curve };
    const { bands } = judging.trial;
    return bands
      ? gaps(this.#size(width), bands.title, own, other)
      : roc(this.#size(width), own, other);
  }

  /**
   * Give a chart the height that lets both blends and the verdict fit a laptop's screen.
   * @param {number} width
   */
  #size(width) {
    const room = innerHeight - AROUND - SLIDER * Math.min(this.shares.length, IN_VIEW + 1);
    return [width, Math.max(160, Math.min(room, 0.9 * width, 260))];
  }
}
