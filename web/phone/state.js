// What a voter's phone knows, and what it shows. Every function here is pure.

import { filledIn } from "../figures/voice.js";

/** @import { Ballot } from "./view.js" */
/** @typedef {{round: number, side: number}} Vote */

/**
 * @typedef {object} State
 * @property {Ballot | null} ballot
 * @property {Vote | null} wanted The server has not acknowledged this vote yet.
 * @property {Vote | null} cast The server has acknowledged this vote since the page was loaded.
 * @property {boolean} isStuck An attempt to send the wanted vote has failed.
 * @property {number} failures This many connections in a row have failed.
 * @property {string} notice The server's reason for refusing the last vote.
 */

/** @type {State} */
export const START = {
  ballot: null,
  wanted: null,
  cast: null,
  isStuck: false,
  failures: 0,
  notice: "",
};

/** @type {(state: State, ballot: Ballot) => State} */
export function heard(state, ballot) {
  const isNewVote = ballot.may_vote && !state.ballot?.may_vote;
  return { ...state, ballot, failures: 0, notice: isNewVote ? "" : state.notice };
}

/** @type {(state: State) => State} */
export function unheard(state) {
  return { ...state, failures: state.failures + 1 };
}

/** @type {(state: State, side: number) => State} */
export function tapped(state, side) {
  if (!state.ballot?.may_vote) return state;
  return { ...state, wanted: { round: state.ballot.round, side }, notice: "" };
}

/**
 * Takes in the server's reply to a vote. The voter may have tapped the other card meanwhile.
 * @param {State} state
 * @param {Vote} sent
 * @param {{status: number, error?: string}} reply Its status is 0 if no reply came.
 * @returns {State}
 */
export function answered(state, sent, { status, error = "" }) {
  const isWorthRepeating = status === 0 || status === 429 || status >= 500;
  if (isWorthRepeating) return { ...state, isStuck: true, notice: status === 429 ? error : "" };
  return {
    ...state,
    wanted: state.wanted === sent ? null : state.wanted,
    cast: status === 200 ? sent : state.cast,
    isStuck: false,
    notice: error,
  };
}

/**
 * Puts into words all that the page shows of a game.
 * @param {State} state
 * @param {Ballot} ballot
 * @param {Record<string, string>} words
 */
export function screenOf(state, ballot, words) {
  // A ballot that was already on its way does not know of the latest vote.
  const isCastNewer = ballot.phase === "voting" && state.cast?.round === ballot.round;
  const pick = isCastNewer && state.cast ? state.cast.side : ballot.pick;
  const isLost = state.failures > 1; // one lost connection is no news
  const score = filledIn(words.your_score, { right: ballot.score, rounds: ballot.counted });
  const soFar = filledIn(words.right_so_far, { right: ballot.score });
  const round = filledIn(words.round, { number: ballot.round + 1, rounds: ballot.rounds });

  function headline() {
    if (!ballot.is_open) return words.room_closed;
    if (ballot.may_vote) return words.question;
    if (ballot.phase === "lobby") return words.you_are_in;
    if (ballot.phase === "over") return ballot.counted ? score : words.you_are_in;
    if (!ballot.answer) return words.vote_closed;
    const answer = filledIn(words.answer, { side: "AB"[ballot.answer.newer] });
    if (pick === null) return answer;
    return `${pick === ballot.answer.newer ? words.right : words.wrong} ${answer}`;
  }

  function hint() {
    if (!ballot.is_open) return ballot.counted ? score : "";
    if (ballot.phase !== "voting" || isLost) return "";
    if (!ballot.may_vote) return words.answer_was_shown;
    return pick === null ? words.tap : words.may_change;
  }

  /** @param {number} side */
  function voteOn(side) {
    if (state.wanted?.round === ballot.round && state.wanted.side === side) {
      return state.isStuck ? words.not_sent : words.sending;
    }
    // A translation may have a tick of its own, but here a tick means "right".
    return pick === side ? words.your_vote.replace("✓", "").trim() : "";
  }

  const cards = ballot.cards.map((text, side) => {
    const isRight = ballot.answer?.newer === side;
    const isWrong = ballot.answer !== null && !isRight && pick === side;
    let mark = "";
    if (isRight) mark = "✓ ";
    if (isWrong) mark = "✗ ";
    const remarks = [ballot.answer?.dates[side], voteOn(side)].filter(Boolean);
    return { text, isPicked: pick === side, isRight, isWrong, note: mark + remarks.join(" · ") };
  });
  return {
    who: ballot.counted ? `${ballot.nickname} · ${soFar}` : ballot.nickname,
    where: cards.length ? round : "",
    headline: headline(),
    hint: hint(),
    cards,
    isLost,
  };
}

/**
 * Says what has gone wrong, if anything has. After the last round a lost room is no trouble.
 * @param {State} state
 * @param {Record<string, string>} words
 */
export function troubleOf({ ballot, failures, notice }, words) {
  if (failures > 1 && ballot?.phase !== "over") return words.lost;
  return notice;
}
