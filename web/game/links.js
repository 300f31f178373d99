// A game as the parameters of an address.

/** @import { Link } from "./play.js" */

/** These choose the cards. */
export const DEALING = ["seed", "level", "field", "deck", "blend"];
/** These choose whom they are played against. */
export const COMPANY = ["opponent", "name", "answers", "class"];

/**
 * Keep only the named parameters of a link, and only those that have a value.
 * @param {Link | URLSearchParams} link
 * @param {string[]} names
 * @returns {Link}
 */
export function only(link, names) {
  const given = new URLSearchParams(link);
  return Object.fromEntries(names.map((name) => [name, given.get(name)]).filter(([, v]) => v));
}

/**
 * Write a link so that all links that deal the same cards read the same.
 * @param {Link} link
 */
export function canonical(link, names = DEALING) {
  return String(new URLSearchParams(only(link, names.toSorted())));
}

/**
 * Ask for another game of a link's kind. The blend is left out, so the visitor's present one plays.
 * @param {Link} link
 * @returns {Link}
 */
export function ofTheSameKind(link) {
  return { deck: "all", ...only(link, ["level", "field", "deck"]) };
}

/**
 * Tell whether the model's answers chose a link's pairs.
 * @param {Link} link
 */
export function isTwisted(link) {
  return !["all", "plain", "readable"].includes(link.deck ?? "all");
}
