// A game as the parameters of an address.

/** @import { Link } from "./play.js" */

/** These choose the cards. */
export const DEALING = ["seed", "level", "field", "deck", "blend"];
/** These choose whom they are played against. */
export const COMPANY = ["opponent", "name", "answers", "class"];

/**
 * @param {Link | URLSearchParams} link
 * @param {string[]} names
 * @returns {Link}
 */
export function only(link, names) {
  const given = new URLSearchParams(link);
  return Object.fromEntries(names.map((name) => [name, given.get(name)]).filter(([, v]) => v));
}

/**
 * The same for all links that deal the same cards.
 * @param {Link} link
 */
export function canonical(link, names = DEALING) {
  return String(new URLSearchParams(only(link, names.toSorted())));
}

/**
 * Another game of this kind, against the blend that the visitor has now.
 * @param {Link} link
 * @returns {Link}
 */
export function ofTheSameKind(link) {
  return { deck: "all", ...only(link, ["level", "field", "deck"]) };
}

/**
 * Whether the model's answers chose the pairs.
 * @param {Link} link
 */
export function isTwisted(link) {
  return !["all", "plain", "readable"].includes(link.deck ?? "all");
}
