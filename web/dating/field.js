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
  const copy = html("div", { class: "copy", "aria-hidden": "true", dir: "auto" });

  /** @param {Reading | null} reading */
  function show(reading) {
    const pieces = input.value.slice(0, MOST_CHARACTERS).split(/(\S+)/);
    const typed = pieces.filter((_, place) => place % 2);
    const places = aligned(typed, reading?.words ?? []);
    const lastRead = reading?.is_cut ? places.findLastIndex((place) => place >= 0) : typed.length;
    const read = pieces.slice(0, 2 * lastRead + 2).map((piece, place) => {
      const amount = place % 2 ? reading?.amounts[places[place >> 1]] : undefined;
      return amount === undefined
        ? piece
        : html("span", { style: tint(amount, smallestGap) }, piece);
    });
    const unread = pieces.slice(read.length).join("") + input.value.slice(MOST_CHARACTERS);
    copy.replaceChildren(
      ...read,
      html("span", { class: reading?.is_cut && "unread" }, unread),
      " ",
    );
  }

  return { element: html("div", { class: "field" }, html("div", {}, copy, input)), input, show };
}
