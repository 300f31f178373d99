// Who was right.

import { asShown, sum } from "./numbers.js";
import { advanced, answered } from "./saved.js";

/** @import { Mode, Play, Result, Saved } from "./play.js" */
/** @import { Game, Measure, Round } from "./view.js" */

/** @param {Round} round */
export const newerSide = ({ cards }) => Number(cards[1].truth > cards[0].truth);

/**
 * @param {Round} round
 * @param {number} pick A side, or a guess.
 * @param {number} opponent
 * @returns {Result}
 */
export function judge(round, pick, opponent) {
  const [[first, second], call] = [round.cards, round.calls[opponent]];
  if (!second) return [first.truth, pick, call.readings[0].guess];
  const newer = newerSide(round);
  const gap = Math.abs(second.truth - first.truth);
  return [gap, Number(pick === newer), Number(call?.pick === newer)];
}

/** @type {(game: Game, picks: number[], opponent: number) => Result[]} */
export const judgeAll = (game, picks, opponent) =>
  picks.map((pick, number) => judge(game.rounds[number], pick, opponent));

/**
 * What an opponent answered in each round. A pair that it could not order is -1.
 * @type {(game: Game, opponent: number) => number[]}
 */
export const picksOf = (game, opponent) =>
  game.rounds.map(({ calls: { [opponent]: call } }) =>
    game.mode === "guess" ? call.readings[0].guess : (call.pick ?? -1),
  );

/**
 * How far off a guess is on the screen, if the player has `share` of a blend with the opponent.
 * @param {Result} result
 * @param {number} share
 * @param {Measure} measure
 */
export function miss(result, share, measure) {
  const [truth, you, it] = result.map((value) => asShown(value, measure));
  return Number(Math.abs(share * you + (1 - share) * it - truth).toFixed(9));
}

/**
 * The rounds that the player scored in, and those that the opponent did. A tie scores for both.
 * @param {{mode: Mode, results: Result[]}} game
 * @param {Measure} measure
 */
export function marks({ mode, results }, measure) {
  return [1, 0].map((share) =>
    results.map((result) =>
      mode === "guess"
        ? miss(result, share, measure) <= miss(result, 1 - share, measure)
        : Boolean(result[2 - share]),
    ),
  );
}

/** @type {(game: {mode: Mode, results: Result[]}, measure: Measure) => number[]} */
export const score = (game, measure) => marks(game, measure).map(sum);

/** @type {(game: Saved, measure: Measure) => number} 1 if the player leads, -1 if the opponent. */
export function lead(game, measure) {
  const [you, it] = score(game, measure);
  return Math.sign(you - it);
}

/**
 * @param {Pick<Play, "game" | "saved" | "opponent">} play
 * @param {number} pick
 */
export function withAnswer({ game, saved, opponent }, pick) {
  const round = game.rounds[saved.current];
  if (!round) return saved;
  return answered(saved, pick, judge(round, pick, opponent), Boolean(round.why_keywords));
}

/**
 * Whether a saved game was played on these very cards.
 * @param {Saved} saved
 * @param {Game} game
 */
export function wasDealt(saved, game) {
  const isOf = (/** @type {Result} */ result, /** @type {number} */ number) =>
    Math.abs(judge(game.rounds[number], 0, 0)[0] - result[0]) < 1e-6;
  return saved.rounds === game.rounds.length && saved.results.every(isOf);
}

/**
 * A game that was stored without its results is played again.
 * @param {Pick<Play, "game" | "saved" | "opponent">} play
 */
export function withResults(play) {
  const { picks, current, results } = play.saved;
  if (results.length === picks.length) return play.saved;
  /** @type {Saved} */
  let saved = { ...play.saved, picks: [], current: 0, results: [], keyword_rounds: [] };
  for (const pick of picks) {
    saved = withAnswer({ ...play, saved }, pick);
    if (saved.current < current) saved = advanced(saved);
  }
  return saved;
}
