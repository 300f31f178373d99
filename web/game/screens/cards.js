// A text on a card.

import { html } from "../../dom.js";

/** @import { Card, Measure, Reading } from "../view.js" */

export const SIDES = ["A", "B"];
const LONG_FORMULA = 16; // signs
const BREAKS_AFTER = /^[=<>≤≥≈∼≃≅→↦⊂⊆∈+−±×⊗⊕,;]$/;

/** @param {number} strength */
const tint = (strength) =>
  `background:color-mix(in srgb,var(--${strength > 0 ? "newer" : "older"}) ${Math.abs(strength)}%,transparent)`;

/**
 * Its text or its keywords, tinted if an opponent's reading is given.
 * @param {Card} card
 * @param {Reading} [reading]
 */
export function words(card, reading) {
  const spans = card.words.flatMap((word, place) => {
    const strength = reading?.tints[place];
    const span = html("span", { style: strength ? tint(strength) : null }, word);
    if (card.markup[place]) {
      span.innerHTML = card.markup[place];
      span.querySelectorAll("math").forEach(letBreak);
    }
    return [span, " "];
  });
  return html("span", { class: card.is_keywords ? "words terms" : "words", dir: "auto" }, spans);
}

/**
 * Browsers keep a formula on one line. So a long one is cut into several, after its signs.
 * @param {MathMLElement} formula
 */
function letBreak(formula) {
  if (formula.textContent.length < LONG_FORMULA) return;
  /** @type {Element} */
  let row = formula;
  while (row.children.length === 1 && row.children[0].matches("mrow")) row = row.children[0];
  const lines = [formula.cloneNode()];
  for (const sign of [...row.children]) {
    lines[lines.length - 1].appendChild(sign);
    if (!sign.matches("mo") || !BREAKS_AFTER.test(sign.textContent)) continue;
    sign.setAttribute("form", "infix");
    lines[lines.length - 1].appendChild(document.createElementNS(formula.namespaceURI, "mspace"));
    lines.push(formula.cloneNode());
  }
  formula.replaceWith(...lines.flatMap((line) => [html("wbr"), line]));
}

/** @param {Card} card */
export function caption({ field_name, caption, address }) {
  const cited = address
    ? html("a", { href: address, target: "_blank", rel: "noopener" }, caption)
    : caption;
  return html("small", { class: "caption" }, field_name && `${field_name} · `, cited);
}

/** @param {number} side */
export const letter = (side) => html("b", { class: `side side-${side}` }, SIDES[side]);

/**
 * @param {Reading[]} readings
 * @param {Measure} measure
 * @param {string} opponent
 */
export function legend(readings, { comparative, opposite }, opponent) {
  const [up, down] = [comparative, opposite].map((word, n) =>
    html("span", { style: tint(n ? -44 : 44) }, word),
  );
  const isTinted = readings.some((reading) => reading.tints.length);
  const sentence = ["These words sound ", up, " or ", down, ` to ${opponent}.`];
  return isTinted && html("p", { class: "legend" }, sentence);
}
