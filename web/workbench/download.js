// Saves a file that the server has just made. Streamlit's own button holds bytes from before the click.

import { html } from "../dom.js";
import { bytesOf } from "./rows.js";

/** @import { Mounted } from "../host.js" */
/** @import { Download } from "./view.js" */

/** @type {Set<string>} */
const saved = new Set();

/** @param {Mounted<Download>} mounted */
export default function ({ data }) {
  if (saved.has(data.stamp)) return;
  saved.add(data.stamp);
  const href = URL.createObjectURL(new Blob([bytesOf(data.content)]));
  html("a", { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
