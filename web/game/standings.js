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
 * @property {number[]} [others] The scores of the other results that came under the same name.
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
 * Count each name once, by its lowest score: whoever plays again has seen the answers. The order
 * of the results says nothing, as an inbox lists the newest first and a chat the oldest.
 * @param {Game} game
 * @param {Friend[]} results
 * @param {Measure} measure
 * @returns {(Friend & {again: Friend[]})[]}
 */
export function onePerName(game, results, measure) {
  /** @type {Map<string, Friend[]>} */
  const players = new Map();
  let unnamed = 0;
  for (const result of results) {
    const name = result.name || `No name ${++unnamed}`;
    const key = name.normalize("NFKC").toLowerCase().replace(/[\s.]/g, "");
    if (!players.has(key)) players.set(key, []);
    players.get(key)?.push({ ...result, name });
  }
  const scoreOf = (/** @type {Friend} */ result) => standing(game, result, measure).score;
  return Array.from(players.values(), (sent) => {
    const [lowest, ...again] = sent.toSorted((one, other) => scoreOf(one) - scoreOf(other));
    return { ...lowest, again };
  });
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
    others: (player.again ?? []).map((result) => standing(game, result, measure).score),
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
 * Answer as the whole class: by its majority, or its mean guess. A tied vote gives -1.
 * @param {Game} game
 * @param {Friend[]} players
 */
export function together(game, players) {
  return game.rounds.map((_, number) => {
    const middle = mean(players.map((player) => player.picks[number]));
    if (game.mode === "guess") return middle;
    return middle === 0.5 ? -1 : Math.round(middle);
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
  const hasReplays = rows.some((row) => row.others?.length);
  if (hasReplays) header.push("other_results");
  const lines = rows
    .filter((row) => row.rank)
    .map((row) => {
      const name = row.name.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""');
      const others = hasReplays ? [row.others?.join(" ")] : [];
      return [row.rank, `"${name}"`, row.score, ...rounds.map((_, n) => row.rounds[n]), ...others];
    });
  return [header, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
}
