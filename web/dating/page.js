// The text box as a page of the site.

import { fromSite } from "../files.js";
import { onItsOwnPage } from "../worksheet.js";
import { box } from "./box.js";

/** @param {import("../host.js").OnSite<import("./view.js").Box>} host */
export default function show({ data, parentElement, pages }) {
  const { element } = box(data, { load: fromSite(), ownsAddress: true, wordsPage: pages.terms });
  parentElement.append(onItsOwnPage(data.words.title, element));
}
