// The words that move a guess furthest each way.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { curveAddress } from "../words/address.js";
import { row, signed } from "../worksheet.js";
import { tint } from "./field.js";
import { amountsByWord } from "./model.js";

/** @import { Box, Reading } from "./view.js" */

const STRONGEST_WORDS = 3;

/**
 * Makes a row for each direction. Each word leads to its curve, if there is one.
 * @param {Reading} reading
 * @param {Box} view
 * @param {string | null} [wordsPage]
 */
export function strongest(reading, { words, measure }, wordsPage) {
  const totals = amountsByWord(reading);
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
    const label = html("span", { class: "aside" }, words[name]);
    return first.length ? [html("div", {}, label, row(first.map(shown)))] : [];
  });
}
