// Keeps the visitor's run and blend in the app's address. Streamlit drops them with each change of
// page, and would add an entry to the history if Python put them back.

import { pageHasCome } from "./going-back.js";

/** @typedef {Record<string, string | null>} Wanted Null removes a parameter. */

/** @type {WeakMap<Node, AbortController>} The app calls again on every rerun. */
const listening = new WeakMap();

/**
 * @param {Wanted} wanted
 * @param {boolean} onlyMissing
 */
function write(wanted, onlyMissing) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(wanted)) {
    if (url.searchParams.get(name) === value || (onlyMissing && url.searchParams.has(name)))
      continue;
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** @param {import("../host.js").Hosted<Wanted>} hosted */
export default function keep({ data, parentElement }) {
  const stop = new AbortController();
  listening.get(parentElement)?.abort();
  listening.set(parentElement, stop);
  write(data, false);
  pageHasCome();
  // After Back, the address has the say, so only what it lacks is added.
  /** @type {{navigation?: EventTarget}} */ (window).navigation?.addEventListener(
    "currententrychange",
    () => queueMicrotask(() => write(data, true)),
    { signal: stop.signal },
  );
  return () => stop.abort();
}
