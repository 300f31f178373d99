// Two blends and their verdict inside another page, such as the story.

import { html } from "../dom.js";
import { asJson } from "../files.js";
import { Bench } from "./bench.js";

/** @import { Load } from "../files.js" */

const ROWS = "rows.json.z"; // as in engine/views/workbench/export.py

/**
 * @param {Load} load
 * @returns {Promise<import("./view.js").Rows>}
 */
export const loadRows = async (load) => asJson(await load(ROWS));

export const FAILED = "The models' guesses could not be loaded. Check the connection, and reload.";

/**
 * Make an element that loads the rows when the reader comes near it.
 * @param {import("./view.js").Workbench} view
 * @param {Load} load
 */
export function embedded(view, load) {
  const element = html("div", { class: "workbench-place" }, "Loading the models' guesses…");
  const watcher = new IntersectionObserver(
    async (changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      watcher.disconnect();
      const rows = await loadRows(load).catch(() => null);
      if (!rows) return element.replaceChildren(FAILED);
      const bench = new Bench(view, rows, { isBrief: true });
      element.replaceChildren(bench.element);
      bench.set(bench.usual);
    },
    { rootMargin: "600px" },
  );
  watcher.observe(element);
  return element;
}
