// An invented talk, for the tests of its rules.

import { connected, heard, sending, started, stepped } from "./state.js";

const VOTE = ["voting", "closed", "revealed"];
export const WITH_JOIN = ["", "join", ...VOTE, "", ...VOTE, "score", ""];
export const BY_HANDS = WITH_JOIN.filter((part) => part !== "join");

export function talkOf(parts, more = {}) {
  let round = -1;
  const slides = parts.map((part) => {
    if (part === "voting") round++;
    return { part, round: VOTE.includes(part) ? round : 0, notes: "", parts: [] };
  });
  const rounds = Array.from({ length: round + 1 }, () => ({ newer: 1, model: 1, gap: 10 }));
  const words = new Proxy({}, { get: (_, name) => name });
  return { slides, rounds, words, line: null, is_room: false, ...more };
}

export function roomWith(changes = {}) {
  const none = () => [0, 1].map(() => [0, 0]);
  const room = { code: "FIRST", is_open: true, at: [0, "lobby"], joined: 0, podium: [] };
  const invitation = { address: "example.org", addresses: [], square: "" };
  return { ...room, phones: none(), hands: none(), shown: [false, false], invitation, ...changes };
}

/** Sends the wish that is due, and has the app answer it. Returns the wish and the new state. */
export function exchange(state, room, leader = "you") {
  const outgoing = sending(state);
  return [outgoing.wish, heard(outgoing.state, { room, trouble: "", leader, is_answer: true })];
}

/** Opens a tab in the app, which has answered its first wish. */
export function inApp(parts, { room = null, leader = "nobody", slide = null, ...more } = {}) {
  const talk = talkOf(parts, { line: { path: "", plan: "" }, ...more });
  return exchange(connected(started(talk, {}, slide)), room, leader)[1];
}

export function on(state, times = 1) {
  return times ? on(stepped(state, 1), times - 1) : state;
}
