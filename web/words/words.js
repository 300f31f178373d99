// The page Words: a search, the curves that it finds, and the terms that move a guess furthest.

import { html } from "../dom.js";
import { plot } from "../figures/plot.js";
import { rewriteAddress } from "../keeping.js";
import { save } from "../saving.js";
import { afterAPause, chip, row, signed, worksheet } from "../worksheet.js";
import { asCsv, curvesDrawn, summary } from "./curves.js";
import { ranking } from "./ranking.js";
import { curveOf, searcher } from "./search.js";

/** @import { Load } from "../files.js" */
/** @import { Curve } from "./search.js" */
/** @import { WordsPage } from "./view.js" */

const LONGEST_SEARCH = 300;
const NOT_LOADED = "The counts could not be loaded. Check your connection, and press Enter.";

/**
 * The address's parameter `terms` holds the search.
 * @param {WordsPage} view
 * @param {Load} load
 */
export function words(view, load) {
  const { counts, measure, colours } = view;
  const find = searcher(counts, load);
  /** @type {Curve[]} */
  let curves = [];
  const linked = new URLSearchParams(location.search).get("terms");
  const input = html("input", {
    type: "search",
    value: linked?.slice(0, LONGEST_SEARCH) ?? view.at_first.join(", "),
    maxlength: LONGEST_SEARCH,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const toOwnPeak = html("input", { type: "checkbox", onchange: () => chart.redraw() });
  const chart = plot((width) => curvesDrawn(width, curves, view, toOwnPeak.checked));
  const cautions = html("section", { role: "status" });
  const takeaway = html("p", { role: "status" });

  async function search() {
    const typed = input.value;
    const queries = typed
      .split(/[,;]/)
      .map((each) => each.trim())
      .filter(Boolean);
    const searches = queries
      .slice(0, colours.length)
      .map((each) => find(each).catch(() => NOT_LOADED));
    const results = await Promise.all(searches);
    if (typed !== input.value) return;
    const said = new Set(results.filter((each) => typeof each === "string"));
    if (queries.length > colours.length)
      said.add(`Only the first ${colours.length} terms are drawn.`);
    if (!queries.length) said.add("Type a word, or a phrase of two words.");
    /** @type {Map<string, Curve>} */
    const byTerm = new Map();
    for (const [place, found] of results.entries()) {
      if (typeof found === "string") continue;
      // Terms are counted in lower case, but "I am" and "LLMs" read better as they were typed.
      const term = queries[place].toLowerCase() === found.term ? queries[place] : found.term;
      byTerm.set(found.term, curveOf({ ...found, term }, counts));
    }
    curves = [...byTerm.values()];
    cautions.replaceChildren(...[...said].map((each) => html("p", { class: "caution" }, each)));
    cautions.hidden = !said.size;
    takeaway.textContent = summary(curves, measure);
    drawn.hidden = !curves.length;
    chart.redraw();
  }

  function searchAndKeep() {
    if (element.isConnected)
      rewriteAddress((address) => address.searchParams.set("terms", input.value));
    search();
  }

  /** @param {string} term */
  function choose(term) {
    input.value = term;
    searchAndKeep();
    element.scrollIntoView({ block: "start" });
  }

  function download() {
    const scale = measure.is_date ? "year" : "value";
    save(new Blob([asCsv(curves, scale)], { type: "text/csv" }), `use-by-${scale}.csv`);
  }

  const later = afterAPause(searchAndKeep, 350);
  input.addEventListener("input", later);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && searchAndKeep());
  const options = row(
    html("label", {}, toOwnPeak, " Scale each to its own peak"),
    chip("CSV", download),
  );
  const drawn = html("section", {}, chart.element, takeaway, options);
  const element = worksheet(
    "terms",
    html("label", { class: "search" }, "Terms to compare, with commas between", input),
    [cautions, drawn, html("p", { class: "aside" }, view.method), rankings(view, choose)],
  );
  search();
  return { element, stop: later.cancel };
}

/** @type {(view: WordsPage, choose: (term: string) => void) => HTMLElement | null} */
function rankings({ rankings: all, listener, measure }, choose) {
  if (!all.length) return null;
  /** @param {number} amount */
  const format = (amount) => signed(amount, measure, 1);
  const lists = all.map(({ title, terms }) =>
    html("div", {}, html("h3", {}, title), ranking(terms, format, choose)),
  );
  const lead = `Each bar shows how many ${measure.unit} a term moves its guess for a text that leans neither way. Choose a term to see its curve.`;
  return html(
    "section",
    {},
    html("h2", {}, `What ${listener} listens for`),
    html("p", {}, lead),
    html("div", { class: "halves" }, lists),
  );
}
