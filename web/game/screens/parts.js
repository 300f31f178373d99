// What the screens share.

import { html, svg } from "../../dom.js";

/** @import { Attributes, Child } from "../../dom.js" */
/** @import { Host, Link } from "../play.js" */

/** @type {(words: string | false | undefined, kind?: string) => Child} Without words it gives nothing. */
export const paragraph = (words, kind) => words && html("p", { class: kind }, words);

/** @type {(label: string, onclick: (event: any) => void, more?: Attributes) => HTMLElement} */
export const button = (label, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, label);

/**
 * Make a link to a page of the host, or nothing if it has no such page.
 * @param {Host} host
 * @param {string} label
 * @param {string} page
 * @param {{link?: Link, run?: string, kind?: string}} more
 */
export function pageLink(host, label, page, { link = {}, run, kind = "" } = {}) {
  const href = host.address(page, link, run);
  if (href === null) return null;
  const onclick = (/** @type {MouseEvent} */ event) => host.follow(event, href);
  return html("a", { class: `link ${kind}`, href, onclick }, label);
}

/**
 * Make a dialog that opens over the game. A tap beside it closes it.
 * @param {string} label
 * @param {Child[]} inside
 */
export function dialog(label, inside) {
  const close = button("✕", () => made.close(), { "aria-label": "Close" });
  const onclick = (/** @type {MouseEvent} */ event) => event.target === made && made.close();
  /** @type {HTMLDialogElement} */
  const made = html(
    "dialog",
    { class: "sheet", "aria-label": label, onclick },
    html("div", {}, html("header", {}, html("h2", {}, label), close), inside),
  );
  return made;
}

/**
 * Make a button, and the dialog that it opens.
 * @param {string} id
 * @param {string} label
 * @param {Child[]} inside
 */
export function sheet(id, label, inside, kind = "") {
  const made = Object.assign(dialog(label, inside), { id });
  return [button(label, () => made.showModal(), { class: `opens ${kind}` }), made];
}

/** @type {(label: string, inside: Child[]) => HTMLElement} Make a part that opens on a tap. */
export const fold = (label, inside) =>
  html("details", { class: "fold" }, html("summary", {}, label), inside);

/** @type {(mode: string, texts: import("../view.js").Texts) => string} Give a mode's short name. */
export const nameOf = (mode, { titles }) =>
  ({ pairs: "Quiz", words: "Words" })[mode] ?? titles[mode];

/** @param {[string, string | number][]} figures Each is a name and its value. */
export function tiles(figures) {
  const cells = figures.map(([name, value]) => html("div", {}, html("b", {}, value), name));
  return html("div", { class: "tiles" }, cells);
}

/**
 * @param {boolean[]} rights
 * @param {number} rounds
 * @param {number} current
 */
export function pips(rights, rounds, current = rounds) {
  const marks = Array.from({ length: rounds }, (_, n) =>
    n < rights.length
      ? html("i", { class: rights[n] ? "right" : "wrong" }, rights[n] ? "✓" : "✗")
      : html("i", { class: n === current && "now" }),
  );
  const label =
    current < rounds
      ? `Round ${current + 1} of ${rounds}`
      : `${rights.filter(Boolean).length} of ${rounds}`;
  return html("span", { class: "pips", role: "img", "aria-label": label }, marks);
}

/** @param {string[]} labels */
export const ends = (labels) =>
  html(
    "div",
    { class: "ends" },
    labels.map((label) => html("span", {}, label)),
  );

/**
 * Say where a value lies between the limits, for CSS.
 * @param {number} value
 * @param {number[]} limits
 */
export function place(value, [low, high]) {
  return `${(100 * Math.min(1, Math.max(0, (value - low) / (high - low || 1)))).toFixed(1)}%`;
}

/**
 * Draw a small curve.
 * @param {number[]} heights From 0 to 100.
 * @param {string} label
 * @param {string} kind
 */
export function hill(heights, label, kind) {
  const step = 100 / Math.max(1, heights.length - 1);
  const points = heights.map((height, n) => `${n * step},${100 - 0.96 * height}`).join(" ");
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return svg(
    "svg",
    { class: `hill ${kind}`, role: "img", "aria-label": label, ...frame },
    svg("polygon", { points: `0,100 ${points} 100,100` }),
    svg("polyline", { points }),
  );
}

/**
 * Make a slider that starts in the middle, and the place where it shows its value.
 * @param {string} label
 * @param {string[]} stops What it says at each.
 */
export function slider(label, stops) {
  const output = html("output");
  const max = stops.length - 1;
  const value = Math.floor(stops.length / 2);
  const oninput = () => {
    output.textContent = stops[input.valueAsNumber];
    input.ariaValueText = output.textContent;
  };
  const input = html("input", { type: "range", "aria-label": label, max, value, oninput });
  oninput();
  return { input, output };
}

/**
 * Make a button that copies a field. It selects the text, since plain http has no navigator.clipboard.
 * @param {HTMLTextAreaElement | HTMLInputElement} field
 */
export function copyButton(field, kind = "primary") {
  const copy = button(
    "Copy",
    () => {
      field.select();
      if (document.execCommand("copy")) copy.textContent = "Copied";
    },
    { class: kind },
  );
  return copy;
}
