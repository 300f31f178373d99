import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { finished, quiz, texts } from "./invented.fixture.js";
import { resumed } from "./resuming.js";
import { advanced, answered, begun, isOver, keyOf, parsed, setAside, unfinished } from "./saved.js";
import { upgraded } from "./upgrading.js";

const NEW = begun("deck", "pairs", { seed: "1" }, 3, "2026-03-01");
const stored = (version) =>
  JSON.parse(readFileSync(new URL(`../../tests/stored/game-${version}.json`, import.meta.url)));

test("an answer counts once, and no round is skipped", () => {
  assert.equal(advanced(NEW), NEW);
  const game = answered(answered(NEW, 1, [5, 1, 0], true), 0, [5, 0, 0], false);
  assert.deepEqual([game.picks, game.keyword_rounds], [[1], [0]]);
  assert.equal(advanced(advanced(game)).current, 1);
});

test("any moves leave a game that only grows, and survives storage", () => {
  let [game, chance] = [NEW, 7];
  for (let move = 0; move < 200; move++) {
    const before = game;
    chance = (chance * 16807) % 2147483647;
    game = chance % 2 ? advanced(game) : answered(game, chance, [5, 1, 0], false);
    assert.deepEqual(game.picks.slice(0, before.picks.length), before.picks);
    assert.ok([0, 1].includes(game.current - before.current));
    assert.deepEqual(parsed(JSON.parse(JSON.stringify(game))), game);
  }
  assert.ok(isOver(game));
});

test("both stored versions open, under the keys that they had", () => {
  const first = upgraded(stored(1), "deck", "2026-03-01");
  assert.deepEqual([keyOf(first), first.picks, first.current], [keyOf(NEW), [0, 1, 1], 3]);
  assert.deepEqual(parsed(stored(2)), stored(2));
  const link = { seed: "1", field: "A b", blend: "x:1,y:2", opponent: "100" };
  assert.equal(keyOf({ ...NEW, link }), "2/deck/pairs?blend=x%3A1%2Cy%3A2&field=A+b&seed=1");
});

test("what is damaged or of a later release is passed over", () => {
  const damages = [{ version: 3 }, { current: 9 }, { picks: "ab" }, { link: 1 }, { link: null }];
  const games = [...damages, { results: [[1, null, 1]] }].map((d) => ({ ...stored(2), ...d }));
  for (const game of [...games, null, [], "text"]) assert.equal(parsed(game), null);
});

test("play goes on with the last game, unless it is over", () => {
  const [going, over] = [answered(NEW, 0, [5, 1, 1], false), finished([1, 1, 1])];
  assert.equal(unfinished([over, going], "deck", "pairs"), going);
  assert.equal(unfinished([going, over], "deck", "pairs"), null);
  assert.equal(unfinished([going], "another", "pairs"), null);
});

test("a game that was begun keeps its opponent, and one without results is judged again", () => {
  const kept = { ...finished([1, 0, 1], { opponent: "100" }), results: [] };
  const { play } = resumed(texts, quiz, { seed: "1", opponent: "model" }, kept);
  assert.deepEqual(play.saved, { ...finished([1, 0, 1], { opponent: "100" }) });
  assert.equal(resumed(texts, quiz, { seed: "1" }, null).play.opponent, 2);
});

test("a game whose link now deals other pairs is set aside, and not overwritten", () => {
  const earlier = finished([1, 1, 1]);
  earlier.results[1][0] += 1;
  const { play, outdated } = resumed(texts, quiz, { seed: "1" }, earlier);
  assert.deepEqual([play.saved.picks, outdated], [[], earlier]);
  assert.notEqual(keyOf(setAside(earlier)), keyOf(earlier));
});
