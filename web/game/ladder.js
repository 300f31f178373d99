// Whom a new game is against. A newcomer meets the weakest, and a win moves them up.

import { lead } from "./judging.js";
import { isTwisted } from "./links.js";
import { isFinished } from "./saved.js";

/** @import { Link, Mode, Saved } from "./play.js" */
/** @import { Opponent, Texts } from "./view.js" */

/**
 * A link that names none of them means the last, which is the run's own model.
 * @param {Opponent[]} opponents
 * @param {Link} link
 */
export function placeOf(opponents, link) {
  const place = opponents.findIndex((opponent) => opponent.key === link.opponent);
  return place < 0 ? opponents.length - 1 : place;
}

/**
 * @param {Texts} texts
 * @param {Mode} mode
 * @param {Saved[]} games
 * @param {Saved | null} shown The game that the player comes from.
 * @returns {Opponent}
 */
export function nextOpponent({ opponents, measure, deck }, mode, games, shown) {
  const isWon = (/** @type {Saved} */ game) => isFinished(game) && lead(game, measure) > 0;
  const won = games.filter((g) => g.deck === deck && g.mode === mode && isWon(g));
  const beaten = won.filter((g) => !isTwisted(g.link)).map((g) => placeOf(opponents, g.link));
  const place = shown?.link.opponent
    ? placeOf(opponents, shown.link) + Number(isWon(shown))
    : Math.max(-1, ...beaten) + 1;
  return opponents[Math.min(place, opponents.length - 1)];
}
