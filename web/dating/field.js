// A text field whose words are tinted. A textarea cannot tint, so it is see-through, and a copy of
// its text lies under it.

import { html } from "../dom.js";
import { aligned } from "./edits.js";
import { MOST_CHARACTERS } from "./model.js";

/** @import { Reading } from "./view.js" */
/** @typedef {{text: string, style: string}} Piece A piece is a word, or the space between two. */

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
  /** @type {(Piece & {span: HTMLElement})[]} */
  const written = [];

  /** @param {Reading | null} reading */
  function show(reading) {
    const texts = input.value.slice(0, MOST_CHARACTERS).split(/(\S+)/);
    const typed = texts.filter((_, place) => place % 2);
    const places = aligned(typed, reading?.words ?? []);
    const lastRead = reading?.cut_at ? places.findLastIndex((place) => place >= 0) : typed.length;
    const pieces = texts.slice(0, 2 * lastRead + 2).map((text, place) => {
      const amount = place % 2 ? reading?.amounts[places[place >> 1]] : undefined;
      return { text, style: amount === undefined ? "" : tint(amount, smallestGap) };
    });
    write(pieces);
    const unread = `${texts.slice(pieces.length).join("")}${input.value.slice(MOST_CHARACTERS)} `;
    if (rest.textContent !== unread) rest.textContent = unread;
    rest.classList.toggle("unread", Boolean(reading?.cut_at));
  }

  /**
   * Changes only what differs, as making all anew would slow a long text. Spans are added or
   * removed at the place of the edit, so that the words after it keep theirs.
   * @param {Piece[]} pieces
   */
  function write(pieces) {
    const shared = Math.min(pieces.length, written.length);
    let edit = 0;
    while (edit < shared && written[edit].text === pieces[edit].text) edit++;
    const added = pieces.slice(shared).map(() => ({ span: html("span"), text: "", style: "" }));
    (written[edit]?.span ?? rest).before(...added.map(({ span }) => span));
    for (const { span } of written.splice(edit, written.length - shared, ...added)) span.remove();
    for (const [place, { text, style }] of pieces.entries()) {
      const before = written[place];
      if (before.text !== text) before.span.textContent = text;
      if (before.style !== style) before.span.style.cssText = style;
      before.text = text;
      before.style = style;
    }
  }

  return { element: html("div", { class: "field" }, html("div", {}, copy, input)), input, show };
}
