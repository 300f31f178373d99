// Saved games of version 1, which kept one game of pairs for the tab, with no results.

import { inTheTab } from "../keeping.js";
import { today } from "./days.js";
import { begun, keyOf, parsed } from "./saved.js";
import { keep, savedGame } from "./storage.js";

const FIRST_VERSION = "whichnewer-game";

/**
 * Turn a game of version 1 into one of today's, which is taken to be of this deck.
 * @param {any} stored
 * @param {string} deck
 * @param {string} day
 */
export function upgraded(stored, deck, day) {
  if (stored?.version !== 1) return null;
  return parsed({ ...begun(deck, "pairs", {}, 10, day), ...stored, version: 2 });
}

/**
 * Move the tab's game of version 1, if it has one, to the other saved games.
 * @param {string} deck
 */
export function upgradeStorage(deck) {
  const game = upgraded(inTheTab(FIRST_VERSION).get(), deck, today());
  if (game && (savedGame(keyOf(game)) || keep(game))) sessionStorage.removeItem(FIRST_VERSION);
}
