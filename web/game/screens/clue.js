// A clue: a phrase, what it points to, and its use over the years.

import { html } from "../../dom.js";
import { letter } from "./cards.js";
import { ends, hill, pageLink, place } from "./parts.js";

/** @import { Found } from "../clues.js" */
/** @import { Host } from "../play.js" */
/** @import { Game } from "../view.js" */

/**
 * Show a clue in one sentence beside its curve. The phrase leads to the page of words.
 * @param {Found} found
 * @param {Game} game
 * @param {Host} host
 * @param {boolean} namesTheSide
 */
export function clueLine({ clue, side }, game, host, namesTheSide = game.mode !== "guess") {
  if (!game.ends) return null;
  const limits = [game.ends.low, game.ends.high];
  const era = `left:${place(clue.start, limits)};right:calc(100% - ${place(clue.end, limits)})`;
  const phrase = `“${clue.phrase}”`;
  const link = pageLink(host, phrase, "terms", { link: { terms: clue.term }, kind: "phrase" });
  return html(
    "div",
    { class: "clue" },
    html(
      "figure",
      {},
      html("i", { style: era }),
      hill(clue.use, `The use of ${phrase}`, "trend"),
      ends(game.ends.labels),
    ),
    html("p", {}, namesTheSide && letter(side), link ?? html("b", {}, phrase), ` ${clue.said}`),
  );
}
