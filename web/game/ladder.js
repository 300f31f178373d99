// Whom a new game is against. A newcomer meets the weakest that beats a coin, and a win moves them up.

import { outcome } from "./judging.js";
import { isTwisted } from "./links.js";
import { isFinished } from "./saved.js";

/** @import { Link, Mode, Saved } from "./play.js" */
/** @import { Opponent, Texts } from "./view.js" */

/**
 * Find a link's opponent. A link that names none means the last, which is the run's own model.
 * @param {Opponent[]} opponents
 * @param {Link} link
 */
export function placeOf(opponents, link) {
  const place = opponents.findIndex((opponent) => opponent.key === link.opponent);
  return place < 0 ? opponents.length - 1 : place;
}

/**
 * Choose a new game's opponent. A run without a model has none, and three lives needs no choice.
 * @param {Texts} texts
 * @param {Mode} mode
 * @param {Saved[]} games
 * @param {Saved | null} shown The game that the player comes from.
 * @returns {Opponent | undefined}
 */
export function nextOpponent({ opponents, measure, deck }, mode, games, shown) {
  if (mode === "lives") return undefined;
  const last = opponents.length - 1;
  const isWon = (/** @type {Saved} */ game) => isFinished(game) && outcome(game, measure) === "won";
  if (shown?.link.opponent) {
    const place = placeOf(opponents, shown.link);
    return opponents[isWon(shown) ? Math.min(place + 1, last) : place];
  }
  const first = opponents.findIndex((opponent) => opponent.beats_a_coin);
  const earned = games
    .filter((game) => game.deck === deck && game.mode === mode && !isTwisted(game.link))
    .filter(isWon)
    .map((game) => placeOf(opponents, game.link) + 1);
  return opponents[Math.min(last, Math.max(first < 0 ? last : first, ...earned))];
}
