// The workbench in the app. The browser owns the setting and its link, and tells Python of both.

import { copyLink, follow, query, remember } from "./address.js";
import { Bench, button } from "./bench.js";
import { hasSetting, isForeign, written } from "./link.js";

/** @import { InApp, Rows, Trial } from "./view.js" */
/** @typedef {import("../host.js").Mounted<InApp>} Mounted */

class InTheApp {
  /** @type {Bench | null} */
  bench = null;
  /** @type {string | undefined} */
  lastOrder;

  /** @param {Mounted} mounted */
  constructor(mounted) {
    this.mounted = mounted;
    this.page = location.pathname;
    addEventListener("popstate", () => this.goBack());
  }

  /** @param {Mounted} mounted */
  update(mounted) {
    this.mounted = mounted;
    const { bench: view, rows, order } = mounted.data;
    if (this.bench?.view.stamp !== view.stamp) {
      if (rows) this.open(rows);
      this.lastOrder = order?.stamp;
      const isNews = !this.bench?.trial || hasSetting(query());
      if (!rows || isNews) this.tell();
      return;
    }
    this.bench.update(view);
    if (!order || order.stamp === this.lastOrder) return;
    this.lastOrder = order.stamp;
    const blends = { ...this.bench.setting.blends, ...order.setting.blends };
    this.bench.set({ ...order.setting, blends }, { keepsLocks: order.keeps_locks });
    remember(this.bench, this.bench.setting);
    this.tell();
  }

  /**
   * Show other rows. A link that was for the last ones gives way to what the visitor had for these.
   * @param {Rows} rows
   */
  open(rows) {
    const { bench: view, resumed, is_upload } = this.mounted.data;
    this.bench?.element.remove();
    /** @type {Bench} */
    const bench = new Bench(view, rows, {
      changed: (setting) => {
        remember(bench, setting);
        this.tell();
      },
      actions: (side, shares, trial) => this.actions(side, shares, trial),
      findBest: (side, locked) => this.ask("best", side, [...locked]),
      tools: is_upload ? [] : [copyLink(() => bench)],
    });
    bench.usual = { ...view.choices[0], blends: {} };
    this.bench = bench;
    this.mounted.parentElement.append(bench.element);
    if (hasSetting(query()) && !isForeign(query(), view)) return follow(bench);
    bench.set(resumed ?? bench.usual);
    const isMoved = Object.keys(bench.setting.blends).length || bench.choice !== view.choices[0];
    const address = written(location.href, view, isMoved ? bench.setting : null);
    if (address !== location.href) history.replaceState(history.state, "", address);
  }

  /** An address for another run is left alone, because that run is about to be shown. */
  goBack() {
    const { bench } = this;
    const isHere = bench?.element.isConnected && location.pathname === this.page;
    if (!bench || !isHere || isForeign(query(), bench.view)) return;
    follow(bench);
    this.tell();
  }

  tell() {
    const { bench } = this;
    const setting = bench && { ...bench.choice, blends: bench.setting.blends };
    this.mounted.setStateValue("told", { stamp: bench?.view.stamp, setting, at: Date.now() });
  }

  /** @type {(action: string, side: number, locked?: number[]) => void} */
  ask(action, side, locked = []) {
    const shares = this.bench?.blends[side];
    this.mounted.setTriggerValue("asked", { action, side, shares, locked });
  }

  /** @type {(side: number, shares: number[], trial: Trial) => HTMLElement[]} */
  actions(side, shares, { mix }) {
    const { own_models, can_play } = this.mounted.data;
    let whyNot = "";
    if (shares.slice(own_models).some(Boolean)) {
      whyNot = "The other pages need the run's own models, and a baseline is none of them.";
    } else if (mix !== "mean") {
      whyNot = `The other pages take a plain mean of the guesses, and this blends ${mix}.`;
    }
    /** @type {(words: string, action: string, title: string) => HTMLElement} */
    const asking = (words, action, title) =>
      button(words, () => this.ask(action, side), {
        disabled: Boolean(whyNot),
        title: whyNot || title,
      });
    const use = asking(
      "Use this blend",
      "use",
      "The quiz, the talk and all other pages take these weights.",
    );
    return can_play
      ? [asking("Play against it", "play", "Play the quiz against this blend."), use]
      : [use];
  }
}

/** @type {WeakMap<Node, InTheApp>} The app calls again on every rerun. */
const shown = new WeakMap();

/** @param {Mounted} mounted */
export default function show(mounted) {
  const inTheApp = shown.get(mounted.parentElement) ?? new InTheApp(mounted);
  shown.set(mounted.parentElement, inTheApp);
  inTheApp.update(mounted);
}
