// What a student can choose, and the address's fragment that keeps it.

import { BLEND_STEPS } from "./training.js";

/** @import { Settings } from "./training.js" */
/** @typedef {Settings & {share: number}} Choices `share` is the student's model's, in per cent. */

export const KINDS = { words: "Words", pairs: "Word pairs", characters: "Characters" };
export const PENALTIES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
export const SHARES = Array.from({ length: BLEND_STEPS + 1 }, (_, n) => (100 * n) / BLEND_STEPS);
const FIRST_SIZE = 100;

/**
 * Reads a fragment. Whatever it lacks, or the page does not offer, gets its first value.
 * @param {string} fragment
 * @param {number[]} sizes
 * @returns {Choices}
 */
export function fromFragment(fragment, sizes) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @type {<Value>(name: string, offered: Value[], first: Value) => Value} */
  const chosen = (name, offered, first) =>
    offered.find((each) => String(each) === fields.get(name)) ?? first;
  return {
    size: chosen("size", sizes, Math.min(FIRST_SIZE, sizes[sizes.length - 1])),
    kind: chosen("kind", /** @type {Settings["kind"][]} */ (Object.keys(KINDS)), "words"),
    penalty: chosen("penalty", PENALTIES, 1),
    share: chosen("share", SHARES, 50),
  };
}

/** @param {Choices} choices */
export const asFragment = ({ size, kind, penalty, share }) =>
  `#size=${size}&kind=${kind}&penalty=${penalty}&share=${share}`;
