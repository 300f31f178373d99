// The saved games, in the browser's localStorage.

import { attempt } from "../keeping.js";
import { keyOf, parsed, setAside } from "./saved.js";

/** @import { Saved } from "./play.js" */

const PREFIX = "whichnewer/";
const SEEN = "whichnewer-seen/";
const CARDS_REMEMBERED = 200;
const NAME = "whichnewer-name";
const TRIAL = "whichnewer-trial";

/** @type {Map<string, Saved>} Where the browser refuses to store, games last as long as the page. */
const unsaved = new Map();
/** @type {string | null} So does the name. */
let unsavedName = null;

/** @param {string} prefix */
const storedKeys = (prefix) =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

/** @param {string} key */
const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @param {string} key As `keyOf` gives it. */
export const savedGame = (key) => unsaved.get(PREFIX + key) ?? parsed(read(PREFIX + key));

/** List the games of every run, the last played last. It reads them all, so a move avoids it. */
export function savedGames() {
  const games = [
    ...storedKeys(PREFIX).flatMap((key) => parsed(read(key)) ?? []),
    ...unsaved.values(),
  ];
  games.sort((one, other) => one.played - other.played);
  const newest = new Map(games.map((game) => [keyOf(game), game]));
  return games.filter((game) => newest.get(keyOf(game)) === game);
}

/**
 * Store a game, and tell whether it will outlast the page.
 * @param {Saved} game
 */
export function keep(game) {
  const key = PREFIX + keyOf(game);
  unsaved.set(key, game);
  attempt(() => {
    localStorage.setItem(key, JSON.stringify(game));
    unsaved.delete(key);
  });
  return !unsaved.has(key);
}

/**
 * Set a game aside, so that its link starts afresh. It is removed first, to make room for its copy.
 * @param {Saved} game
 */
export function fileAway(game) {
  unsaved.delete(PREFIX + keyOf(game));
  attempt(() => localStorage.removeItem(PREFIX + keyOf(game)));
  keep(setAside(game));
}

/**
 * Tell whether the browser would store one more game of this size.
 * @param {Saved} game
 */
export function hasRoomFor(game) {
  const isStored = attempt(() => {
    localStorage.setItem(TRIAL, JSON.stringify(game));
    localStorage.removeItem(TRIAL);
    return true;
  });
  return isStored ?? false;
}

export function forgetAll() {
  unsaved.clear();
  unsavedName = null;
  for (const key of [...storedKeys(PREFIX), ...storedKeys(SEEN), NAME]) {
    attempt(() => localStorage.removeItem(key));
  }
}

/** Give the name that the player last typed. */
export const ownName = () => unsavedName ?? attempt(() => localStorage.getItem(NAME)) ?? "";

/** @param {string} name */
export function keepName(name) {
  unsavedName = name;
  attempt(() => {
    localStorage.setItem(NAME, name);
    unsavedName = null;
  });
}

/**
 * List the keys of the cards that this browser showed last, so that a new game can avoid them.
 * @param {string} deck
 * @returns {string[]}
 */
export function seenCards(deck) {
  const keys = read(SEEN + deck);
  return Array.isArray(keys) ? keys.slice(-CARDS_REMEMBERED).map(String) : [];
}

/**
 * @param {string} deck
 * @param {string[]} keys
 */
export function keepSeen(deck, keys) {
  const earlier = seenCards(deck).filter((key) => !keys.includes(key));
  attempt(() => localStorage.setItem(SEEN + deck, JSON.stringify([...earlier, ...keys])));
}
