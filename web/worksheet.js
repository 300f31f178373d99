// The parts that the pages to try things on share: the text box, the words and the lab.

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {(name: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const worksheet = (name, ...children) =>
  html("div", { class: `live worksheet ${name}` }, ...children);

/** @type {(title: string, lead: string, content: HTMLElement) => HTMLElement} */
export const onItsOwnPage = (title, lead, content) =>
  html("div", { class: "own-page" }, html("h1", {}, title), lead && html("p", {}, lead), content);

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @type {(words: string, onclick: () => void) => HTMLButtonElement} */
export const chip = (words, onclick) =>
  html("button", { type: "button", class: "chip", onclick }, words);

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
 * Makes a function that runs `action` only when calls to it have paused.
 * @param {() => void} action
 */
export function afterAPause(action, milliseconds = 400) {
  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
  return Object.assign(later, { cancel: () => clearTimeout(timer) });
}

/**
 * Changes a part of the page's address, and adds no entry to the history.
 * @param {(address: URL) => void} change
 */
export function rewriteAddress(change) {
  const address = new URL(location.href);
  change(address);
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}
