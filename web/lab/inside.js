// A look inside the model: its heaviest terms, and one guess worked out.

import { html } from "../dom.js";
import { number, sum } from "../game/numbers.js";
import { ranking } from "../words/ranking.js";
import { chip, row, signed, table } from "../worksheet.js";

/** @import { Trained } from "./training.js" */
/** @import { Lab, Specimen } from "./view.js" */

/**
 * @param {Specimen[]} unseen
 * @param {Lab} view
 */
export function inside(unseen, { measure }) {
  const heaviest = html("section");
  const worked = html("section");
  /** @type {Trained | null} */
  let latest = null;
  let example = 0;
  /** @param {number} value */
  const amount = (value) => signed(value, measure, 1);
  /** @param {number} value */
  const place = (value) => number(value, { ...measure, digits: measure.digits + 1 });
  /** @param {string} term A piece of a word shows the space at its end. */
  const visible = (term) => term.replace(/^ | $/g, "␣");

  /** @param {Trained} trained */
  function show(trained) {
    latest = trained;
    const terms = trained.heaviest.map(
      ([term, weight]) => /** @type {[string, number]} */ ([visible(term), weight]),
    );
    const hasSpaces = trained.settings.kind === "characters";
    const key = html("p", { class: "aside", hidden: !hasSpaces }, "␣ marks a word's start or end.");
    heaviest.replaceChildren(ranking(terms, amount), key);
    const chosen = example % trained.worked.length;
    const { lines, others, unknown, length } = trained.worked[chosen];
    const guess = trained.unseen.guesses[chosen];
    const rest = guess - trained.intercept - sum(lines.map((line) => line.amount));
    const rows = [
      ["Start", "", "", "", place(trained.intercept)],
      ...lines.map((line) => [
        visible(line.term),
        line.tf.toFixed(2),
        line.idf.toFixed(2),
        amount(line.weight),
        amount(line.amount),
      ]),
      ...(others ? [[`${others} more`, "", "", "", amount(rest)]] : []),
      ["Guess", "", "", "", place(guess)],
    ];
    const rule = `Each term adds TF × IDF × weight ÷ ${length.toFixed(2)}. The divisor grows with the text, so that a long text counts no more than a short one.`;
    const neverMet = ` The model has never met ${unknown} of its terms, and such a term adds nothing.`;
    worked.replaceChildren(
      html("blockquote", { dir: "auto" }, unseen[chosen].text),
      table(rule, ["Term", "TF", "IDF", "Weight", "Adds"], rows),
      html("p", {}, `The truth is ${unseen[chosen].when}.`, unknown > 0 && neverMet),
    );
  }

  const another = chip("Another text", () => {
    example++;
    if (latest) show(latest);
  });
  const element = html(
    "div",
    { class: "halves" },
    html("section", {}, html("h3", {}, "Its heaviest terms"), heaviest),
    html("section", { class: "worked" }, row(html("h3", {}, "One unseen text"), another), worked),
  );
  return { element, show };
}
