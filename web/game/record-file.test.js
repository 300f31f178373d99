import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { finished } from "./invented.fixture.js";
import { asFile, fromFile, newAmong } from "./record-file.js";
import { keyOf, setAside } from "./saved.js";
import { fileAway, hasRoomFor, keep, keepName, ownName, savedGame, savedGames } from "./storage.js";

const stored = (name) =>
  readFileSync(new URL(`../../tests/stored/${name}`, import.meta.url), "utf8");
const RELEASED = JSON.parse(stored("games-2-speeches.json"));

test("a stored record opens whole, and is written the same", () => {
  const { games, damaged } = fromFile(stored("record-1.json"));
  assert.deepEqual([games, damaged], [Object.values(RELEASED), 0]);
  assert.deepEqual(
    games.map((game) => `whichnewer/${keyOf(game)}`),
    Object.keys(RELEASED),
  );
  assert.deepEqual(JSON.parse(asFile(games)), JSON.parse(stored("record-1.json")));
});

test("another file is refused by its cause, and a damaged game is counted", () => {
  for (const text of ["", "null", "[]", '{"games":[]}'])
    assert.throws(() => fromFile(text), /not a record/);
  assert.throws(() => fromFile(asFile([]).replace("1", "2")), /later version/);
  assert.equal(fromFile(asFile([{ picks: 1 }, finished([1, 1, 1])])).damaged, 1);
});

test("loading loses no answers, and counts no game twice", () => {
  const [mine, other] = [finished([1, 1, 1]), finished([0, 1, 1], {}, { played: 9 })];
  const begun = { ...mine, picks: [1], results: mine.results.slice(0, 1), current: 1 };
  assert.deepEqual(newAmong([mine], []), [mine]);
  assert.deepEqual(newAmong([mine], [begun]), [mine]);
  assert.deepEqual(newAmong([begun, mine], [mine]), []);
  assert.deepEqual(newAmong([other], [mine]), [setAside(other)]);
  assert.deepEqual(newAmong([other], [mine, setAside(other)]), []);
});

test("a storage that is full says so, and the game and the name last as long as the page", () => {
  const refuse = () => {
    throw new Error("full");
  };
  globalThis.localStorage = { getItem: () => null, setItem: refuse };
  const game = finished([1, 1, 1]);
  keepName("Ada");
  assert.deepEqual(
    [keep(game), savedGame(keyOf(game)), savedGames(), ownName()],
    [false, game, [game], "Ada"],
  );
});

test("a game can be handed over where the browser stores nothing", () => {
  globalThis.localStorage = undefined;
  const game = finished([1, 0, 1], { seed: "handed-over" });
  keep(game);
  assert.equal(hasRoomFor(game), false);
  fileAway(game);
  assert.equal(savedGame(keyOf(game)), null);
  assert.deepEqual(savedGame(keyOf(setAside(game)))?.picks, game.picks);
});
