// What a player's saved games add up to.

import { dailySeed, dayBefore, today } from "./days.js";
import { miss, outcome, SHARE } from "./judging.js";
import { isTwisted } from "./links.js";
import { mean, sum } from "./numbers.js";
import { isFinished } from "./saved.js";
import { isAboveZero } from "./statistics.js";

/** @import { Mode, Result, Saved } from "./play.js" */
/** @import { Measure, Texts } from "./view.js" */

export const FEWEST_ANSWERS = 10;
const FEWEST_GUESSES = 20;

/**
 * Tell whether a game was begun as that day's daily. Earlier releases had the bare day as its seed.
 * @param {Saved} game
 */
export const isDaily = ({ link, day }) => [dailySeed(day), day].includes(link.seed);

/**
 * Count the days in a row, up to today or yesterday, on which a daily game was begun and finished.
 * @param {Saved[]} games
 */
export function streak(games, now = new Date()) {
  const days = new Set(games.filter((g) => isFinished(g) && isDaily(g)).map((g) => g.day));
  const last = days.has(today(now)) ? today(now) : dayBefore(today(now));
  let length = 0;
  for (let day = last; days.has(day); day = dayBefore(day)) length++;
  return length;
}

/**
 * Give the most pairs that the player got right with three lives on this run.
 * @param {Saved[]} games
 * @param {string} deck
 */
export function bestRun(games, deck) {
  const runs = fair(games, deck, "lives");
  return Math.max(0, ...runs.map((game) => sum(game.results.map(([, isRight]) => isRight))));
}

/**
 * Count the finished quizzes on this run.
 * @param {Saved[]} games
 * @param {Texts} texts
 */
export function tally(games, { deck, measure }) {
  const finished = games.filter((g) => g.deck === deck && g.mode === "pairs" && isFinished(g));
  const counts = { won: 0, drawn: 0, lost: 0 };
  for (const game of finished) counts[outcome(game, measure)]++;
  return counts;
}

/**
 * List the games that measure a player. Pairs that were picked to trip the model do not.
 * @param {Saved[]} games
 * @param {string} deck
 * @param {Mode} mode
 */
export function fair(games, deck, mode) {
  return games.filter((g) => g.deck === deck && g.mode === mode && !isTwisted(g.link));
}

/** @param {Saved[]} games */
export const resultsOf = (games) => games.flatMap((game) => game.results);

/** @type {(results: Result[], share: number, measure: Measure) => number} */
export const meanMiss = (results, share, measure) =>
  mean(results.map((result) => miss(result, share, measure)));

/**
 * Say what guesses against one opponent show about blending, with 95% intervals behind it.
 * @param {Result[]} results
 * @param {Measure} measure
 * @param {string} opponent
 */
export function whatBlendingGains(results, measure, opponent) {
  if (results.length < FEWEST_GUESSES) return "So few rounds hold a lot of luck: play on.";
  const [overYou, overIt] = [SHARE.you, SHARE.it].map((share) =>
    isAboveZero(results.map((r) => miss(r, share, measure) - miss(r, SHARE.half, measure))),
  );
  const start = `Over your ${results.length} guesses against ${opponent}, half and half`;
  if (overYou && overIt) return `${start} beats both of you by more than luck.`;
  if (!overYou && !overIt) return `${start} is not shown to beat either of you.`;
  if (overYou) return `${start} beats you by more than luck, but is not shown to beat it.`;
  return `${start} beats it by more than luck, but is not shown to beat you.`;
}
