// The workbench as a page of the site, or as a report in one file.

import { html } from "../dom.js";
import { copyLink, follow, remember } from "./address.js";
import { Bench } from "./bench.js";

/** @param {import("../host.js").Hosted<import("./view.js").Page>} hosted */
export default function show({ data, parentElement }) {
  const isFile = location.protocol === "file:"; // whose address means nothing to anybody else
  /** @type {Bench} */
  const bench = new Bench(data.bench, data.rows, {
    changed: (setting) => remember(bench, setting),
    tools: isFile ? [] : [copyLink(() => bench)],
  });
  parentElement.append(
    html(
      "article",
      { class: "workbench-page" },
      html("h1", {}, data.title),
      html("p", { class: "introduction" }, data.introduction),
      bench.element,
      data.notes.map((note) => html("p", { class: "note" }, note)),
    ),
  );
  follow(bench);
  addEventListener("popstate", () => follow(bench));
}
