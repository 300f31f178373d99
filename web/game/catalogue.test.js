import assert from "node:assert/strict";
import { test } from "node:test";
import { fileOf, offersOf, withSeed } from "./catalogue.js";

const catalogue = {
  kinds: [
    { level: "mixed", deck: "plain" },
    { level: "hard", deck: "plain" },
    { level: "mixed", deck: "all" },
  ],
  seeds: [["1", "2"], [], ["3"]],
  last_day: "2027-02-28",
  cycle: 365,
};

test("the daily games come round again", () => {
  const dayOf = (seed) => fileOf(catalogue, "pairs", { seed }).slice(0, 10);
  const days = ["2027-02-28", "2027-03-01", "2028-02-28", "2028-02-29"];
  assert.deepEqual(days.map(dayOf), ["2027-02-28", "2026-03-01", "2027-02-28", "2026-03-01"]);
});

test("a link names no file outside the games, and none of another game", () => {
  assert.equal(fileOf(catalogue, "words", { seed: "1" }), "1-mixed-plain.json");
  for (const link of [{ seed: "../x" }, { seed: "1", field: "Art" }, { seed: "1", blend: "a:1" }]) {
    assert.equal(fileOf(catalogue, "pairs", link), null);
  }
});

test("a new game is one that has not been played, of a kind that there is", () => {
  const seedOf = (link, ...played) => withSeed(catalogue, "pairs", link, new Set(played), 0).seed;
  assert.deepEqual([seedOf({}), seedOf({}, "1"), seedOf({}, "1", "2")], ["1", "2", "1"]);
  assert.deepEqual([seedOf({ deck: "all" }), seedOf({ level: "hard" })], ["3", "1"]);
  const choices = [{ name: "level", labels: { mixed: "", hard: "" } }];
  assert.deepEqual(offersOf(catalogue, choices, { deck: "plain" }).possible, { level: ["mixed"] });
});
