// A result as a short code, for a game in a file, which has no address to link to.
// It reads WN/NAME/SEED/ANSWERS, with LEVEL/DECK after the seed if the link names either.

import { ANSWERS } from "./challenge.js";
import { only } from "./links.js";

/** @import { Host, Link, Mode } from "./play.js" */

/** The answers inside a longer text. */
export const ANSWERS_WITHIN = ANSWERS.source.replace("^", "").replaceAll("(", "(?:");
const CODE = new RegExp(
  `WN/([^/]{0,400})/([\\w-]{1,40})(?:/([\\w-]*)/([\\w-]*))?/(${ANSWERS_WITHIN})`,
  "g",
);

/**
 * Give what a player sends to a friend or a teacher: a link if there can be one, or else a code.
 * @param {Host} host
 * @param {Mode} mode
 * @param {Link} link
 */
export function resultLine(host, mode, link, run = host.page.texts.run) {
  return host.isOneFile ? codeOf(link) : host.address(mode, link, run);
}

/** @param {Link} link It has a seed and answers. */
export function codeOf({ name = "", seed, level = "", deck = "", answers }) {
  const escaped = name.replace(/[/%+*_~>\\]/g, escapedSign).replaceAll(" ", "+");
  const kind = level || deck ? [level, deck] : [];
  return ["WN", escaped, seed, ...kind, answers].join("/");
}

/**
 * Find the codes in a text that has no white space, each with the place where it starts.
 * @param {string} text
 * @returns {{place: number, link: Link}[]}
 */
export function codesIn(text) {
  return Array.from(text.matchAll(CODE), (found) => {
    const [, escaped, seed, level = "", deck = "", answers] = found;
    const link = { seed, level, deck, name: nameFrom(escaped), answers };
    return { place: found.index, link: only(link, Object.keys(link)) };
  });
}

/**
 * Read a name as a code or a link spells it.
 * @param {string} escaped
 */
export function nameFrom(escaped) {
  return new URLSearchParams(`name=${escaped.replaceAll("&", "%26")}`).get("name") ?? "";
}

/**
 * Write a sign that would end the name, or that a chat would take for formatting.
 * @param {string} sign
 */
function escapedSign(sign) {
  return `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
}
