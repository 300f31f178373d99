// A text on a card.

import { html } from "../../dom.js";
import { newerSide } from "../judging.js";

/** @import { Host } from "../play.js" */
/** @import { Card, Measure, Opponent, Round } from "../view.js" */

export const SIDES = ["A", "B"];
const TINT_IN_THE_LEGEND = 44; // per cent
const LONG_FORMULA = 16; // signs
const BREAKS_AFTER = /^[=<>≤≥≈∼≃≅→↦⊂⊆∈+−±×⊗⊕,;]$/;

/** @param {number} strength */
const tint = (strength) =>
  `background:color-mix(in srgb,var(--${strength > 0 ? "newer" : "older"}) ${Math.abs(strength)}%,transparent)`;

/**
 * Show a card's text or its keywords. With a host they are tinted, and lead to their curves.
 * @param {Card} card
 * @param {Host} [host]
 * @param {number[]} marked The words at these places are the round's clue.
 */
export function words(card, host, marked = []) {
  const reading = host && card.reading;
  const spans = card.words.flatMap((word, place) => {
    const strength = reading?.tints[place];
    const inside = host && reading?.curves.includes(place) ? toItsCurve(word, host) : word;
    const looks = {
      class: marked.includes(place) && "marked",
      style: strength ? tint(strength) : null,
    };
    const span = html("span", looks, inside);
    if (card.markup[place]) {
      span.innerHTML = card.markup[place];
      span.querySelectorAll("math").forEach(letBreak);
    }
    return [span, " "];
  });
  return html("span", { class: card.is_keywords ? "words terms" : "words", dir: "auto" }, spans);
}

/**
 * Link a word to its curve. The Tab key passes over it, since a card has many.
 * @param {string} word
 * @param {Host} host
 */
function toItsCurve(word, host) {
  const terms = word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
  const href = host.address("terms", { terms });
  if (href === null) return word;
  const onclick = (/** @type {MouseEvent} */ event) => host.follow(event, href);
  return html("a", { href, onclick, tabindex: -1, title: `The curve of “${terms}”` }, word);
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

/**
 * Name a text's source, as a link if it has an address.
 * @param {{caption: string, address: string | null}} text
 */
export function cited({ caption, address }) {
  return address
    ? html("a", { href: address, target: "_blank", rel: "noopener" }, caption)
    : caption;
}

/** @param {Card} card */
export function caption(card) {
  return html(
    "small",
    { class: "caption" },
    card.field_name && `${card.field_name} · `,
    cited(card),
  );
}

/** @param {number} side */
export const letter = (side) => html("b", { class: `side side-${side}` }, SIDES[side]);

/**
 * Show a pair that has been played, with its dates and a tag on the newer card.
 * @param {Round} round
 * @param {Measure} measure
 * @param {number[][]} marked The places of each card's bold words.
 */
export function datedPair(round, measure, marked = []) {
  return round.cards.map((card, side) => {
    const isNewer = side === newerSide(round);
    const tag = isNewer && html("span", { class: "tag newer" }, measure.comparative);
    return html(
      "div",
      { class: isNewer ? "card newer" : "card" },
      html("span", { class: "head" }, letter(side), html("time", {}, card.when), tag),
      words(card, undefined, marked[side]),
      caption(card),
    );
  });
}

/**
 * @param {Card[]} cards
 * @param {Measure} measure
 * @param {Opponent} [model]
 */
export function legend(cards, { comparative, opposite }, model) {
  if (!model || !cards.some((card) => card.reading?.tints.length)) return null;
  const up = html("span", { style: tint(TINT_IN_THE_LEGEND) }, comparative);
  const down = html("span", { style: tint(-TINT_IN_THE_LEGEND) }, opposite);
  const sentence = ["These words sound ", up, " or ", down, ` to ${model.in_a_sentence}.`];
  return html("p", { class: "legend" }, sentence);
}
