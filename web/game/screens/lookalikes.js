// The training texts that a card reads like, with the phrases that they share.

import { html } from "../../dom.js";
import { newerSide } from "../judging.js";
import { cited, letter, SIDES } from "./cards.js";

/** @import { Lookalike, Measure, Round } from "../view.js" */

/**
 * List each card's lookalikes under a heading. A round without any gives nothing.
 * @param {Round} round
 * @param {Measure} measure
 */
export function lookalikes({ cards }, measure) {
  const lists = cards.flatMap(({ reading }, side) => {
    if (!reading?.similar) return [];
    const { said, vote, texts } = reading.similar;
    return html(
      "div",
      { class: "lookalikes" },
      html("p", {}, cards.length > 1 ? letter(side) : "It", ` ${said}`),
      html("ul", {}, texts.map(item)),
      html("p", { class: "aside" }, vote),
    );
  });
  if (!lists.length) return [];
  return [html("h3", {}, `Similar ${measure.items}`), html("div", { class: "sums" }, lists)];
}

/** @param {Lookalike} text */
function item(text) {
  const shared = text.phrases.map((phrase) => `“${phrase}”`).join(", ");
  return html(
    "li",
    {},
    html("b", {}, text.when),
    " ",
    cited(text),
    shared && html("small", {}, `also says ${shared}`),
  );
}

/**
 * Say in one sentence what the cards read like, unless that would put a pair in the wrong order.
 * @param {Round} round
 */
export function lookalikesInShort(round) {
  const [first, second] = round.cards.map((card) => card.reading?.similar);
  if (first && round.cards.length === 1) return sentence(`It reads like ${first.in_short}.`);
  if (!first || !second || first.in_short === second.in_short) return null;
  if (Number(second.guess > first.guess) !== newerSide(round)) return null;
  return sentence(
    `${SIDES[0]} reads like ${first.in_short}, and ${SIDES[1]} like ${second.in_short}.`,
  );
}

/** @param {string} words */
const sentence = (words) => html("p", { class: "clue" }, words);
