// The workbench: two blends side by side, and the verdict between them. Every host shows this one.

import { html } from "../dom.js";
import { rightByGap, rocCurve } from "./curves.js";
import { judging } from "./judging.js";
import { landscape } from "./landscape.js";
import { Panel } from "./panel.js";
import { mixed, unpacked } from "./rows.js";
import { areSame, around, inPercent, sum } from "./shares.js";
import { seeksTheTop, verdict } from "./verdicts.js";

/** @import { Point } from "./curves.js" */
/** @import { Judging } from "./judging.js" */
/** @import { Scene } from "./panel.js" */
/** @import { Table } from "./rows.js" */
/** @import { Choice, Rows, Setting, Trial, Workbench } from "./view.js" */
/**
 * @typedef {object} Host A host is the app, a page or the story, and it adds these.
 * @property {(setting: Setting) => void} [changed] The visitor has changed the setting.
 * @property {(side: number, shares: number[], trial: Trial) => HTMLElement[]} [actions]
 * @property {(side: number, locked: Set<number>) => void} [findBest] Only Python can search.
 * @property {HTMLElement[]} [tools] These stand beside the choice of metric.
 * @property {boolean} [isBrief] It leaves out the choice of metric and all below the verdict.
 */

export class Bench {
  #choices = html("div", { class: "choices", role: "group", "aria-label": "Metric" });
  #faults = html("div", { class: "faults", role: "alert" });
  #verdict = html("p", { class: "verdict", role: "status" });
  #below = html("div", { class: "below" });
  /** @type {ReturnType<typeof stageOf> | null} */
  #stage = null;
  /** @type {ReturnType<typeof landscape> | null} */
  #landscape = null;
  #host;
  #tables;
  #panels;

  /**
   * @param {Workbench} view
   * @param {Rows} rows
   * @param {Host} host
   */
  constructor(view, rows, host) {
    this.view = view;
    this.#host = host;
    this.#tables = { fitted: unpacked(rows.fitted), judged: rows.judged && unpacked(rows.judged) };
    /** @type {Setting} */
    this.setting = this.usual = { ...view.trials[0].choice, blends: {} };
    this.#panels = view.sides.map(
      (side, place) =>
        new Panel(view, side, view.trials[0].starts[place], {
          moving: () => this.#stepBack(),
          rested: (shares) => this.#choose(place, shares),
        }),
    );
    const panels = this.#panels.map((panel) => panel.element);
    this.element = html(
      "div",
      { class: "workbench" },
      !host.isBrief && html("div", { class: "toolbar" }, this.#choices, host.tools),
      this.#faults,
      html("div", { class: "blends" }, panels, this.#verdict),
      this.#below,
    );
  }

  /** Give the choice that the setting asks for, or the nearest that there is. */
  get choice() {
    const { choices } = this.view;
    const ofMetric = choices.filter(({ metric }) => metric === this.setting.metric);
    return ofMetric.find(({ ranks }) => ranks === this.setting.ranks) ?? ofMetric[0] ?? choices[0];
  }

  /** Give the trial of that choice. In the app, it is missing until Python has sent it. */
  get trial() {
    return this.view.trials.find((each) => isSameChoice(each.choice, this.choice));
  }

  /** Give the shares of each side: the visitor's, or else those that the trial starts with. */
  get blends() {
    const { starts } = this.#stage?.judging.trial ?? this.view.trials[0];
    return this.view.sides.map(({ name }, side) => {
      const own = new Map(Object.entries(this.setting.blends[name] ?? {}));
      const weights = this.view.models.map((model) => own.get(model.name) ?? 0);
      return sum(weights) ? inPercent(weights) : starts[side];
    });
  }

  /** Give the setting with both sides spelt out, which means the same wherever it is opened. */
  get whole() {
    const { metric, ranks } = this.choice;
    const entries = this.blends.map((shares, side) => [
      this.view.sides[side].name,
      this.#named(shares),
    ]);
    return { metric, ranks, blends: Object.fromEntries(entries) };
  }

  /**
   * Take a setting from outside, such as that of a link.
   * @param {Setting} setting
   * @param {{faults?: string[], keepsLocks?: boolean}} options
   */
  set(setting, { faults = [], keepsLocks = false } = {}) {
    const before = this.blends;
    this.setting = setting;
    for (const [side, shares] of this.blends.entries()) {
      if (!keepsLocks && !areSame(shares, before[side])) this.#panels[side].locked.clear();
    }
    this.#faults.replaceChildren(...faults.map((fault) => html("p", {}, fault)));
    this.#draw();
  }

  /**
   * Take a newer view of the same rows. The app sends one for each metric that is chosen.
   * @param {Workbench} view
   */
  update(view) {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.view = view;
    this.#draw();
  }

  /** @param {number[]} shares */
  #named(shares) {
    return Object.fromEntries(this.view.models.map(({ name }, model) => [name, shares[model]]));
  }

  /** @type {(side: number, shares: number[]) => void} */
  #choose(side, shares) {
    if (areSame(shares, this.blends[side])) return this.#draw();
    const blends = { ...this.setting.blends, [this.view.sides[side].name]: this.#named(shares) };
    this.#change({ ...this.setting, blends });
  }

  /** @param {Setting} setting */
  #change(setting) {
    this.set(setting, { keepsLocks: true });
    this.#host.changed?.({ ...setting, metric: this.choice.metric, ranks: this.choice.ranks });
  }

  /** While a slider moves, what was said of the last blend steps back. */
  #stepBack() {
    this.element.classList.add("moving");
    this.#landscape?.pause();
  }

  #draw() {
    const { choice, trial } = this;
    this.#drawChoices(choice);
    this.element.classList.toggle("waiting", !trial);
    this.element.classList.remove("moving");
    if (!trial) {
      this.#verdict.className = "verdict";
      this.#verdict.replaceChildren(`Finding the best weights for ${choice.title}…`);
      return;
    }
    if (this.#stage?.judging.trial !== trial) this.#setStage(trial);
    if (!this.#stage) return;
    const { blends } = this;
    const stage = this.#stage;
    for (const [side, panel] of this.#panels.entries()) {
      const curve = stage.curveOf(stage.judging.tune.table, blends[1 - side]);
      panel.show(blends[side], { ...stage, other: { side: this.view.sides[1 - side], curve } });
      this.#drawActions(side, blends[side], trial);
    }
    const { tone, claim, detail } = verdict(this.view, stage.judging, blends);
    this.#verdict.className = `verdict ${tone}`;
    this.#verdict.replaceChildren(html("strong", {}, claim), " ", detail);
    this.#landscape?.show(blends);
  }

  /** @param {Trial} trial */
  #setStage(trial) {
    this.#stage = stageOf(judging(trial, this.#tables, this.view.live_rows));
    if (this.#host.isBrief) return;
    this.#landscape = landscape(this.view, this.#stage.judging, (side, shares) => {
      this.#panels[side].locked.clear();
      this.#choose(side, shares);
    });
    this.#below.replaceChildren(
      html("p", { class: "method" }, trial.method),
      this.#landscape.element,
    );
  }

  /** @param {Choice} chosen */
  #drawChoices(chosen) {
    const { choices } = this.view;
    const titles = new Map(choices.map(({ metric, title }) => [metric, title]));
    const buttons = [...titles].map(([metric, title]) =>
      button(title, () => this.#change({ ...this.setting, metric }), {
        "aria-pressed": String(metric === chosen.metric),
      }),
    );
    if (choices.filter(({ metric }) => metric === chosen.metric).length > 1) {
      const toggle = () => this.#change({ ...this.setting, ranks: !chosen.ranks });
      buttons.push(
        button("Blend ranks", toggle, { class: "ranks", "aria-pressed": String(chosen.ranks) }),
      );
    }
    refill(this.#choices, buttons);
  }

  /** @type {(side: number, shares: number[], trial: Trial) => void} */
  #drawActions(side, shares, trial) {
    const { locked, actions } = this.#panels[side];
    const best = () => {
      if (locked.size && this.#host.findBest) return this.#host.findBest(side, locked);
      locked.clear();
      this.#choose(side, trial.best);
    };
    const stacked = () => this.#choose(side, around(shares, trial.stacked, locked));
    const words = seeksTheTop(trial) ? `Best on ${this.view.fitted_on}` : "Tuned";
    refill(actions, [
      button(words, best, { title: "Take the weights that the search has found." }),
      button("Stacked", stacked, { title: "Take the weights of a ridge regression." }),
      ...(this.#host.actions?.(side, shares, trial) ?? []),
    ]);
  }
}

/**
 * @param {string} words
 * @param {() => void} onclick
 * @param {import("../dom.js").Attributes} more
 */
export function button(words, onclick, more = {}) {
  return html("button", { type: "button", onclick, ...more }, words);
}

/** @type {(one: Choice, other: Choice) => boolean} */
const isSameChoice = (one, other) => one.metric === other.metric && one.ranks === other.ranks;

/**
 * Replace a row of buttons, and leave the keyboard's focus at the same place in it.
 * @type {(row: HTMLElement, buttons: HTMLElement[]) => void}
 */
function refill(row, buttons) {
  const focused = [...row.children].findIndex((child) => child.matches(":focus"));
  row.replaceChildren(...buttons);
  buttons[focused]?.focus();
}

/**
 * Add the curve of each panel's second chart to a judging. The last few curves are remembered.
 * @param {Judging} judging
 */
function stageOf(judging) {
  const { bands } = judging.trial;
  /** @type {Map<Table, (blend: Float64Array) => Point[]>} */
  const tracers = new Map();
  /** @type {Map<string, Point[]>} */
  const known = new Map();
  for (const table of new Set([judging.tune.table, judging.live.table])) {
    tracers.set(
      table,
      bands ? rightByGap(table, bands.edges) : (blend) => rocCurve(table.truth, blend),
    );
  }
  /** @type {Scene["curveOf"]} */
  function curveOf(table, shares, blend) {
    const key = `${table.truth.length} ${shares}`;
    const curve =
      known.get(key) ?? tracers.get(table)?.(blend ?? mixed(table.guesses, shares)) ?? [];
    if (known.size > 500) known.clear();
    known.set(key, curve);
    return curve;
  }
  return { judging, curveOf };
}
