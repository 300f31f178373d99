// Who was right, and what that scores.

import { asShown, sum } from "./numbers.js";
import { advanced, answered, untilOut } from "./saved.js";

/** @import { Mode, Play, Result, Saved } from "./play.js" */
/** @import { Game, Measure, Round } from "./view.js" */

export const MOST_POINTS = 100;
/** A blend of the player and the opponent is named by the player's share in it. */
export const SHARE = { you: 1, it: 0, half: 0.5 };

/** @param {Round} round */
export const newerSide = ({ cards }) => Number(cards[1].truth > cards[0].truth);

/** @param {Round} round */
export const gapOf = ({ cards }) => Math.abs(cards[1].truth - cards[0].truth);

/**
 * Give an opponent's answer: its guess for one card, or its side of a pair. A tie is -1.
 * @param {Round} round
 * @param {string} key
 */
export function pickOf({ cards }, key) {
  const [first, second] = cards.map((card) => card.guesses[key]);
  if (cards.length === 1) return first;
  return first === second ? -1 : Number(second > first);
}

/** @type {(round: Round, key: string) => boolean} Tell whether an opponent got a pair right. */
export const wasRight = (round, key) => pickOf(round, key) === newerSide(round);

/**
 * Judge an answer. With no opponent, a guess is stored as if one had said the same.
 * @param {Round} round
 * @param {number} pick A side, or a guess.
 * @param {string} [key] The opponent's key.
 * @returns {Result}
 */
export function judge(round, pick, key = "") {
  const its = pickOf(round, key);
  if (round.cards.length === 1) return [round.cards[0].truth, pick, its ?? pick];
  return [gapOf(round), Number(pick === newerSide(round)), Number(wasRight(round, key))];
}

/** @type {(game: Game, picks: number[], opponent: number) => Result[]} */
export const judgeAll = (game, picks, opponent) =>
  picks.map((pick, number) => judge(game.rounds[number], pick, game.opponents[opponent]?.key));

/**
 * List what an opponent answered in each round. With three lives, it too stops at its third miss.
 * @param {Game} game
 * @param {number} opponent
 */
export function picksOf(game, opponent) {
  const picks = game.rounds.map((round) => pickOf(round, game.opponents[opponent].key));
  return picks.slice(0, roundsPlayed(game, picks));
}

/**
 * Count the rounds that a whole game has for a player who answers so.
 * @param {Game} game
 * @param {number[]} picks
 */
export function roundsPlayed(game, picks) {
  if (game.mode !== "lives") return game.rounds.length;
  const played = game.rounds.slice(0, picks.length);
  return untilOut(played.map((round, n) => picks[n] === newerSide(round))) ?? game.rounds.length;
}

/**
 * Tell how far off a guess is on the screen, if the player has `share` of a blend with the opponent.
 * @param {Result} result
 * @param {number} share
 * @param {Measure} measure
 */
export function miss(result, share, measure) {
  const [truth, you, it] = result.map((value) => asShown(value, measure));
  return Number(Math.abs(share * you + (1 - share) * it - truth).toFixed(9));
}

/**
 * Give the points for a guess. They halve with each step of the miss, and only a hit gets all.
 * @param {number} off
 * @param {Measure} measure
 */
export function points(off, { half_points }) {
  if (off === 0) return MOST_POINTS;
  return Math.min(MOST_POINTS - 1, Math.round(MOST_POINTS * 0.5 ** (off / half_points)));
}

/**
 * List what each round scored for the player and for the opponent: 1 or 0, or points.
 * @param {{mode: Mode, results: Result[]}} game
 * @param {Measure} measure
 */
export function marks({ mode, results }, measure) {
  if (mode !== "guess")
    return { you: results.map(([, you]) => you), it: results.map(([, , it]) => it) };
  /** @param {number} share */
  const earned = (share) => results.map((each) => points(miss(each, share, measure), measure));
  return { you: earned(SHARE.you), it: earned(SHARE.it) };
}

/**
 * List what each round scored for anybody who answered so.
 * @type {(game: Game, picks: number[], measure: Measure) => number[]}
 */
export const marksOf = (game, picks, measure) =>
  marks({ mode: game.mode, results: judgeAll(game, picks, 0) }, measure).you;

/**
 * Add up the marks of the player and of the opponent.
 * @param {Saved} game
 * @param {Measure} measure
 */
export function score(game, measure) {
  const { you, it } = marks(game, measure);
  return { you: sum(you), it: sum(it) };
}

/**
 * Say how a finished game went for the player.
 * @param {Saved} game
 * @param {Measure} measure
 */
export function outcome(game, measure) {
  const { you, it } = score(game, measure);
  if (you === it) return "drawn";
  return you > it ? "won" : "lost";
}

/**
 * Give the saved game as it is after an answer in its open round.
 * @param {Pick<Play, "game" | "saved" | "opponent">} play
 * @param {number} pick
 */
export function withAnswer({ game, saved, opponent }, pick) {
  const round = game.rounds[saved.current];
  if (!round) return saved;
  const result = judge(round, pick, game.opponents[opponent]?.key);
  return answered(saved, pick, result, Boolean(round.why_keywords));
}

/**
 * Tell whether a saved game was played on these very cards.
 * @param {Saved} saved
 * @param {Game} game
 */
export function wasDealt(saved, game) {
  const isOf = (/** @type {Result} */ result, /** @type {number} */ number) =>
    Math.abs(judge(game.rounds[number], 0)[0] - result[0]) < 1e-6;
  return saved.rounds === roundsPlayed(game, saved.picks) && saved.results.every(isOf);
}

/**
 * Play a game again that was stored without its results.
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
