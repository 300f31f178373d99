// The text box and the workbench in the story. Each loads its data only when it is wanted.

import { box } from "../dating/box.js";
import { html } from "../dom.js";
import { button } from "../figures/parts.js";
import { asJson } from "../files.js";
import { Bench } from "../workbench/bench.js";

/** @import { Load } from "../files.js" */
/** @import { Story, TextBox, WorkbenchPlace } from "./view.js" */

/**
 * @param {TextBox} part
 * @param {Story} story
 * @param {Load} load
 */
export function textBox(part, story, load) {
  const { element } = box(part.box, { load, wordsPage: story.pages.words });
  return html("div", { class: "plate", "data-name": "text-box" }, element);
}

/**
 * It loads when the reader comes near it.
 * @param {WorkbenchPlace} part
 * @param {Story} story
 * @param {Load} load
 */
export function workbench({ file }, { words }, load) {
  const place = html("div", { class: "live" });

  async function open() {
    place.replaceChildren(html("p", { class: "source" }, words.loading));
    try {
      /** @type {import("../workbench/view.js").Page} */
      const { bench: view, rows } = asJson(await load(file));
      const bench = new Bench(view, rows, { isBrief: true });
      place.replaceWith(bench.element);
      bench.set(bench.usual);
    } catch {
      place.replaceChildren(html("p", {}, words.not_loaded, " ", button(words.retry, open)));
    }
  }

  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      open();
    },
    { rootMargin: "100% 0px" },
  );
  watcher.observe(place);
  return html("div", { class: "plate", "data-name": "workbench" }, place);
}
