// An invented run and its games, for the tests beside this file.

import { judgeAll } from "./judging.js";
import { begun } from "./saved.js";

export const measure = {
  unit: "years",
  digits: 1,
  is_date: true,
  in_whole_years: true,
  values: [],
  half_points: 4,
};
export const opponents = ["100", "1000", "model"].map((key) => ({
  key,
  name: key,
  in_a_sentence: key,
  beats_a_coin: true,
}));
export const texts = { deck: "deck", measure, opponents, stops: [1890.5, 1891.5, 1892.5] };

const guessed = (guess) => Object.fromEntries(opponents.map(({ key }, n) => [key, guess(n)]));

/** B is always newer. The weakest opponent gets one pair, the next two, and the model all three. */
export const quiz = {
  mode: "pairs",
  title: "Which is newer?",
  link: { seed: "1" },
  check: "ab12",
  opponents,
  rounds: [0, 1, 2].map((round) => ({
    cards: [
      { truth: 1900, guesses: guessed(() => 1900) },
      { truth: 1910 + round, guesses: guessed((place) => (round <= place ? 1901 : 1899)) },
    ],
  })),
};

export function finished(picks, link = {}, more = {}) {
  const place = opponents.findLastIndex(({ key }) => key === (link.opponent ?? "model"));
  const game = begun("deck", "pairs", { seed: "1", ...link }, 3, "2026-03-01");
  return { ...game, picks, current: 3, results: judgeAll(quiz, picks, place), played: 5, ...more };
}
