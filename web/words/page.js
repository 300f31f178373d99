// Words as a page of the site.

import { fromSite } from "../files.js";
import { onItsOwnPage } from "../worksheet.js";
import { words } from "./words.js";

/** @param {import("../host.js").OnSite<import("./view.js").WordsPage>} host */
export default function show({ data, parentElement }) {
  parentElement.append(onItsOwnPage(data.title, words(data, fromSite()).element));
}
