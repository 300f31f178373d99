// Which of the cards' clues tell a round's answer, and which lead astray.

import { newerSide } from "./judging.js";

/** @import { Clue, Round } from "./view.js" */
/** @typedef {{clue: Clue, side: number}} Found */

/** @type {(clue: Clue, value: number) => boolean} */
const holds = (clue, value) => clue.start <= value && value < clue.end;

/**
 * @param {Round} round
 * @param {(clue: Clue, side: number) => boolean} fits
 * @returns {Found[]} The one that teaches most is first.
 */
function cluesThat({ cards }, fits) {
  return cards
    .flatMap((card, side) => card.clues.map((clue) => ({ clue, side })))
    .filter(({ clue, side }) => fits(clue, side))
    .sort((one, other) => other.clue.worth - one.clue.worth);
}

/**
 * List the clues whose era holds their own card, and not the other one.
 * @param {Round} round
 */
export function tellingClues(round) {
  const truths = round.cards.map((card) => card.truth);
  return cluesThat(round, (clue, side) =>
    truths.every((truth, other) => holds(clue, truth) === (other === side)),
  );
}

/**
 * List the clues that point away from their card's truth, and in a pair towards the wrong answer.
 * @param {Round} round
 */
export function misleadingClues(round) {
  return cluesThat(round, (clue, side) => {
    const { truth } = round.cards[side];
    if (round.cards.length === 1) return !holds(clue, truth);
    return side === newerSide(round) ? clue.end <= truth : clue.start > truth;
  });
}
