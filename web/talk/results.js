// The votes, added up: who is ahead, and what the speaker should know of the room. All is pure.

import { filledIn } from "../figures/voice.js";
import { countsOf, isPastJoin, isWithheld, pending, positionAt } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { RoomState, Round } from "./view.js" */
/** @typedef {Round & {votes: number[], total: number, majority: number | null}} Result */
/** @typedef {ReturnType<typeof standing>} Standing */
/** @typedef {{text: string, offer?: "take_lead" | "open_room" | "earlier_votes"}} Status */

const CORNERS = ["2 2", "16 2", "2 16"].map((at) => `M${at}h7v7h-7zm1 1v5h5v-5zm1 1h3v3h-3z`);
const SAMPLE_SQUARE = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 25 25">
  <path fill="#f0ede4" d="M0 0h25v25H0z"/><path fill="#5d5b66" d="${CORNERS.join("")}"/></svg>`,
)}`;

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * Gives the room that the slides show. That of a rehearsal is made up.
 * @param {State} state
 * @returns {RoomState | null}
 */
export function roomOf({ talk, room, rehearsal, slide }) {
  if (!rehearsal) return room;
  const names = [1, 2].map((number) => filledIn(talk.words.voter, { number }));
  return {
    ...rehearsal,
    code: "SAMPLE",
    is_open: true,
    at: positionAt(talk, slide),
    joined: 40,
    phones: talk.rounds.map(({ newer }, n) => (newer === n % 2 ? [23, 14] : [12, 25])),
    shows_names: true,
    podium: [{ place: 1, score: talk.rounds.length, count: names.length, names }],
    invitation: { address: "example.org:8600", addresses: [], square: SAMPLE_SQUARE },
  };
}

/** @type {(state: State) => boolean} Tells whether phones can join, or can in a moment. */
export function hasPhones(state) {
  if (state.rehearsal) return true;
  if (state.line === "lost" || state.line === "none") return false;
  const { opens, starts_afresh: startsAfresh } = pending(state);
  const isAwaited = isPastJoin(state) && (opens || startsAfresh || state.line === "connecting");
  return Boolean(state.room?.invitation || (isAwaited && !state.room?.is_open));
}

/** @type {(state: State) => boolean} */
export function showsNames(state) {
  return pending(state).shows_names ?? roomOf(state)?.shows_names ?? true;
}

/** @type {(state: State, round: number) => Result} Adds up one round's phones and hands. */
export function result(state, round) {
  const phones = roomOf(state)?.phones[round] ?? [0, 0];
  const votes = countsOf(state).hands[round].map((hands, side) => hands + phones[side]);
  const majority = votes[0] === votes[1] ? null : Number(votes[1] > votes[0]);
  return { ...state.talk.rounds[round], votes, total: sum(votes), majority };
}

/**
 * Compares the room with the model, up to and including one round. A round is played if it has
 * had votes and its answer has been shown. If none is played, the model is scored on all.
 * @param {State} state
 * @param {number} through
 */
export function standing(state, through) {
  const all = state.talk.rounds.slice(0, through + 1).map((_, round) => result(state, round));
  const played = all.filter(({ total }, round) => total && countsOf(state).shown[round]);
  const judged = played.length ? played : all;
  return {
    all,
    played,
    judged,
    shares: played.map((round) => round.votes[round.newer] / round.total),
    room: played.filter((round) => round.majority === round.newer).length,
    model: judged.filter((round) => round.model === round.newer).length,
  };
}

/**
 * Gives the marks of the hall's figure, each as a gap and a share of right answers.
 * @param {Standing} standing
 * @returns {Record<"each_round" | "member" | "majority" | "model_here", [number, number][]>}
 */
export function hallMarks({ played, judged, shares, room, model }) {
  const meanGap = sum(judged.map((round) => round.gap ?? 0)) / judged.length;
  /** @type {(right: number) => [number, number][]} */
  const ofPlayed = (right) => (played.length ? [[meanGap, right / played.length]] : []);
  return {
    each_round: played.map((round, n) => [round.gap ?? 0, shares[n]]),
    member: ofPlayed(sum(shares)),
    majority: ofPlayed(room),
    model_here: [[meanGap, model / judged.length]],
  };
}

/** @type {(state: State) => Status | null} Says what the speaker should know right now. */
export function statusOf(state) {
  const { talk, room } = state;
  const { words } = talk;
  const { part, round } = talk.slides[state.slide];
  if (state.rehearsal) return { text: words.rehearsal };
  if (state.leader === "another" && state.line !== "lost") {
    return { text: words.only_looks, offer: "take_lead" };
  }
  if (!part) return null;
  if (state.line === "lost") return { text: words.app_lost };
  if (state.trouble) return { text: state.trouble };
  if (part === "revealed" && isWithheld(state, round)) {
    return { text: words.nobody_leads, offer: "take_lead" };
  }
  if (pending(state).at) return null;
  if (state.earlier && (part === "join" || (part === "voting" && !round))) {
    return { text: words.started_afresh, offer: "earlier_votes" };
  }
  if (!room) return null;
  if (part === "voting" && room.is_open && room.shown[round] && sum(room.phones[round])) {
    return { text: words.answer_was_shown };
  }
  if (part !== "join") return null;
  if (!room.is_open) return { text: words.is_closed, offer: "open_room" };
  if (!room.invitation) return { text: words.no_network };
  const hasVotes = sum([...room.phones, ...room.hands].flat()) > 0;
  return hasVotes ? { text: words.has_votes } : null;
}
