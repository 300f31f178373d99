// A player's answers in a link, as `answers=PICKS.CHECK.TOKEN`.
// CHECK tells which cards they are for, and TOKEN tells apart two players who answered alike.

import { roundsPlayed } from "./judging.js";
import { DEALING, only } from "./links.js";

/** @import { Friend, Link, Play, Saved } from "./play.js" */
/** @import { Game } from "./view.js" */

export const ANSWERS = /^([\dA-Za-z]{1,40})\.([\da-f]{4})\.([\da-z]{4})/;
export const LONGEST_NAME = 30;
const SIDES = "AB";

/** @type {(value: number, length: number) => string} */
const base36 = (value, length) => value.toString(36).padStart(length, "0").slice(-length);

/** @param {Saved} saved */
const tokenOf = (saved) => base36(Math.round(saved.played * 1000), 4);

/**
 * Put a name on one line, and drop the marks that would reverse the direction of the text after it.
 * @param {string} name
 */
export function tidy(name) {
  const line = name.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\s]+/gu, " ").trim();
  const letters = Array.from(new Intl.Segmenter().segment(line.slice(0, 400)), (s) => s.segment);
  return letters.slice(0, LONGEST_NAME).join("");
}

/**
 * Make a result's link. The answers come last, so that a full stop after the link spoils no name.
 * @param {Play} play
 * @param {string} name
 * @returns {Link}
 */
export function challenge({ saved, game, texts: { stops } }, name) {
  const nearest = (/** @type {number} */ pick) => {
    const distances = stops.map((stop) => Math.abs(stop - pick));
    return distances.indexOf(Math.min(...distances));
  };
  const picks = saved.picks.map((p) => (game.mode === "guess" ? base36(nearest(p), 2) : SIDES[p]));
  const answers = [picks.join(""), game.check, tokenOf(saved)].join(".");
  const link = { ...saved.link, name: tidy(name), answers };
  return only(link, [...DEALING, "opponent", "name", "answers"]);
}

/**
 * Read the answers in a link. It is null unless they are a whole game on these cards.
 * @param {Link} link
 * @param {Game} game
 * @param {number[]} stops
 * @returns {Friend | null}
 */
export function friendIn(link, game, stops) {
  const [, letters, check] = ANSWERS.exec(link.answers ?? "") ?? [];
  if (check !== game.check) return null;
  const picks =
    game.mode === "guess"
      ? (letters.match(/../g) ?? []).map((place) => stops[Number.parseInt(place, 36)])
      : Array.from(letters, (letter) =>
          SIDES.includes(letter) ? SIDES.indexOf(letter) : Number.NaN,
        );
  const isWhole = picks.length === roundsPlayed(game, picks) && picks.every(Number.isFinite);
  return isWhole ? { name: tidy(link.name ?? ""), picks } : null;
}

/**
 * Tell whether these answers are the player's own, as when they try their link.
 * @param {Link} link
 * @param {Saved} saved
 */
export function isOwn(link, saved) {
  return saved.played > 0 && ANSWERS.exec(link.answers ?? "")?.[3] === tokenOf(saved);
}
