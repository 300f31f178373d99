// The controls and other HTML parts of the figures.

import { html } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Text } from "./view.js" */
/** @import { Voice } from "./voice.js" */

/**
 * @param {string} name
 * @param {{min: number, max: number, step: number | "any", value: number}} range
 * @param {(value: number) => string} format
 * @param {(value: number) => void} onMove
 */
export function slider(name, { min, max, step, value }, format, onMove) {
  const input = html("input", { type: "range", min, max, step, value, "aria-label": name });
  const shown = html("b", { "aria-hidden": "true" });

  /** @param {number} now */
  function show(now) {
    input.valueAsNumber = now;
    shown.textContent = format(now);
    input.setAttribute("aria-valuetext", format(now));
    input.style.setProperty("--filled", `${(100 * (now - min)) / (max - min)}%`);
  }

  /** @param {number} now */
  function set(now) {
    show(now);
    onMove(now);
  }

  input.addEventListener("input", () => set(input.valueAsNumber));
  show(value);
  return { element: html("label", { class: "slider" }, html("span", {}, name), shown, input), set };
}

/**
 * @param {string} words
 * @param {() => void} onclick
 */
export function button(words, onclick) {
  return html("button", { type: "button", class: "pill", onclick }, words);
}

/** @param {...(Child | Child[])} children */
export function controls(...children) {
  return html("div", { class: "controls" }, ...children);
}

/** Makes the place for the sentence that says what the figure shows now. A screen reader hears it change. */
export function caption() {
  return html("p", { class: "says", role: "status" });
}

/**
 * Says where a text is from.
 * @param {Text} text
 * @param {Voice} voice
 */
export function source(text, voice) {
  const link = { href: text.link, target: "_blank", rel: "noopener noreferrer" };
  return html(
    "small",
    { class: "source" },
    text.is_keywords && `${voice.say("keywords")} · `,
    text.link ? html("a", link, text.caption) : text.caption,
  );
}

/**
 * Gives the colour of a word that moves a guess by this much.
 * @param {number} amount
 */
export function leaning(amount) {
  return amount > 0 ? "var(--newer)" : "var(--older)";
}
