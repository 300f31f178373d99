// The player's σ, for a page that is no game.

import { FEWEST_ANSWERS, fair, resultsOf } from "./record.js";
import { answersOf, sigma } from "./statistics.js";
import { savedGames } from "./storage.js";

/**
 * Measure the player. It is null where their answers on this deck are too few, all right, or no better than a coin's.
 * @param {string} deck As `engine.quiz.deck.deck_key` gives it.
 */
export function ownSigma(deck) {
  const results = resultsOf(fair(savedGames(), deck, "pairs"));
  if (results.length < FEWEST_ANSWERS) return null;
  const { value, high } = sigma(answersOf(results, 1));
  return value > 0 && Number.isFinite(high) ? value : null;
}
