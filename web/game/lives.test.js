import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, friendIn } from "./challenge.js";
import { quiz, texts } from "./invented.fixture.js";
import { picksOf, wasDealt, withAnswer } from "./judging.js";
import { bestRun } from "./record.js";
import { advanced, begun, isOver, parsed } from "./saved.js";
import { sharedLines } from "./shared-text.js";

const rounds = Array(5).fill(quiz.rounds).flat();
const game = { ...quiz, mode: "lives", title: "Three lives", rounds };

function played(picks) {
  let saved = begun("deck", "lives", game.link, rounds.length, "2027-03-01");
  for (const pick of picks) saved = advanced(withAnswer({ game, saved, opponent: 2 }, pick));
  return saved;
}

test("the third miss ends the run, for the player and for an opponent", () => {
  assert.ok(!isOver(played([0, 1, 0, 1])));
  const saved = played([0, 1, 0, 1, 0, 1, 1]);
  assert.deepEqual([isOver(saved), saved.picks], [true, [0, 1, 0, 1, 0]]);
  assert.ok(wasDealt(parsed(saved), game));
  assert.deepEqual(
    [0, 1, 2].map((place) => picksOf(game, place).length),
    [5, 9, 15],
  );
  assert.equal(bestRun([saved, played([1, 1, 1, 0, 0, 0])], "deck"), 3);
});

test("a link carries a whole run, and none that is cut short or goes on", () => {
  const link = challenge({ game, texts, saved: played([1, 0, 0, 1, 0]) }, "Ada");
  assert.deepEqual(friendIn(link, game, []).picks, [1, 0, 0, 1, 0]);
  for (const answers of [link.answers.replace("BAABA", "BAAB"), `AAA${link.answers}`]) {
    assert.equal(friendIn({ answers }, game, []), null);
  }
});

test("the shared text has the day's number, the squares and the score", () => {
  const saved = played([1, 0, 0, 1, 0]);
  assert.deepEqual(sharedLines({ game, saved, texts, opponent: 2 }), [
    "Three lives",
    "🟩⬛⬛🟩⬛",
    "I got 2 right, and model 15.",
  ]);
  const daily = { ...quiz, link: { seed: "daily-2026-01-31" }, opponents: [] };
  const lines = sharedLines({
    game: daily,
    saved: { picks: [1, 0, 1], rounds: 3 },
    texts,
    opponent: -1,
  });
  assert.deepEqual(lines, ["Which is newer? #31", "🟩⬛🟩", "I got 2/3."]);
});
