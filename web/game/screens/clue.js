// A clue: a phrase, what it points to, and its use over the years.

import { html } from "../../dom.js";
import { misleadingClues, tellingClues } from "../clues.js";
import { letter } from "./cards.js";
import { lookalikesInShort } from "./lookalikes.js";
import { ends, hill, pageLink, place } from "./parts.js";

/** @import { Found } from "../clues.js" */
/** @import { Host } from "../play.js" */
/** @import { Game, Round } from "../view.js" */

/**
 * Give a round's best clue: a line for under the cards, and for each card the words to mark.
 * If nothing tells the answer, a clue that misleads here still teaches a true sign.
 * @param {Round} round
 * @param {Game} game
 * @param {Host} host
 */
export function bestClue(round, game, host) {
  const [telling] = tellingClues(round, game.ends);
  const [trap] = misleadingClues(round, game.ends);
  const similar = !telling && lookalikesInShort(round);
  const found = telling ?? (similar ? undefined : trap);
  const marked = round.cards.map((_, side) => (found?.side === side ? found.clue.places : []));
  if (found) return { line: clueLine(found, game, host, { isTrap: !telling }), marked };
  const none = html("p", { class: "clue aside" }, "No single phrase gives this one away.");
  return { line: similar || (game.ends && none), marked };
}

/**
 * Show a clue in one sentence beside its curve. The phrase leads to the page of words.
 * @param {Found} found
 * @param {Game} game
 * @param {Host} host
 * @param {{namesTheSide?: boolean, isTrap?: boolean}} how
 */
export function clueLine({ clue, side }, game, host, how = {}) {
  const { namesTheSide = game.mode !== "guess", isTrap = false } = how;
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
    html(
      "p",
      {},
      isTrap && "A false lead here: ",
      namesTheSide && letter(side),
      link ?? html("b", {}, phrase),
      ` ${clue.said}`,
    ),
  );
}
