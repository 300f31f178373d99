// The parts that the pages to try things on share: the text box, the words and the lab.

import { html } from "./dom.js";
import { number, point } from "./game/numbers.js";
import { inTheTab } from "./keeping.js";

/** @import { Child } from "./dom.js" */

/** @type {(name: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const worksheet = (name, ...children) =>
  html("div", { class: `live worksheet ${name}` }, ...children);

/** @type {(title: string, content: HTMLElement) => HTMLElement} */
export const onItsOwnPage = (title, content) =>
  html("div", { class: "own-page" }, html("h1", {}, title), content);

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @type {(words: string, onclick: () => void) => HTMLButtonElement} */
export const chip = (words, onclick) =>
  html("button", { type: "button", class: "chip", onclick }, words);

/**
 * Makes a table whose first column names its rows.
 * @param {string} caption
 * @param {string[]} heads
 * @param {string[][]} rows
 */
export function table(caption, heads, rows) {
  const head = html(
    "tr",
    {},
    heads.map((each) => html("th", { scope: "col" }, each)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((each) => html("td", {}, each)),
    ),
  );
  return html(
    "table",
    {},
    html("caption", {}, caption),
    html("thead", {}, head),
    html("tbody", {}, body),
  );
}

/**
 * Writes how far something moves a guess, with its sign.
 * @param {number} amount
 * @param {import("./game/view.js").Measure} measure
 */
export function signed(amount, measure, moreDigits = 0) {
  const digits = measure.digits + moreDigits;
  return (Number(amount.toFixed(digits)) > 0 ? "+" : "") + number(amount, { ...measure, digits });
}

/**
 * Makes a function that labels the ticks along a run's scale.
 * @param {import("./game/view.js").Measure} measure
 * @returns {(value: number) => string}
 */
export const ticksOf = (measure) => (value) =>
  measure.is_date ? point(value, measure) : String(value).replace("-", "−");

/**
 * Makes a map that outlasts a reload and a visit to another page, until the tab is closed.
 * @template Value
 * @param {string} name
 */
export function keptInTab(name) {
  const kept = inTheTab(`whichnewer-tab:${name}`);
  /** @type {Map<string, Value>} */
  const entries = new Map(kept.get() ?? []);
  return {
    /** @param {string} entry */
    get: (entry) => entries.get(entry),
    newestFirst: () => [...entries.values()].reverse(),
    /** @type {(entry: string, value: Value) => void} */
    set(entry, value) {
      entries.delete(entry);
      entries.set(entry, value);
      kept.set([...entries]);
    },
  };
}

/**
 * Makes a row of buttons of which one is pressed.
 * @template {string} Key
 * @param {string} name
 * @param {Record<Key, string>} labels
 * @param {(key: Key) => void} onChoose
 */
export function choice(name, labels, onChoose) {
  const keys = /** @type {Key[]} */ (Object.keys(labels));
  const buttons = keys.map((key) => chip(labels[key], () => onChoose(key)));
  /** @param {Key} chosen */
  function show(chosen) {
    for (const [place, each] of buttons.entries()) {
      each.setAttribute("aria-pressed", String(keys[place] === chosen));
    }
  }
  return {
    element: html("div", { class: "row", role: "group", "aria-label": name }, buttons),
    show,
  };
}

/**
 * Makes a function that runs `action` when calls to it have paused, unless the visitor has left.
 * The app changes its address first, and takes the old page away only later.
 * @param {() => void} action
 */
export function afterAPause(action, milliseconds = 400) {
  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    const page = location.pathname;
    timer = setTimeout(() => location.pathname === page && action(), milliseconds);
  };
  return Object.assign(later, { cancel: () => clearTimeout(timer) });
}
