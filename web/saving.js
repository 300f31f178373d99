// Handing the visitor a file that the page has made.

import { html } from "./dom.js";

const LONGEST_DOWNLOAD_MS = 60_000;

/** @type {(content: Blob, name: string) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONGEST_DOWNLOAD_MS);
}
