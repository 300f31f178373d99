// Unpacks the rows once, and hands them to both panels, which may come before them or after.

import { scorer } from "./scoring.js";

/** @import { Mounted } from "../host.js" */
/** @import { Rows } from "./view.js" */
/** @typedef {ReturnType<typeof unpacked>} Sample */

const [WANTED, GIVEN] = ["blend-rows-wanted", "blend-rows"];

/** @param {string} base64 */
export const bytesOf = (base64) => {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
};

/** @param {Rows} rows */
function unpacked(rows) {
  const [truth, ...guesses] = [rows.truth, ...rows.guesses].map(
    (text) => new Float64Array(bytesOf(text).buffer),
  );
  return { ...rows, truth, guesses, score: scorer(truth, rows.bands) };
}

/**
 * @param {(sample: Sample) => void} take
 * @param {AbortSignal} signal
 */
export function askForRows(take, signal) {
  window.addEventListener(GIVEN, (event) => take(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
  window.dispatchEvent(new Event(WANTED));
}

/** @type {WeakMap<Node, () => void>} */
const stops = new WeakMap();

/** @param {Mounted<Rows>} mounted */
export default function ({ data, parentElement }) {
  const detail = unpacked(data);
  const give = () => window.dispatchEvent(new CustomEvent(GIVEN, { detail }));
  const stop = () => window.removeEventListener(WANTED, give);
  stops.get(parentElement)?.();
  stops.set(parentElement, stop);
  window.addEventListener(WANTED, give);
  give();
  return stop;
}
