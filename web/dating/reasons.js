// The words that move a guess furthest each way.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { curveAddress } from "../words/address.js";
import { row, signed } from "../worksheet.js";
import { tint } from "./field.js";

/** @import { Box, Reading } from "./view.js" */

const STRONGEST_WORDS = 3;

/**
 * Makes a row for each direction. Each word leads to its curve, if there is one.
 * @param {Reading} reading
 * @param {Box} view
 * @param {string | null} [wordsPage]
 */
export function strongest(reading, { words, measure }, wordsPage) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [place, word] of reading.words.entries()) {
    const term = word.replace(/^[^\p{L}\p{N}\\]+|[^\p{L}\p{N}\p{M}]+$/gu, "");
    if (term) totals.set(term, (totals.get(term) ?? 0) + reading.amounts[place]);
  }
  const smallest = 0.5 * 10 ** -measure.digits;
  /** @param {[string, number]} entry */
  const shown = ([term, amount]) => {
    const written = signed(amount, measure);
    const href = wordsPage && curveAddress(wordsPage, term);
    const looks = {
      style: tint(amount, measure.min_gap),
      title: filledIn(words.amount, { amount: written }),
    };
    return html(
      href ? "a" : "span",
      { href, ...looks },
      html("bdi", {}, term),
      " ",
      html("b", {}, written),
    );
  };
  return Object.entries({ up: 1, down: -1 }).flatMap(([name, sign]) => {
    const found = [...totals].filter(([, amount]) => sign * amount >= smallest);
    const first = found.sort((one, other) => sign * (other[1] - one[1])).slice(0, STRONGEST_WORDS);
    return first.length
      ? [row(html("span", { class: "aside" }, words[name]), first.map(shown))]
      : [];
  });
}
