// The workbench as a page of the site, or as a report in one file.

import { html } from "../dom.js";
import { fromSite } from "../files.js";
import { copyLink, follow, remember } from "./address.js";
import { Bench } from "./bench.js";
import { FAILED, loadRows } from "./embedded.js";

/** @param {import("../host.js").Hosted<import("./view.js").Page>} hosted */
export default async function show({ data, parentElement }) {
  const place = html("div", { class: "workbench-place" }, "Loading the models' guesses…");
  parentElement.append(
    html(
      "article",
      { class: "workbench-page" },
      html("h1", {}, data.title),
      html("p", { class: "introduction" }, data.introduction),
      place,
      data.notes.map((note) => html("p", { class: "note" }, note)),
    ),
  );
  const rows = data.rows ?? (await loadRows(fromSite()).catch(() => null));
  if (!rows) return place.replaceChildren(FAILED);
  const isFile = location.protocol === "file:"; // whose address means nothing to anybody else
  /** @type {Bench} */
  const bench = new Bench(data.bench, rows, {
    changed: (setting) => remember(bench, setting),
    tools: isFile ? [] : [copyLink(() => bench)],
  });
  place.replaceChildren(bench.element);
  follow(bench);
  addEventListener("popstate", () => follow(bench));
}
