import assert from "node:assert/strict";
import { test } from "node:test";
import { cluesToRemember, misleadingClues, tellingClues } from "./clues.js";

const clue = (term, start, end, worth = 1) => ({ term, start, end, worth, slope: 0 });
const drift = (term, slope, use) => ({ term, slope, use, worth: 1 });
const ENDS = { low: 2000, high: 2025 };
const terms = (found) => found.map(({ clue }) => clue.term);
const older = {
  truth: 2005,
  clues: [clue("old", 2000, 2010), clue("both", 2000, 2020), clue("modern", 2018, 2026)],
};
const newer = {
  truth: 2015,
  clues: [clue("new", 2012, 2026, 5), clue("dated", 2000, 2008), clue("too new", 2023, 2026)],
};

test("a clue tells a pair only if its era parts the two cards", () => {
  assert.deepEqual(terms(tellingClues({ cards: [older, newer] }, ENDS)), ["new", "old"]);
  assert.deepEqual(terms(tellingClues({ cards: [older] }, ENDS)), ["old", "both"]);
});

test("a clue misleads in a pair only if it points to the wrong answer", () => {
  assert.deepEqual(terms(misleadingClues({ cards: [older, newer] }, ENDS)), ["modern", "dated"]);
  assert.deepEqual(terms(misleadingClues({ cards: [newer] }, ENDS)), ["dated", "too new"]);
});

test("an era that just misses its card does not mislead if the other card is far off", () => {
  const cards = [
    { truth: 2001, clues: [clue("near", 2002, 2008)] },
    { truth: 2024, clues: [] },
  ];
  assert.deepEqual(misleadingClues({ cards }, ENDS), []);
});

test("a drift counts only where its curve has moved between the two cards", () => {
  const clues = [
    drift("fading", -1, [100, 95, 60, 40, 30]),
    drift("rising", 1, [9, 9, 50, 70, 99]),
  ];
  const pair = (other) => ({
    cards: [
      { truth: 2002, clues },
      { truth: other, clues: [] },
    ],
  });
  assert.deepEqual(terms(tellingClues(pair(2017), ENDS)), ["fading"]);
  assert.deepEqual(terms(misleadingClues(pair(2017), ENDS)), ["rising"]);
  assert.deepEqual([...tellingClues(pair(2007), ENDS), ...misleadingClues(pair(2007), ENDS)], []);
  assert.deepEqual(terms(tellingClues({ cards: [{ truth: 2022, clues }] }, ENDS)), ["rising"]);
});

test("the clues to remember differ from each other, and one is a sign of an old text", () => {
  const recent = ["trained", "train", "told", "robots", "drones"].map((term, n) =>
    clue(term, 2012, 2026, 9 - n),
  );
  const rounds = [{ cards: [older, { truth: 2015, clues: recent }] }];
  assert.deepEqual(terms(cluesToRemember(rounds, ENDS, ["told"])), ["trained", "robots", "old"]);
});
