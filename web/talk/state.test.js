import assert from "node:assert/strict";
import test from "node:test";
import { BY_HANDS, exchange, inApp, on, roomWith, talkOf, WITH_JOIN } from "./invented.fixture.js";
import { commandOf } from "./keys.js";
import { hallMarks, standing, statusOf } from "./results.js";
import * as talk from "./state.js";

const type = (state, keys) => keys.reduce(talk.typed, state);
const NO_HANDS = roomWith().hands;

/** A file's slides, at their end, after a class has voted in both rounds. */
function afterAClass() {
  const first = type(on(talk.started(talkOf(BY_HANDS), {}, null)), ["3", "Enter", "9"]);
  return on(type(on(first, 4), ["7"]), 9);
}

test("each slide stands for one point of the game", () => {
  const positions = WITH_JOIN.map((_, n) => talk.positionAt(talkOf(WITH_JOIN), n).join(" "));
  assert.deepEqual(positions, [
    ...["0 lobby", "0 lobby", "0 voting", "0 closed", "0 revealed", "0 revealed"],
    ...["1 voting", "1 closed", "1 revealed", "1 over", "1 over"],
  ]);
});

test("digits and Enter count hands, and a reload keeps them", () => {
  const voting = talk.started(talkOf(["voting", "closed", "revealed"]), {}, null);
  const state = type(voting, ["1", "2", "Enter", "3", "0", "5", "Backspace"]);
  assert.deepEqual(state.counts.hands, [[12, 30]]);
  const kept = JSON.parse(JSON.stringify(talk.keptOf(state)));
  assert.deepEqual(talk.started(state.talk, kept, 0).counts.hands, [[12, 30]]);
});

test("a key on a black screen only brings the slide back", () => {
  const state = on({ ...talk.started(talkOf(BY_HANDS), {}, null), isBlank: true });
  assert.deepEqual([state.slide, state.isBlank], [0, false]);
});

test("a new tab on a slide without a vote only looks, and the join slide opens the room", () => {
  const loaded = talk.started(talkOf(WITH_JOIN, { line: {} }), {}, null);
  const [look, state] = exchange(talk.connected(loaded), null, "nobody");
  assert.deepEqual([look.at, look.opens, look.listens], [undefined, false, false]);
  const [wish] = exchange(on(state), roomWith());
  assert.deepEqual([wish.at, wish.opens, wish.listens], [[0, "lobby"], true, true]);
});

test("one wish is under way at a time, and all is told again after the app was down", () => {
  const [, voting] = exchange(on(inApp(WITH_JOIN), 2), roomWith());
  const unanswered = talk.sending(type(voting, ["4"])).state;
  assert.equal(talk.sending(on(unanswered)), null);
  const meanwhile = talk.stepped(on(talk.disconnected(unanswered), 2), -1);
  const [wish] = exchange(talk.connected(meanwhile), roomWith());
  assert.deepEqual([wish.at, wish.shown, wish.hands[0]], [[0, "closed"], [0], [4, 0]]);
  assert.equal(wish.has_led, true);
});

test("End in mid-vote counts that round nowhere", () => {
  const voting = type(on(talk.started(talkOf(BY_HANDS), {}, null)), ["3", "Enter", "9"]);
  assert.equal(standing(talk.jumped(voting, 99), 1).played.length, 0);
  const { played, room } = standing(talk.jumped(on(voting, 2), 99), 1);
  assert.deepEqual([played.length, room], [1, 1]);
});

test("a talk by hands that is given again starts with no votes, and that can be undone", () => {
  const ended = afterAClass();
  let pagedBack = ended;
  while (pagedBack.slide) pagedBack = talk.stepped(pagedBack, -1);
  const byLink = talk.started(ended.talk, talk.keptOf(ended), 0);
  for (const atStart of [talk.jumped(ended, 0), pagedBack, byLink]) {
    const again = on(atStart);
    assert.deepEqual(again.counts, { hands: NO_HANDS, shown: [false, false] });
    assert.equal(statusOf(again).offer, "earlier_votes");
    assert.deepEqual(talk.withEarlierVotes(again).counts, ended.counts);
    assert.equal(statusOf(type(again, ["1"])), null);
  }
});

test("a look back in the middle of a talk keeps its votes", () => {
  const ended = afterAClass();
  assert.deepEqual(talk.jumped(talk.jumped(ended, 0), 99).counts, ended.counts);
  const voting = type(on(talk.started(talkOf(BY_HANDS), {}, null)), ["3"]);
  assert.deepEqual(on(talk.stepped(voting, -1)).counts.hands[0], [3, 0]);
});

test("in the app, the second class gets a room of its own, unless phones have joined", () => {
  const first = roomWith({
    hands: [
      [3, 9],
      [7, 0],
    ],
    shown: [true, true],
  });
  const arriving = on(inApp(BY_HANDS, { room: first }));
  const stale = talk.heard(arriving, { room: first, trouble: "", leader: "you", is_answer: false });
  assert.deepEqual(stale.counts.hands, NO_HANDS);
  const [wish, state] = exchange(stale, roomWith({ code: "SECOND" }));
  assert.deepEqual([wish.starts_afresh, wish.hands, state.code], [true, undefined, "SECOND"]);
  assert.equal(exchange(talk.withEarlierVotes(state), first)[0].code, "FIRST");

  const withPhones = on(inApp(WITH_JOIN, { room: { ...first, joined: 5 } }));
  assert.equal(exchange(withPhones, first)[0].starts_afresh, undefined);
});

test("a room that is closed on the join slide offers another", () => {
  const [, open] = exchange(on(inApp(WITH_JOIN)), roomWith());
  const [wish, closed] = exchange(talk.closing(open), roomWith({ is_open: false }), "nobody");
  assert.deepEqual([wish.closes, statusOf(closed).offer], [true, "open_room"]);
});

test("a tab that cannot stop the phones does not show them the answer", () => {
  const room = roomWith({ joined: 3, at: [0, "voting"] });
  const looking = on(inApp(WITH_JOIN, { room, leader: "another" }), 4);
  assert.equal(talk.isWithheld(looking, 0), true);
  const [wish, refused] = exchange(looking, room, "another");
  assert.deepEqual(wish.shown, []);
  const alone = talk.heard(refused, { room, trouble: "", leader: "nobody", is_answer: false });
  assert.deepEqual([talk.isWithheld(alone, 0), statusOf(alone).offer], [true, "take_lead"]);
  assert.equal(talk.isWithheld(talk.takingTheLead(alone), 0), false);
});

test("the Room page starts where its room stands", () => {
  const room = roomWith({ at: [1, "closed"] });
  assert.equal(inApp(WITH_JOIN, { room, is_room: true }).slide, 7);
});

test("a rehearsal steers no room and keeps the real counts", () => {
  const state = type(on(talk.rehearsing(inApp(WITH_JOIN), true), 2), ["5"]);
  const [wish] = exchange(state, null, "nobody");
  assert.deepEqual(
    [wish.at, wish.opens, wish.hands, wish.listens],
    [undefined, undefined, undefined, false],
  );
  assert.deepEqual(talk.rehearsing(state, false).counts.hands, NO_HANDS);
});

test("the hall's figure marks each round, the average member, the majority and the model", () => {
  assert.deepEqual(hallMarks(standing(afterAClass(), 1)), {
    each_round: [
      [10, 0.75],
      [10, 0],
    ],
    member: [[10, 0.375]],
    majority: [[10, 0.5]],
    model_here: [[10, 1]],
  });
});

test("keys work in any alphabet, and a dialog keeps all but the clicker's", () => {
  assert.equal(commandOf({ key: "и", code: "KeyB" }, false), "black");
  assert.equal(commandOf({ key: "N", code: "KeyN" }, false), "notes");
  assert.equal(commandOf({ key: " ", code: "Space" }, true), undefined);
  assert.equal(commandOf({ key: "PageDown", code: "PageDown" }, true), "on");
});

test("Backspace takes one digit off a count, and a key that comes a slide late counts nothing", () => {
  const title = talk.started(talkOf(BY_HANDS), {}, null);
  const closed = on(type(on(title), ["1", "2", "Enter", "9"]));
  assert.deepEqual(talk.typed(closed, "Backspace").counts.hands[0], [1, 9]);
  assert.deepEqual(talk.typed(on(closed), "7").counts.hands[0], [12, 9]);
});
