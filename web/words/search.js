// Finds a term's counts and its curve, as engine/explain/term_counts.py does. It loads only the
// files that a search needs.

import { clean } from "../dating/cleaning.js";
import { distance } from "../dating/edits.js";
import { compiled, holds } from "../dating/rules.js";
import { filledIn } from "../figures/voice.js";
import { asJson } from "../files.js";
import { sum } from "../game/numbers.js";
import { wilson } from "../normal.js";
import { isCountable, spellings } from "./terms.js";

/** @import { Load } from "../files.js" */
/** @import { Counts } from "./view.js" */
/** @typedef {{term: string, counts: number[]}} Found */
/** @typedef {ReturnType<typeof curveOf>} Curve */

const MOST_SUGGESTIONS = 3;
const LETTERS_A_SLIP = 4; // a suggestion may differ from the search in one letter of so many

/**
 * Makes a function that gives a search's term, or else a sentence that says why it has none.
 * @param {Counts} view
 * @param {Load} load
 * @returns {(query: string) => Promise<Found | string>}
 */
export function searcher(view, load) {
  const tables = compiled(view.rules);
  /** @type {Map<string, Promise<Map<string, number[]>>>} */
  const loaded = new Map();

  /** @param {string} term Gives the counts of all terms in the file where this one would be. */
  function pieceOf(term) {
    const { file } = view.pieces.findLast(({ first }) => first <= term) ?? view.pieces[0];
    const piece = loaded.get(file) ?? load(file).then((bytes) => new Map(asJson(bytes)));
    loaded.set(file, piece);
    piece.catch(() => loaded.delete(file));
    return piece;
  }

  /** @param {string[]} spelt */
  async function commonest(spelt) {
    /** @type {Found[]} */
    const found = [];
    for (const term of spelt) {
      const counts = (await pieceOf(term)).get(term);
      if (counts) found.push({ term, counts });
    }
    return found.sort((one, other) => sum(other.counts) - sum(one.counts)).slice(0, 1);
  }

  /** @param {string} term */
  async function alike(term) {
    const others = [...(await pieceOf(term)).keys()];
    return others
      .filter((other) => other.startsWith(term.slice(0, 2)))
      .map((other) => ({ other, slips: distance(term, other) }))
      .filter(({ slips }) => slips <= term.length / LETTERS_A_SLIP)
      .sort((one, other) => one.slips - other.slips)
      .slice(0, MOST_SUGGESTIONS)
      .map(({ other }) => other);
  }

  return async (query) => {
    /** @type {(reason: string, advice?: string, terms?: string[]) => string} */
    const refusal = (reason, advice = "", terms = []) => {
      const count = view.terms.toLocaleString("en-US");
      const said = filledIn(view.not_found[reason], { query, count });
      const listed = terms.map((term) => `“${term}”`).join(" or ");
      return listed ? `${said} ${filledIn(view.not_found[advice], { terms: listed })}` : said;
    };
    const typed = clean(query, tables).replace(/^["' ]+|["' ]+$/g, "");
    const held = spellings(typed, tables);
    const known = (await Promise.all(held.map(commonest))).flat();
    if (held.length > 1)
      return refusal(
        "too_long",
        "try",
        known.map(({ term }) => term),
      );
    if (known.length) return known[0];
    if (!isCountable(typed, tables)) return refusal("no_term");
    const [[term]] = held;
    if (holds(term, tables.patterns.short_form) && !view.has_short_forms)
      return refusal("short_form");
    return refusal("rare", "did_you_mean", await alike(term));
  };
}

/**
 * Gives a term's share of each bin's texts, with its interval and trend, and its mean place.
 * @param {Found} found
 * @param {Counts} view
 */
export function curveOf({ term, counts }, { starts, middles, totals }) {
  const points = counts.map((count, bin) => {
    const share = count / totals[bin];
    const [low, high] = wilson(share, totals[bin]);
    /** @param {number[]} values */
    const around = (values) => sum(values.slice(Math.max(0, bin - 1), bin + 2));
    const pooled = around(counts) / around(totals);
    const trend = count > 0 && low <= pooled && pooled <= high ? pooled : share;
    return { start: starts[bin], share, trend, low, high };
  });
  const shares = points.map(({ share }) => share);
  return {
    term,
    points,
    mean: sum(shares.map((share, bin) => share * middles[bin])) / sum(shares),
  };
}
