import assert from "node:assert/strict";
import { test } from "node:test";
import { freshSeed, offeredSeries, offersOf, placeOf } from "./catalogue.js";

const series = (file, kind, first, last, is_offered, mode = "pairs") => ({
  mode,
  kind,
  first,
  last,
  is_offered,
  file,
});
const catalogue = {
  series: [
    series("usual", { deck: "plain" }, "1", "2", true),
    series("daily", { deck: "plain" }, "daily-2026-01-01", "daily-2027-02-28", false),
    series("any", {}, "1", "3", true),
    series("earlier", { deck: "fooled" }, "1", "2", false),
    series("guess", { deck: "plain" }, "1", "2", true, "guess"),
  ],
  last_day: "2027-02-28",
  cycle: 365,
};

test("the daily games come round again", () => {
  const dayOf = (day) =>
    placeOf(catalogue, "pairs", { seed: `daily-${day}`, deck: "plain" }).seed.slice(6);
  const days = ["2027-02-28", "2027-03-01", "2028-02-28", "2028-02-29"];
  assert.deepEqual(days.map(dayOf), ["2027-02-28", "2026-03-01", "2027-02-28", "2026-03-01"]);
});

test("a link finds its own kind of game, or none", () => {
  const fileOf = (link, mode = "pairs") =>
    placeOf(catalogue, mode, { seed: "1", ...link })?.series.file;
  assert.deepEqual([fileOf({}), fileOf({ deck: "all", level: "mixed" })], ["any", "any"]);
  assert.equal(fileOf({ deck: "fooled" }), "earlier");
  assert.equal(fileOf({ deck: "plain", level: "hard" }, "guess"), "guess");
  for (const link of [{ seed: "../x" }, { field: "Art" }, { blend: "a:1" }, { level: "hard" }]) {
    assert.equal(fileOf(link), undefined);
  }
});

test("a new game is of a kind that is offered", () => {
  const links = [{}, { deck: "all" }, { deck: "fooled" }, { level: "hard" }];
  const files = links.map((link) => offeredSeries(catalogue, "pairs", link).file);
  assert.deepEqual(files, ["usual", "any", "usual", "usual"]);
  const choices = [{ name: "deck", labels: { plain: "", all: "", fooled: "" } }];
  assert.deepEqual(offersOf(catalogue, choices, {}).possible, { deck: ["plain", "all"] });
});

test("a new game has not been played, and has the fewest cards that were seen", () => {
  const deals = { 1: { keys: [["a", "b"]] }, 2: { keys: [["a", "c"]] }, 3: { keys: [["d", "e"]] } };
  const seedOf = (played, seen) => freshSeed(deals, new Set(played), new Set(seen), 0);
  assert.deepEqual([seedOf("", ""), seedOf("1", ""), seedOf("1", "ab")], ["1", "2", "3"]);
  assert.equal(seedOf("123", "abde"), "2");
});
