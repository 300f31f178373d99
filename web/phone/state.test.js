import assert from "node:assert/strict";
import test from "node:test";
import { answered, heard, START, screenOf, tapped, troubleOf, unheard } from "./state.js";

const SLOTS = { your_score: "{right} of {rounds}", answer: "{side} is newer." };
const words = new Proxy(SLOTS, { get: (known, name) => known[name] ?? name });
const VOTING = {
  nickname: "Ada",
  is_open: true,
  phase: "voting",
  round: 0,
  rounds: 2,
  cards: ["An invented text.", "Another."],
  answer: null,
  pick: null,
  may_vote: true,
  score: 0,
  counted: 0,
  pause: 1,
};
const voting = heard(START, VOTING);
const screen = (state) => screenOf(state, state.ballot, words);
const notes = (state) => screen(state).cards.map((card) => card.note);

test("a vote shows as cast only once the server has it", () => {
  const sending = tapped(voting, 1);
  assert.deepEqual(notes(sending), ["", "sending"]);
  const stuck = answered(sending, sending.wanted, { status: 0 });
  assert.deepEqual([notes(stuck), stuck.wanted], [["", "not_sent"], sending.wanted]);
  const cast = answered(stuck, stuck.wanted, { status: 200 });
  assert.deepEqual([notes(cast), cast.wanted], [["", "your_vote"], null]);
  assert.deepEqual(notes(heard(cast, VOTING)), ["", "your_vote"], "a stale ballot undoes nothing");
});

test("a tap during a request is still to be sent after the reply", () => {
  const first = tapped(voting, 1);
  const state = answered(tapped(first, 0), first.wanted, { status: 200 });
  assert.deepEqual(state.wanted, { round: 0, side: 0 });
});

test("a late vote is dropped, and its notice stays until the next vote opens", () => {
  const sending = tapped(voting, 1);
  const closed = heard(sending, { ...VOTING, phase: "closed", may_vote: false });
  const late = answered(closed, sending.wanted, { status: 409, error: "Too late" });
  assert.deepEqual([late.wanted, troubleOf(late, words)], [null, "Too late"]);
  assert.equal(troubleOf(heard(late, { ...VOTING, round: 1 }), words), "");
});

test("a voter who has seen the answer cannot tap", () => {
  const state = heard(START, { ...VOTING, may_vote: false });
  assert.equal(tapped(state, 0).wanted, null);
  assert.deepEqual(
    [screen(state).headline, screen(state).hint],
    ["vote_closed", "answer_was_shown"],
  );
});

test("the reveal marks the right card, and a wrong pick", () => {
  const answer = { newer: 0, dates: ["2009", "2001"] };
  const state = heard(START, { ...VOTING, phase: "revealed", may_vote: false, pick: 1, answer });
  assert.equal(screen(state).headline, "wrong A is newer.");
  assert.deepEqual(notes(state), ["✓ 2009", "✗ 2001 · your_vote"]);
});

test("there is no score until a round counts", () => {
  const over = { ...VOTING, phase: "over", may_vote: false, cards: [] };
  assert.equal(screen(heard(START, over)).headline, "you_are_in");
  assert.equal(screen(heard(START, { ...over, score: 1, counted: 2 })).headline, "1 of 2");
});

test("one lost connection is no news, and two are", () => {
  assert.equal(troubleOf(unheard(voting), words), "");
  assert.equal(troubleOf(unheard(unheard(voting)), words), "lost");
});
