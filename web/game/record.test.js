import assert from "node:assert/strict";
import { test } from "node:test";
import { dailySeed, dayBefore, dayNumber, today } from "./days.js";
import { finished, measure, texts } from "./invented.fixture.js";
import { marks, miss, points } from "./judging.js";
import { nextOpponent } from "./ladder.js";
import { distance, point } from "./numbers.js";
import { fair, resultsOf, streak, tally } from "./record.js";
import { inHindsight } from "./screens/guess.js";
import { sigma } from "./statistics.js";

const WIN = finished([1, 1, 1], { opponent: "100" });

test("a guess earns points by the years shown", () => {
  const results = [
    [1890.92, 1890.5, 1891.01],
    [1890.1, 1891.5, 1889.9],
  ];
  const scored = marks({ mode: "guess", results }, measure);
  assert.deepEqual(scored, { you: [100, 84], it: [84, 84] });
  assert.deepEqual(
    [0, 0.01, 4, 8, 99].map((off) => points(off, measure)),
    [100, 99, 50, 25, 0],
  );
  assert.equal(miss([2000, 2004, 1998], 0.5, measure), 1);
});

test("a run of a few years is played in months", () => {
  const months = { ...measure, in_whole_years: false };
  assert.equal(point(2020.25, months), "Apr 2020");
  assert.equal(distance(miss([2020.25, 2020.1, 0], 1, months), months), "2 months");
});

test("the best blend is named only if it beats both ends as they are shown", () => {
  const curve = (dip) => Array.from({ length: 21 }, (_, n) => (n === 3 ? 4 - dip : 4 + n / 10));
  assert.match(inHindsight(curve(0.01), measure, "it"), /no blend came closer than it alone/);
  assert.match(inHindsight(curve(0.3), measure, "it"), /the best blend was 15% you/);
});

test("the streak counts days whose game was begun that day and finished", () => {
  const now = new Date(2026, 2, 1, 12);
  const day = (ago) => (ago ? dayBefore(day(ago - 1)) : today(now));
  const seed = (ago) => (ago > 1 ? day(ago) : dailySeed(day(ago))); // an earlier release's counts too
  const on = (ago, begun = ago) => finished([1, 1, 1], { seed: seed(ago) }, { day: day(begun) });
  const streakOf = (days) => streak([...days.map((ago) => on(ago)), on(2, 0)], now);
  assert.deepEqual([[], [0], [1, 2], [0, 1, 3], [2, 3]].map(streakOf), [0, 1, 2, 2, 0]);
});

test("a game on a retired deck counts in the tally, and only fair pairs measure a player", () => {
  const retired = finished([1, 1, 1], { deck: "fooled-2" });
  const games = [WIN, retired, finished([0, 0, 0]), finished([1, 1, 1], {}, { deck: "another" })];
  assert.deepEqual(tally(games, texts), { won: 1, drawn: 1, lost: 1 });
  assert.equal(resultsOf(fair(games, "deck", "pairs")).length, 6);
});

test("few answers bound σ on one side only", () => {
  const of = (isRight) =>
    sigma(Array.from({ length: 10 }, (_, n) => ({ gap: 2 + 2 * n, isRight: isRight(n) })));
  const [perfect, coin] = [of(() => true), of((n) => n % 2 === 1)];
  assert.deepEqual([perfect.value, perfect.low, coin.high], [0, 0, Number.POSITIVE_INFINITY]);
  assert.ok(perfect.high > 0 && perfect.high < 20);
});

test("a newcomer meets the weakest opponent, and only a win moves them up", () => {
  const next = (games, shown = null) => nextOpponent(texts, "pairs", games, shown).key;
  const loss = finished([0, 0, 0], { opponent: "1000" });
  assert.deepEqual([next([]), next([WIN]), next([WIN], WIN)], ["100", "1000", "1000"]);
  assert.equal(next([loss], loss), "1000");
  assert.equal(next([finished([0, 0, 0])], finished([0, 0, 0])), "100");
});

test("a newcomer is spared an opponent that is no better than a coin", () => {
  const withCoins = (count) => {
    const opponents = texts.opponents.map((each, n) => ({ ...each, beats_a_coin: n >= count }));
    return nextOpponent({ ...texts, opponents }, "pairs", [], null).key;
  };
  assert.deepEqual([0, 1, 3].map(withCoins), ["100", "1000", "model"]);
  assert.equal(nextOpponent({ ...texts, opponents: [] }, "pairs", [WIN], WIN), undefined);
});

for (const zone of ["America/Los_Angeles", "Pacific/Kiritimati"]) {
  test(`in ${zone}, four days running are a streak of four, at any hour`, () => {
    process.env.TZ = zone;
    const games = [];
    for (const [number, hour] of [0, 23, 9, 18].entries()) {
      const now = new Date(2027, 2, 13 + number, hour, 30); // summer time starts on the 14th
      games.push(finished([1, 1, 1], { seed: dailySeed(today(now)) }, { day: today(now) }));
      assert.equal(streak(games, now), number + 1);
      assert.equal(dayNumber(games.at(-1).link), 437 + number);
    }
  });
}
