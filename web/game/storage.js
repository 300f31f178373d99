// The saved games, in the browser's localStorage.

import { today } from "./links.js";
import { keyOf, parsed } from "./saved.js";

/** @import { Saved } from "./play.js" */

const PREFIX = "whichnewer/";
const FIRST_VERSION = "whichnewer-game"; // one game, in sessionStorage
const NAME = "whichnewer-name";

/** @type {Map<string, Saved>} Where the browser refuses to store, games last as long as the page. */
const unsaved = new Map();

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const storedKeys = () =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));

/**
 * Those of every run, the last played last.
 * @param {string} deck Of the run on show.
 */
export function savedGames(deck) {
  const first = attempt(() => JSON.parse(sessionStorage.getItem(FIRST_VERSION) ?? ""));
  const stored = storedKeys().map((key) => attempt(() => JSON.parse(localStorage[key])));
  const games = [first, ...stored, ...unsaved.values()]
    .flatMap((each) => parsed(each, deck, today()) ?? [])
    .sort((one, other) => one.played - other.played);
  const newest = new Map(games.map((game) => [keyOf(game), game]));
  const upgraded = parsed(first, deck, today());
  if (upgraded && keep(newest.get(keyOf(upgraded)) ?? upgraded)) {
    sessionStorage.removeItem(FIRST_VERSION);
  }
  return games.filter((game) => newest.get(keyOf(game)) === game);
}

/**
 * @param {Saved} game
 * @returns Whether it will outlast the page.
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

/** @param {Saved} game */
export function forget(game) {
  unsaved.delete(PREFIX + keyOf(game));
  attempt(() => localStorage.removeItem(PREFIX + keyOf(game)));
}

export function forgetAll() {
  unsaved.clear();
  for (const key of [...storedKeys(), NAME]) attempt(() => localStorage.removeItem(key));
}

/** What the player last put in a link. */
export const ownName = () => attempt(() => localStorage.getItem(NAME)) ?? "";

/** @param {string} name */
export const keepName = (name) => attempt(() => localStorage.setItem(NAME, name));

/**
 * A text that outlasts a reload, and goes when the tab is closed.
 * @param {string} name
 */
export function forTheTab(name) {
  const key = `whichnewer-${name}`;
  return {
    read: () => attempt(() => sessionStorage.getItem(key)) ?? "",
    write: (/** @type {string} */ text) => attempt(() => sessionStorage.setItem(key, text)),
  };
}
