// The player's σ, for a page that is no game.

import { FEWEST_ANSWERS, fair, resultsOf } from "./record.js";
import { answersOf, sigma } from "./statistics.js";
import { savedGames } from "./storage.js";

/**
 * Fit the player's σ on this deck. It is null if their answers are too few, if none is wrong, or if
 * they could be a coin's.
 * @param {string} deck As `engine.quiz.deck.deck_key` gives it.
 */
export function ownSigma(deck) {
  const results = resultsOf(fair(savedGames(), deck, "pairs"));
  if (results.length < FEWEST_ANSWERS) return null;
  const { value, high } = sigma(answersOf(results));
  return value > 0 && Number.isFinite(high) ? value : null;
}
