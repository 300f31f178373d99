// A text field whose words are tinted. A textarea cannot tint, so it is see-through, and a copy of
// its text lies under it.

import { html } from "../dom.js";
import { aligned } from "./edits.js";
import { MOST_CHARACTERS } from "./model.js";

/** @import { Reading } from "./view.js" */

const LONGEST = 500_000; // the app reads a whole document
const STRONGEST = 60; // the opacity of the deepest tint, in per cent
const FULL = 0.75; // a word that moves the guess by this much of the smallest gap gets that tint

/**
 * Gives a word's background, as engine/views/tint.py does.
 * @param {number} amount
 * @param {number} smallestGap
 */
export function tint(amount, smallestGap) {
  const opacity = STRONGEST * Math.min(1, Math.abs(amount) / smallestGap / FULL) ** 0.75;
  const hue = amount > 0 ? "var(--newer)" : "var(--older)";
  return `background:color-mix(in srgb,${hue} ${Math.round(opacity)}%,transparent)`;
}

/**
 * @param {{name: string, prompt: string, smallestGap: number}} settings
 */
export function field({ name, prompt, smallestGap }) {
  const input = html("textarea", {
    "aria-label": name,
    placeholder: prompt,
    maxlength: LONGEST,
    rows: 1,
    dir: "auto",
    spellcheck: "false", // some browsers check spelling on a server
  });
  const rest = html("span");
  const copy = html("div", { class: "copy", "aria-hidden": "true", dir: "auto" }, rest);
  /** @type {{span: HTMLElement, text: string, style: string}[]} */
  const written = [];

  /** @param {Reading | null} reading */
  function show(reading) {
    const pieces = input.value.slice(0, MOST_CHARACTERS).split(/(\S+)/);
    const typed = pieces.filter((_, place) => place % 2);
    const places = aligned(typed, reading?.words ?? []);
    const lastRead = reading?.cut_at ? places.findLastIndex((place) => place >= 0) : typed.length;
    const count = Math.min(pieces.length, 2 * lastRead + 2);
    for (let place = 0; place < count; place++) {
      const amount = place % 2 ? reading?.amounts[places[place >> 1]] : undefined;
      write(place, pieces[place], amount === undefined ? "" : tint(amount, smallestGap));
    }
    for (const { span } of written.splice(count)) span.remove();
    rest.textContent = `${pieces.slice(count).join("")}${input.value.slice(MOST_CHARACTERS)} `;
    rest.classList.toggle("unread", Boolean(reading?.cut_at));
  }

  /**
   * Changes a word or a space only if it differs, as making all anew would slow a long text.
   * @param {number} place
   * @param {string} text
   * @param {string} style
   */
  function write(place, text, style) {
    written[place] ??= { span: copy.insertBefore(html("span"), rest), text: "", style: "" };
    const before = written[place];
    if (before.text !== text) before.span.textContent = text;
    if (before.style !== style) before.span.style.cssText = style;
    Object.assign(before, { text, style });
  }

  return { element: html("div", { class: "field" }, html("div", {}, copy, input)), input, show };
}
