// Saves a file that the app has just made. Streamlit's button holds bytes from before the click.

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
  save(new Blob([bytesOf(data.base64)]), data.name);
}

/** @type {(content: Blob, name: string) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
