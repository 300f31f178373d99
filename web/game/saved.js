// All the state that a game has. It goes open → revealed → open … → over, and a move that does
// not fit changes nothing.

import { canonical, DEALING } from "./links.js";

/** @import { Link, Mode, Result, Saved } from "./play.js" */

const MODES = ["pairs", "lives", "guess", "words"];
export const LIVES = 3;

/**
 * @param {string} deck
 * @param {Mode} mode
 * @param {Link} link
 * @param {number} rounds
 * @param {string} day
 * @returns {Saved}
 */
export function begun(deck, mode, link, rounds, day) {
  const progress = { picks: [], current: 0, results: [], keyword_rounds: [], played: 0 };
  return { version: 2, deck, mode, link, rounds, day, ...progress };
}

/** @param {Saved} saved */
export const isRevealed = (saved) => saved.picks.length > saved.current;

/** @param {Saved} saved */
export const isOver = (saved) => saved.current === saved.rounds;

/**
 * Tell whether every round is answered, whether or not the player has gone on to the result.
 * @param {Saved} saved
 */
export const isFinished = (saved) => saved.results.length === saved.rounds;

/**
 * Count the answers and the steps to the next round.
 * @param {Saved} saved
 */
export const movesMade = (saved) => saved.picks.length + saved.current;

/**
 * Count the rounds up to the one that cost the last life. It is null while a life is left.
 * @param {(boolean | number)[]} rights Whether each round was answered right.
 */
export function untilOut(rights) {
  const misses = rights.flatMap((isRight, number) => (isRight ? [] : [number + 1]));
  return misses[LIVES - 1] ?? null;
}

/**
 * Only the first answer in the open round counts. The loss of the last life ends the game there.
 * @param {Saved} saved
 * @param {number} pick
 * @param {Result} result
 * @param {boolean} onKeywords
 * @returns {Saved}
 */
export function answered(saved, pick, result, onKeywords) {
  if (isRevealed(saved) || isOver(saved)) return saved;
  const results = [...saved.results, result];
  const lastRound = saved.mode === "lives" ? untilOut(results.map(([, you]) => you)) : null;
  return {
    ...saved,
    rounds: lastRound ?? saved.rounds,
    picks: [...saved.picks, pick],
    results,
    keyword_rounds: onKeywords ? [...saved.keyword_rounds, saved.current] : saved.keyword_rounds,
  };
}

/**
 * @param {Saved} saved
 * @returns {Saved}
 */
export function advanced(saved) {
  return isRevealed(saved) ? { ...saved, current: saved.current + 1 } : saved;
}

/**
 * Give a game's key in storage. It leaves out the opponent, since nobody can play a game twice.
 * @param {Pick<Saved, "deck" | "mode" | "link">} saved
 */
export function keyOf({ deck, mode, link }) {
  return `2/${deck}/${mode}?${canonical(link, [...DEALING, "earlier"])}`;
}

/**
 * File a game away, because its link now deals other cards or the next player is to play it. It
 * still counts in the record.
 * @param {Saved} saved
 * @returns {Saved}
 */
export function setAside(saved) {
  return { ...saved, link: { ...saved.link, earlier: String(saved.played) } };
}

/**
 * Find the game to go on with: the last one played, unless it is over.
 * @param {Saved[]} games The last played last.
 * @param {string} deck
 * @param {Mode} mode
 */
export function unfinished(games, deck, mode) {
  const last = games.findLast((game) => game.deck === deck && game.mode === mode);
  return last && !isOver(last) && !last.link.earlier ? last : null;
}

/**
 * Check a stored game. What is damaged, or of another version, gives null.
 * @param {any} stored
 * @returns {Saved | null}
 */
export function parsed(stored) {
  const game = { played: 0, results: [], keyword_rounds: [], ...stored };
  const { link, rounds, picks, current, results } = game;
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const areNumbers = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.every(Number.isFinite);
  const isWhole =
    game.version === 2 &&
    MODES.includes(game.mode) &&
    link instanceof Object &&
    [game.deck, game.day, game.player ?? "", ...Object.values(link)].every(isText) &&
    [Date.parse(game.day), game.played].every(Number.isFinite) &&
    [rounds, current].every(Number.isInteger) &&
    [picks, game.keyword_rounds].every(areNumbers) &&
    Array.isArray(results) &&
    results.every((result) => areNumbers(result) && result.length === 3) &&
    current >= 0 &&
    current <= picks.length &&
    picks.length <= Math.min(current + 1, rounds) &&
    results.length <= picks.length;
  return isWhole ? game : null;
}
