import assert from "node:assert/strict";
import { test } from "node:test";
import { aligned, changedWords } from "./edits.js";
import { asFragment, fromFragment, giveawayIn, judged } from "./forge.js";

const words = (text) => text.split(" ");
const reading = (text, guess) => ({ words: words(text), amounts: words(text).map(() => 1), guess });
const original = {
  name: "a1",
  text: "An invented pie.",
  reading: reading("An invented pie.", 2003),
};
const view = { forge: { originals: [original], goal: 2023 }, examples: [{ text: "An example." }] };

test("adding, dropping and replacing each cost one word, and a hyphen hides none", () => {
  const cost = (text) => changedWords(original.reading.words, words(text));
  const texts = ["An invented pie.", "An invented hot pie.", "An pie.", "An invented LLM."];
  assert.deepEqual(texts.map(cost), [0, 1, 1, 1]);
  assert.equal(cost("An invented LLM-GPT-agent."), 3);
});

test("a forgery has to reach the goal, and to say something", () => {
  const isForged = (each) => judged(view.forge, original, each).isForged;
  const tries = [reading("An LLM.", 2022.9), reading("An LLM.", 2023), { words: [], guess: 2024 }];
  assert.deepEqual(tries.map(isForged), [false, true, false]);
});

test("a giveaway is a new word that goes over half the way alone", () => {
  const pulls = { Chatbots: 11, subtle: 9, pie: 15 };
  const read = (text) => reading(text, 2003 + (pulls[words(text)[0]] ?? 0));
  const found = (text) => giveawayIn(view.forge, original, reading(text, 2024), read);
  assert.equal(found("An invented subtle pie (Chatbots)."), "Chatbots");
  assert.equal(found("A subtle subtle pie, a pie."), undefined);
});

test("a link carries any text, and the original that it forges", () => {
  for (const text of ["", "a+b & c=d #1 100%\n“é” 🙂", original.text]) {
    for (const sheet of [null, original].map((each) => ({ text, original: each }))) {
      assert.deepEqual(fromFragment(asFragment(sheet), view), sheet);
    }
  }
  assert.deepEqual(fromFragment("", view), { text: "An example.", original: null });
  assert.deepEqual(fromFragment("#forge", view), { text: original.text, original });
  assert.deepEqual(fromFragment("#forge=gone&text=%E0Hi", view), {
    text: "\ufffdHi",
    original: null,
  });
});

test("a typed word finds the word that it was read as", () => {
  const found = (typed, read) => aligned(words(typed), words(read));
  assert.deepEqual(
    found("Abstract: We don’t bake. We do", "We don't bake."),
    [-1, 0, 1, 2, -1, -1],
  );
  assert.deepEqual(found("A pie “so” A pie", 'A pie "so"'), [0, 1, 2, -1, -1]);
  assert.deepEqual(found("An exam- ple of it", "An example of it"), [0, -1, 1, 2, 3]);
  assert.deepEqual(
    found("Our summary: We bake “so” “well” now", 'We bake "so" "well" now'),
    [-1, -1, 0, 1, 2, 3, 4],
  );
  assert.deepEqual(aligned(["n/a"], []), [-1]);
});
