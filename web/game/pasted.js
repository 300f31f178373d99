// Finding players' results in whatever a teacher pastes: a chat, e-mails, a spreadsheet's column.
// A name is taken only from the result itself, and never from the words around it.

import { ANSWERS_WITHIN, codesIn, nameFrom } from "./codes.js";
import { COMPANY, canonical, DEALING, only } from "./links.js";

/** @import { Link } from "./play.js" */

export const MOST_LETTERS = 2_000_000;
const QUERY = new RegExp(`\\?([^?]{0,1000}?&answers=${ANSWERS_WITHIN})`, "g");
const START_OF_A_RESULT = /(?:&name=([^&]{0,400}))?&answers=|WN\/([^/]{0,400})\/[\w-]+\//g;
const MOST_WRAPPINGS = 3;

/**
 * @typedef {object} Pasted
 * @property {Link[][]} games The results of each game, in the order of the text. The game with the
 *   most players is first. A result that stands twice counts once.
 * @property {string[]} cutOff The name in each result that begins but does not end. It may be empty.
 * @property {number} unanswered How many links name a game, but hold no answers.
 */

/**
 * @param {string} text
 * @returns {Pasted}
 */
export function resultsIn(text) {
  /** @type {Map<string, Link>} */
  const results = new Map();
  const cutOff = [];
  let unanswered = 0;
  for (const wrapped of withoutBreaks(text).split(/(?=https?:\/\/)/)) {
    const piece = unwrapped(wrapped);
    const found = [...linksIn(piece), ...codesIn(piece)].sort((a, b) => a.place - b.place);
    for (const { link } of found) {
      // A player who sends a result again may have mended their name.
      if (link.name || !results.has(link.answers)) results.set(link.answers, link);
    }
    const begun = Array.from(piece.matchAll(START_OF_A_RESULT), ([, inLink, inCode]) =>
      nameFrom(inLink ?? inCode ?? ""),
    );
    const missing = begun.length - found.length;
    const whole = new Set(found.map(({ link }) => link.name));
    const names = begun.filter((name) => name && !whole.has(name));
    for (let n = 0; n < missing; n++) cutOff.push(names[n] ?? "");
    if (!begun.length && /[?&]seed=/.test(piece)) unanswered += 1;
  }
  /** @type {Map<string, Link[]>} */
  const games = new Map();
  for (const link of results.values()) {
    const key = `${canonical(link)} ${link.answers.split(".")[1]}`;
    if (!games.has(key)) games.set(key, []);
    games.get(key)?.push(link);
  }
  return { games: [...games.values()].sort((a, b) => b.length - a.length), cutOff, unanswered };
}

/**
 * A mail may break a line anywhere, and quote it. A result has no white space, so all of it goes.
 * @param {string} text
 */
function withoutBreaks(text) {
  const lines = text.replace(/^[ \t>|]+/gm, "");
  const unfolded = lines.replace(/=\r?\n/g, "");
  const isMailSource = /\?\w+=3D/.test(unfolded); // it is "quoted-printable"
  const plain = isMailSource ? unfolded.replaceAll("=3D", "=") : lines;
  return plain.replace(/<wbr\/?>|[\s\u00ad\u200b\u2060]+/g, "").replace(/&(amp;)+/g, "&");
}

/**
 * Mail filters hide a link inside one of their own, with its signs escaped.
 * @param {string} piece It runs from the start of an address to that of the next.
 */
function unwrapped(piece) {
  let text = piece;
  if (/seed-3D/.test(text)) text = text.replace(/-([\dA-F]{2})/g, "%$1"); // Proofpoint, version 2
  if (text.includes("__;")) text = text.replace(/\*([\dA-F]{2})/g, "%$1").replaceAll("*", "+"); // and 3
  for (let n = 0; n < MOST_WRAPPINGS && /seed%(25)*3D/i.test(text); n++) {
    // Only signs are read back here. The letters of a name are read with the rest of the link.
    text = text.replace(/%([2-7][\dA-F])/gi, (sign) => decodeURIComponent(sign));
  }
  return text;
}

/** @param {string} piece */
function linksIn(piece) {
  const links = Array.from(piece.matchAll(QUERY), (found) => ({
    place: found.index,
    link: only(new URLSearchParams(found[1]), ["run", ...DEALING, ...COMPANY]),
  }));
  return links.filter(({ link }) => link.seed);
}
