import assert from "node:assert/strict";
import { test } from "node:test";
import { misleadingClues, tellingClues } from "./clues.js";

const clue = (term, start, end, worth = 1) => ({ term, start, end, worth });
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
  assert.deepEqual(terms(tellingClues({ cards: [older, newer] })), ["new", "old"]);
  assert.deepEqual(terms(tellingClues({ cards: [older] })), ["old", "both"]);
});

test("a clue misleads in a pair only if it points to the wrong answer", () => {
  assert.deepEqual(terms(misleadingClues({ cards: [older, newer] })), ["modern", "dated"]);
  assert.deepEqual(terms(misleadingClues({ cards: [newer] })), ["dated", "too new"]);
});
