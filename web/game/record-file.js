// A player's record as a file, since a browser may delete what a site has stored.

import { keyOf, movesMade, parsed, setAside } from "./saved.js";

/** @import { Saved } from "./play.js" */

const FORMAT = "whichnewer-record";
export const MOST_BYTES = 20_000_000;

/** @param {Saved[]} games */
export const asFile = (games) => `${JSON.stringify({ format: FORMAT, version: 1, games })}\n`;

/**
 * Read a record's file. What is no such file throws a sentence for the player.
 * @param {string} text
 * @returns {{games: Saved[], damaged: number}}
 */
export function fromFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    file = null;
  }
  if (file?.format !== FORMAT || !Array.isArray(file.games)) {
    throw "That file is not a record. Choose one that “Save to a file” made.";
  }
  if (file.version !== 1) throw "That record is from a later version of the game.";
  const games = file.games.flatMap((/** @type {unknown} */ each) => parsed(each) ?? []);
  return { games, damaged: file.games.length - games.length };
}

/**
 * List the loaded games that must be stored. None of the player's answers is lost or counted twice.
 * @param {Saved[]} loaded
 * @param {Saved[]} present
 */
export function newAmong(loaded, present) {
  const byKey = new Map(present.map((game) => [keyOf(game), game]));
  return loaded.flatMap((game) => {
    const other = byKey.get(keyOf(game));
    if (byKey.has(keyOf(setAside(game)))) return [];
    if (!other) return [game];
    const shared = Math.min(game.picks.length, other.picks.length);
    const isSame = game.picks.slice(0, shared).every((pick, n) => pick === other.picks[n]);
    if (!isSame) return [setAside(game)];
    return movesMade(game) > movesMade(other) ? [game] : [];
  });
}
