// The site's pages about games that were played: the record, and the class.

import { openPage } from "../game/page.js";
import { siteHost } from "./host.js";

/** @param {import("../host.js").Hosted<import("./view.js").GamePage>} hosted */
export default function show({ data, parentElement }) {
  openPage(parentElement, siteHost(data), {});
}
