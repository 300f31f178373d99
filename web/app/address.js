// Keeps the visitor's run and blend in the app's address. Streamlit drops them with each change of
// page, and would add an entry to the history if Python put them back.

import { rewriteAddress } from "../keeping.js";
import { pageHasCome } from "./going-back.js";

/** @typedef {Record<string, string | null>} Wanted Null removes a parameter. */

/** @type {WeakMap<Node, AbortController>} The app calls again on every rerun. */
const listening = new WeakMap();

/**
 * @param {Wanted} wanted
 * @param {boolean} onlyMissing
 */
function write(wanted, onlyMissing) {
  rewriteAddress(({ searchParams: given }) => {
    for (const [name, value] of Object.entries(wanted)) {
      if (given.get(name) === value || (onlyMissing && given.has(name))) continue;
      if (value === null) given.delete(name);
      else given.set(name, value);
    }
  });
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
