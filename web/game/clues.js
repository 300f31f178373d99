// Which of the cards' clues tell a round's answer, and which lead astray.

import { newerSide } from "./judging.js";

/** @import { Clue, Ends, Round } from "./view.js" */
/** @typedef {{clue: Clue, side: number}} Found */
/** @typedef {"right" | "wrong"} Answer */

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
 * Say to which answer a clue on this side leads. It is null if the clue favours neither.
 * @type {(clue: Clue, side: number, round: Round, ends: Ends) => Answer | null}
 */
function leadsTo(clue, side, { cards }, ends) {
  const own = cards[side].truth;
  const other = cards.length === 2 ? cards[1 - side].truth : null;
  if (!clue.slope) return byEra(clue, own, other);
  return byDrift(clue, own, other ?? (ends.low + ends.high) / 2, ends);
}

/**
 * Judge an era by the truths of its own card and, in a pair, of the other card.
 * @type {(clue: Clue, own: number, other: number | null) => Answer | null}
 */
function byEra(clue, own, other) {
  if (other === null) return holds(clue, own) ? "right" : "wrong";
  if (holds(clue, own)) return holds(clue, other) ? null : "right";
  return distance(clue, other) < distance(clue, own) ? "wrong" : null;
}

/**
 * Judge a drift by how far its curve moves between its own card and another place on the scale.
 * @type {(clue: Clue, own: number, other: number, ends: Ends) => Answer | null}
 */
function byDrift(clue, own, other, ends) {
  const here = useAt(clue, own, ends);
  const there = useAt(clue, other, ends);
  if (Math.sign(own - other) === clue.slope) return here > LEAST_DRIFT * there ? "right" : null;
  return there > LEAST_DRIFT * here ? "wrong" : null;
}

/**
 * List a round's clues that lead to this answer. The one that teaches most is first.
 * @param {Answer} answer
 * @param {Round} round
 * @param {Ends | null} ends A game without them has no clues.
 * @returns {Found[]}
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
export const tellingClues = (round, ends) => cluesTo("right", round, ends);

/** @type {(round: Round, ends: Ends | null) => Found[]} */
export const misleadingClues = (round, ends) => cluesTo("wrong", round, ends);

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
