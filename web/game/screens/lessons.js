// What a game taught: the pairs that the player missed, each with its clue, and the best other clues.

import { html } from "../../dom.js";
import { cluesToRemember, tellingClues } from "../clues.js";
import { datedPair } from "./cards.js";
import { bestClue, clueLine } from "./clue.js";
import { fold } from "./parts.js";

/** @import { Host, Play } from "../play.js" */
/** @import { Game, Measure, Round } from "../view.js" */

/**
 * @param {Play} play
 * @param {Host} host
 */
export function lessons({ game, saved, texts }, host) {
  const played = game.rounds.slice(0, saved.rounds);
  const missed = played.filter((round, n) => round.cards.length === 2 && !saved.results[n][1]);
  const told = missed.flatMap((round) => tellingClues(round, game.ends)[0]?.clue.term ?? []);
  const signs = cluesToRemember(played, game.ends, told);
  if (!signs.length && !missed.length) return null;
  return html(
    "div",
    { class: "lessons" },
    signs.length > 0 && html("h3", {}, "Clues to remember"),
    signs.map((found) => clueLine(found, game, host, { namesTheSide: false })),
    missed.length > 0 &&
      html("h3", {}, `The ${missed.length > 1 ? "pairs" : "pair"} that you missed`),
    missed.map((round) => missedPair(round, game, texts.measure, host)),
  );
}

/** @type {(round: Round, game: Game, measure: Measure, host: Host) => HTMLElement} */
function missedPair(round, game, measure, host) {
  const { line, marked } = bestClue(round, game, host);
  const cards = datedPair(round, measure, marked);
  const [first, second] = round.cards.map((card) => card.when);
  const title = `Round ${game.rounds.indexOf(round) + 1}: ${first} and ${second}`;
  return html(
    "div",
    { class: "missed" },
    fold(title, [html("div", { class: "table" }, cards)]),
    line,
  );
}
