// A class's answers to one game: who leads, and what they did together.

import { marksOf, picksOf } from "./judging.js";
import { mean, sum } from "./numbers.js";

/** @import { Friend } from "./play.js" */
/** @import { Game, Measure } from "./view.js" */
/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {number | null} rank Equal scores share one. A model has none.
 * @property {number[]} rounds 1 or 0 for a pair, and the points for a guess.
 * @property {number} score The pairs right, or the points.
 * @property {number[]} [later] The scores of further results that came under the same name.
 */

/**
 * @param {Game} game
 * @param {Friend} player
 * @param {Measure} measure
 * @returns {Standing}
 */
export function standing(game, { name, picks }, measure) {
  const rounds = marksOf(game, picks, measure);
  return { name, rank: null, rounds, score: sum(rounds) };
}

/**
 * Count each name once, by its first result: whoever plays again has seen the answers.
 * @param {Friend[]} results In the order in which they came.
 * @returns {(Friend & {again: Friend[]})[]}
 */
export function onePerName(results) {
  /** @type {Map<string, Friend & {again: Friend[]}>} */
  const players = new Map();
  let unnamed = 0;
  for (const result of results) {
    const name = result.name || `No name ${++unnamed}`;
    const key = name.normalize("NFKC").toLowerCase().replace(/[\s.]/g, "");
    const first = players.get(key);
    if (first) first.again.push(result);
    else players.set(key, { ...result, name, again: [] });
  }
  return [...players.values()];
}

/**
 * Rank the players, and put the game's opponents among them. The best is first.
 * @param {Game} game
 * @param {(Friend & {again?: Friend[]})[]} players
 * @param {Measure} measure
 */
export function standings(game, players, measure) {
  const people = players.map((player) => ({
    ...standing(game, player, measure),
    later: (player.again ?? []).map((result) => standing(game, result, measure).score),
  }));
  const ranked = people.map((each) => {
    const ahead = people.filter((other) => other.score > each.score);
    return { ...each, rank: ahead.length + 1 };
  });
  const models = game.opponents.map(({ name }, place) =>
    standing(game, { name, picks: picksOf(game, place) }, measure),
  );
  return [...ranked, ...models.reverse()].sort((one, other) => other.score - one.score);
}

/**
 * Answer as the whole class: by its majority, or its mean guess. A tied vote is no right answer.
 * @param {Game} game
 * @param {Friend[]} players
 */
export function together(game, players) {
  return game.rounds.map((_, number) => {
    const middle = mean(players.map((player) => player.picks[number]));
    return game.mode === "guess" ? middle : middle === 0.5 ? -1 : Math.round(middle);
  });
}

/**
 * Write the players as CSV. A name that a spreadsheet would run as a formula gains an apostrophe.
 * @param {Game} game
 * @param {Standing[]} rows
 */
export function asCsv(game, rows) {
  const rounds = game.rounds.map((_, number) => `round_${number + 1}`);
  const header = ["rank", "name", game.mode === "guess" ? "points" : "right", ...rounds];
  const hasReplays = rows.some((row) => row.later?.length);
  if (hasReplays) header.push("later_results");
  const lines = rows
    .filter((row) => row.rank)
    .map((row) => {
      const name = row.name.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""');
      const later = hasReplays ? [row.later?.join(" ")] : [];
      return [row.rank, `"${name}"`, row.score, ...rounds.map((_, n) => row.rounds[n]), ...later];
    });
  return [header, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
}
