// An invented run and its games, for the tests beside this file.

import { judgeAll } from "./judging.js";
import { begun } from "./saved.js";

export const measure = {
  unit: "years",
  digits: 1,
  is_date: true,
  in_whole_years: true,
  values: [],
};
export const opponents = ["100", "1000", "model"].map((key) => ({ key, name: key }));
export const texts = { deck: "deck", measure, opponents, stops: [1890.5, 1891.5, 1892.5] };

/** B is always newer. The weakest opponent gets one pair, the next two, and the model all three. */
export const quiz = {
  mode: "pairs",
  link: { seed: "1" },
  check: "ab12",
  opponents,
  rounds: [0, 1, 2].map((round) => ({
    cards: [{ truth: 1900 }, { truth: 1910 + round }],
    calls: opponents.map((_, place) => ({ pick: Number(round <= place) })),
  })),
};

export function finished(picks, link = {}, more = {}) {
  const place = opponents.findLastIndex(({ key }) => key === (link.opponent ?? "model"));
  const game = begun("deck", "pairs", { seed: "1", ...link }, 3, "2026-03-01");
  return { ...game, picks, current: 3, results: judgeAll(quiz, picks, place), played: 5, ...more };
}
