// Which of the cards' clues tell a round's answer, and which lead astray.

import { newerSide } from "./judging.js";

/** @import { Clue, Ends, Round } from "./view.js" */
/** @typedef {{clue: Clue, side: number}} Found */

/** Between the two cards of a pair, a drift must have moved by this factor to say anything. */
const LEAST_DRIFT = 1.2;
const MOST_TO_REMEMBER = 3;
const STEM = 5; // letters

/** @type {(clue: Clue, value: number) => boolean} */
const holds = (clue, value) => clue.start <= value && value < clue.end;

/** @type {(clue: Clue, value: number) => number} */
const distance = (clue, value) => Math.max(0, clue.start - value, value - clue.end);

/**
 * Read a clue's curve at a value of the scale.
 * @type {(clue: Clue, value: number, ends: Ends) => number}
 */
function useAt({ use }, value, { low, high }) {
  const bin = Math.floor((use.length * (value - low)) / (high - low));
  return use[Math.min(use.length - 1, Math.max(0, bin))];
}

/**
 * Give 1 if a clue on this side leads to the right answer, -1 if to a wrong one, and else 0.
 * @type {(clue: Clue, side: number, round: Round, ends: Ends) => number}
 */
function leadsTo(clue, side, round, ends) {
  const [own, other] = [side, 1 - side].map((each) => round.cards[each]?.truth);
  const isAlone = round.cards.length === 1;
  if (!clue.slope) {
    if (isAlone) return holds(clue, own) ? 1 : -1;
    if (holds(clue, own)) return holds(clue, other) ? 0 : 1;
    return distance(clue, other) < distance(clue, own) ? -1 : 0;
  }
  const rival = isAlone ? (ends.low + ends.high) / 2 : other;
  const [here, there] = [own, rival].map((value) => useAt(clue, value, ends));
  if (Math.sign(own - rival) === clue.slope) return here > LEAST_DRIFT * there ? 1 : 0;
  return there > LEAST_DRIFT * here ? -1 : 0;
}

/**
 * @param {number} answer 1 for the right one, and -1 for a wrong one.
 * @param {Round} round
 * @param {Ends | null} ends A game without them has no clues.
 * @returns {Found[]} The one that teaches most is first.
 */
function cluesTo(answer, round, ends) {
  return round.cards
    .flatMap((card, side) => card.clues.map((clue) => ({ clue, side })))
    .filter(({ clue, side }) => ends && leadsTo(clue, side, round, ends) === answer)
    .sort(byWorth);
}

/** @type {(one: Found, other: Found) => number} */
const byWorth = (one, other) => other.clue.worth - one.clue.worth;

/** @type {(round: Round, ends: Ends | null) => Found[]} */
export const tellingClues = (round, ends) => cluesTo(1, round, ends);

/** @type {(round: Round, ends: Ends | null) => Found[]} */
export const misleadingClues = (round, ends) => cluesTo(-1, round, ends);

/**
 * Pick a game's best clues. Signs of new texts are the sharper, so one place is kept for an old one.
 * @param {Round[]} rounds
 * @param {Ends | null} ends
 * @param {string[]} told These terms are on the screen already.
 */
export function cluesToRemember(rounds, ends, told) {
  const found = rounds.flatMap((round) =>
    tellingClues(round, ends).map((each) => ({ ...each, isOld: isOfAnOldText(each, round) })),
  );
  const terms = [...told];
  const fresh = found.sort(byWorth).filter(({ clue: { term } }) => {
    const isKnown = terms.some((other) => areAkin(term, other));
    terms.push(term);
    return !isKnown;
  });
  const old = fresh.find((each) => each.isOld);
  const best = fresh.slice(0, MOST_TO_REMEMBER);
  return !old || best.includes(old) ? best : [...best.slice(0, -1), old];
}

/**
 * Tell whether two terms would teach the same thing, as "train" and "trained models" do.
 * @type {(one: string, other: string) => boolean}
 */
function areAkin(one, other) {
  const [mine, theirs] = [one, other].map((term) => term.split(" ").map(stemOf));
  return one === other || mine.some((stem) => stem.length === STEM && theirs.includes(stem));
}

/** @param {string} word */
const stemOf = (word) => word.slice(0, STEM);

/** @type {(found: Found, round: Round) => boolean} */
const isOfAnOldText = ({ clue, side }, round) =>
  round.cards.length === 1 ? clue.slope < 0 : side !== newerSide(round);
