// One blend: sliders that share 100 %, and a score and two charts that follow them frame by frame.

import { html, svg } from "../dom.js";
import { classes, curves, scatter } from "./charts.js";
import { askForRows } from "./rows.js";
import { mixed } from "./scoring.js";
import { apportioned, withShare } from "./shares.js";
import { slider } from "./slider.js";

/** @import { Mounted } from "../host.js" */
/** @import { Sample } from "./rows.js" */
/** @import { Panel } from "./view.js" */

const QUIET = 150; // milliseconds after the last key, before the server is told
const IN_VIEW = 5; // sliders. More of them scroll, with the heaviest first

class LivePanel {
  figure = html("strong");
  unit = html("span");
  cloud = html("canvas");
  left = svg("svg", { role: "img" });
  right = svg("svg", { role: "img" });
  listening = new AbortController();
  /** @type {Set<number>} These sliders wait for the end of a drag, which spares each frame. */
  outOfView = new Set();
  isHeld = false;
  isUnsent = false;
  sent = 0;
  timer = 0;
  frame = 0;
  /**
   * Where the moving slider began, so that a trip to 100 % and back loses no proportions.
   * @type {{ place: number, shares: number[] } | null}
   */
  from = null;
  /** @type {Sample | null} */
  rows = null;
  /** @type {((shares: number[]) => void) | null} */
  redraw = null;

  /** @param {Mounted<Panel>} mounted */
  constructor({ data, parentElement, setStateValue }) {
    this.data = data;
    this.tell = setStateValue;
    this.shares = data.own.shares;
    this.locked = new Set(data.locked);
    this.sliders = data.models.map((model, place) =>
      slider(model, data.own.name, this.hand(place)),
    );
    const order = [...this.shares.keys()];
    if (order.length > IN_VIEW) order.sort((a, b) => this.shares[b] - this.shares[a]);
    this.node = html(
      "div",
      { class: "panel", style: `--blend:${data.own.colour}` },
      html("header", {}, html("h3", {}, `Blend ${data.own.name}`), this.figure, this.unit),
      html(
        "div",
        { class: "sliders", style: `--sliders:${order.length}` },
        order.map((place) => this.sliders[place].row),
      ),
      html(
        "div",
        { class: "charts" },
        html("div", {}, this.cloud, this.left),
        html("div", {}, this.right),
      ),
    );
    parentElement.append(this.node);
    for (const [place, { row }] of this.sliders.entries()) {
      new IntersectionObserver((changes) => {
        if (changes.at(-1)?.isIntersecting) this.outOfView.delete(place);
        else this.outOfView.add(place);
      }).observe(row);
    }
    new ResizeObserver(() => this.layOut()).observe(this.left);
  }

  /**
   * @param {number} place
   * @returns {import("./slider.js").Hand}
   */
  hand(place) {
    let before = {};
    const toggleLock = () => {
      if (!this.locked.delete(place)) this.locked.add(place);
      this.from = null;
      this.isUnsent = true;
      this.release();
      this.draw();
    };
    return {
      hold: () => {
        this.isHeld = true;
        before = { shares: this.shares, from: this.from, isUnsent: this.isUnsent };
      },
      move: (value) => this.move(place, value),
      undo: () => Object.assign(this, before).draw(),
      release: () => this.release(),
      toggleLock: this.shares.length > 3 ? toggleLock : null,
    };
  }

  /**
   * @param {number} place
   * @param {number} value
   */
  move(place, value) {
    if (this.from?.place !== place) this.from = { place, shares: this.shares };
    this.shares = withShare(this.from.shares, place, value, this.locked);
    this.isUnsent = true;
    this.frame ||= requestAnimationFrame(() => this.draw());
    clearTimeout(this.timer);
    if (!this.isHeld) this.timer = setTimeout(() => this.release(), QUIET);
  }

  release() {
    this.isHeld = false;
    this.frame ||= requestAnimationFrame(() => this.draw());
    if (!this.isUnsent) return;
    [this.isUnsent, this.sent] = [false, Date.now()];
    this.tell("moved", { shares: this.shares, locked: [...this.locked], at: this.sent });
  }

  /** Whether the server has yet to hear of the latest move. */
  get isAhead() {
    return this.isUnsent || (this.sent > 0 && this.sent !== this.data.heard);
  }

  /** @param {Mounted<Panel>} mounted */
  update({ data, setStateValue }) {
    [this.data, this.tell] = [data, setStateValue];
    if (!this.isAhead) {
      this.locked = new Set(data.locked);
      if (data.own.shares.some((share, model) => Math.abs(share - this.shares[model]) > 1e-6)) {
        [this.shares, this.from] = [data.own.shares, null];
      }
    }
    this.listening.abort();
    this.listening = new AbortController();
    this.draw();
    askForRows((rows) => {
      this.rows = rows;
      this.layOut();
    }, this.listening.signal);
  }

  layOut() {
    const { rows, data } = this;
    if (rows?.stamp !== data.stamp || !this.left.clientWidth) return;
    const first = mixed(rows.guesses, this.shares);
    const other = { ...data.other, ...rows.score(mixed(rows.guesses, data.other.shares)) };
    const drawCurve = curves(this.right, rows, rows.score(first).curve, other);
    const drawGuesses = rows.bands
      ? scatter(this.left, this.cloud, rows, data.own.colour)
      : classes(this.left, rows, first);
    this.redraw = (shares) => {
      if (this.data.stamp !== rows.stamp) return;
      const blend = mixed(rows.guesses, shares);
      const { scores, curve } = rows.score(blend);
      this.write(scores[this.data.metric]);
      drawGuesses(blend);
      drawCurve(curve);
      this.node.dataset.figures = JSON.stringify({ ...scores, curve, shares });
    };
    this.draw();
  }

  draw() {
    this.frame = 0;
    const percents = apportioned(this.shares, 100);
    for (const [model, { show }] of this.sliders.entries()) {
      if (this.isHeld && this.outOfView.has(model)) continue;
      show(this.shares[model], percents[model], this.locked.has(model));
    }
    document.body.classList.toggle(`blend-${this.data.own.name}-is-ahead`, this.isAhead);
    this.redraw?.(this.shares);
  }

  /** @param {number} sampled */
  write(sampled) {
    const { metric, exact, unit, digits } = this.data;
    const isRough = exact !== null && this.isAhead;
    const words = (exact === null || isRough ? sampled : exact).toLocaleString("en", {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      style: metric === "pairs" ? "percent" : "decimal",
    });
    this.figure.textContent = (isRough ? "≈ " : "") + words;
    this.unit.textContent = unit;
  }
}

/** @type {WeakMap<Node, LivePanel>} */
const panels = new WeakMap();

/** @param {Mounted<Panel>} mounted */
export default function (mounted) {
  const panel = panels.get(mounted.parentElement) ?? new LivePanel(mounted);
  panels.set(mounted.parentElement, panel);
  panel.update(mounted);
  const { listening } = panel;
  return () => listening.abort();
}
