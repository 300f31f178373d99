// Finding players' links in whatever a teacher pastes: a chat, e-mails, a spreadsheet's column.

import { ANSWERS, LONGEST_NAME, tidy } from "./challenge.js";
import { COMPANY, canonical, DEALING, only } from "./links.js";

/** @import { Link, Mode } from "./play.js" */
/** @typedef {{run: string, mode: Mode, link: Link}} Entry `run` is empty for a host's first. */

export const MOST_LETTERS = 2_000_000;
const ADDRESS = /https?:\/\/(?:(?!https?:\/\/)[^\s<>"])+/g;

/**
 * A link that stands twice counts once. One without a name takes the words before it on its line,
 * or else its sender's name, which a chat puts before the first line of a result.
 * @param {string} text
 * @returns {{games: Entry[][], unanswered: number}} The game with the most players is first.
 */
export function entriesIn(text) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  let unanswered = 0;
  const lines = text.replaceAll("&amp;", "&").split(/[\r\n]+/);
  for (const [place, line] of lines.entries()) {
    let end = 0;
    for (const { 0: address, index } of line.matchAll(ADDRESS)) {
      const [entry, before] = [entryAt(address), line.slice(end, index)];
      end = index + address.length;
      if (!entry) continue;
      const { answers } = entry.link;
      const name =
        entry.link.name ||
        entries.get(answers)?.link.name ||
        nameIn(before) ||
        senderOf(lines.slice(Math.max(0, place - 3), place));
      if (answers) entries.set(answers, { ...entry, link: { ...entry.link, name } });
      else unanswered += 1;
    }
  }
  /** @type {Map<string, Entry[]>} */
  const games = new Map();
  for (const entry of entries.values()) {
    const key = [entry.mode, canonical(entry.link), entry.link.answers.split(".")[1]].join();
    games.set(key, [...(games.get(key) ?? []), entry]);
  }
  return { games: [...games.values()].sort((one, other) => other.length - one.length), unanswered };
}

/**
 * Mail programs wrap a link in one of their own, as a parameter.
 * @param {string} address
 * @returns {Entry | null}
 */
function entryAt(address) {
  if (!URL.canParse(address)) return null;
  const { searchParams, pathname } = new URL(address);
  if (!searchParams.has("seed")) {
    const inner = [...searchParams.values()].find((value) => /^https?:/.test(value));
    return inner ? entryAt(inner) : null;
  }
  const link = only(searchParams, [...DEALING, ...COMPANY]);
  link.answers = ANSWERS.exec(link.answers ?? "")?.[0] ?? "";
  const mode = /** @type {Mode} */ (
    pathname.match(/\/(guess|words)(\/|\/index.html)?$/)?.[1] ?? "pairs"
  );
  const folder = new URLSearchParams(`run=${pathname.match(/\/runs\/([^/]+)/)?.[1] ?? ""}`);
  return { run: searchParams.get("run") ?? folder.get("run") ?? "", mode, link };
}

/**
 * A result is a title, one or two rows of marks, and the link.
 * @param {string[]} above The lines before a link.
 */
function senderOf(above) {
  const marks = above.findLastIndex((line) => !/^\s*[✅❌]/u.test(line));
  const title = marks < above.length - 1 ? (above[marks] ?? "") : "";
  return nameIn(title.slice(0, title.lastIndexOf(":") + 1));
}

/**
 * As in "[10:02] Ada: here is mine".
 * @param {string} words
 */
function nameIn(words) {
  const parts = words.split(/[:;,\t[\]()"<>]| - /).map((part) => part.trim());
  const name = parts.find((part) => /\p{L}/u.test(part) && !/^[\d\s]*[AP]M$/i.test(part)) ?? "";
  return name.length <= LONGEST_NAME && !/[✅❌?]/u.test(name) ? tidy(name) : "";
}
