// The lab as a page of the site.

import { fromSite } from "../files.js";
import { onItsOwnPage } from "../worksheet.js";
import { lab } from "./lab.js";

/** @param {import("../host.js").OnSite<import("./view.js").Lab>} host */
export default function show({ data, parentElement }) {
  parentElement.append(onItsOwnPage(data.title, lab(data, fromSite()).element));
}
