// Saves a file that the app has just made. Streamlit's button holds bytes from before the click.

import { bytesOf } from "../files.js";
import { save } from "../saving.js";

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
