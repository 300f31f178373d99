// A list of terms with a bar for each: blue to the left for older, orange to the right for newer.

import { html } from "../dom.js";

/**
 * @param {[string, number][]} terms
 * @param {(amount: number) => string} format
 * @param {(term: string) => void} [onChoose] With this, each term is a button.
 */
export function ranking(terms, format, onChoose) {
  const reach = Math.max(...terms.map(([, amount]) => Math.abs(amount))) || 1;
  const rows = terms.map(([term, amount]) => {
    const name = onChoose
      ? html("button", { type: "button", onclick: () => onChoose(term) }, term)
      : html("span", {}, term);
    const bar = html(
      "b",
      { style: `--reach:${(100 * Math.abs(amount)) / reach}%` },
      format(amount),
    );
    return html("li", { class: amount > 0 ? "up" : "down" }, name, bar);
  });
  return html("ol", { class: "ranking" }, rows);
}
