// What a game taught: the pairs that the player missed, each with its clue, and the best other clues.

import { html } from "../../dom.js";
import { tellingClues } from "../clues.js";
import { newerSide } from "../judging.js";
import { caption, letter, words } from "./cards.js";
import { clueLine } from "./clue.js";
import { lookalikesInShort } from "./lookalikes.js";
import { fold, paragraph } from "./parts.js";

/** @import { Host, Play } from "../play.js" */
/** @import { Game, Measure, Round } from "../view.js" */

const MOST_SIGNS = 3;

/**
 * @param {Play} play
 * @param {Host} host
 */
export function lessons({ game, saved, texts }, host) {
  const played = game.rounds.slice(0, saved.rounds);
  const missed = played.filter((round, n) => round.cards.length === 2 && !saved.results[n][1]);
  const terms = new Set(missed.map((round) => tellingClues(round)[0]?.clue.term));
  const signs = played
    .flatMap((round) => tellingClues(round).slice(0, 1))
    .sort((one, other) => other.clue.worth - one.clue.worth)
    .filter(({ clue }) => !terms.has(clue.term) && terms.add(clue.term))
    .slice(0, MOST_SIGNS);
  if (!signs.length && !missed.length) return null;
  return html(
    "div",
    { class: "lessons" },
    signs.length > 0 && html("h3", {}, "Clues to remember"),
    signs.map((found) => clueLine(found, game, host, false)),
    missed.length > 0 && html("h3", {}, `The ${missed[1] ? "pairs" : "pair"} that you missed`),
    missed.map((round) => missedPair(round, game, texts.measure, host)),
  );
}

/** @type {(round: Round, game: Game, measure: Measure, host: Host) => HTMLElement} */
function missedPair(round, game, measure, host) {
  const [found] = tellingClues(round);
  const cards = round.cards.map((card, side) => {
    const isNewer = side === newerSide(round);
    const tag = isNewer && html("span", { class: "tag newer" }, measure.comparative);
    const head = html("span", { class: "head" }, letter(side), html("time", {}, card.when), tag);
    return html(
      "div",
      { class: isNewer ? "card newer" : "card" },
      head,
      words(card),
      caption(card),
    );
  });
  const [first, second] = round.cards.map((card) => card.when);
  const title = `Round ${game.rounds.indexOf(round) + 1}: ${first} and ${second}`;
  return html(
    "div",
    { class: "missed" },
    fold(title, [html("div", { class: "table" }, cards)]),
    found
      ? clueLine(found, game, host)
      : (lookalikesInShort(round) ??
          paragraph(game.ends !== null && "No single phrase gives this one away.", "aside")),
  );
}
