// Deals a game against the student's model.

/** @import { Specimen } from "./view.js" */

const ROUNDS = 10;

/**
 * Gives up to ten pairs of places among the texts. No text comes twice, and no pair is of one group.
 * @param {Specimen[]} texts
 * @param {number} smallestGap
 * @param {() => number} random
 */
export function dealt(texts, smallestGap, random) {
  const lots = texts.map(() => random());
  const free = [...texts.keys()].sort((one, other) => lots[one] - lots[other]);
  /** @type {number[][]} */
  const pairs = [];
  while (free.length > 1 && pairs.length < ROUNDS) {
    const [first] = free.splice(0, 1);
    const { truth, group } = texts[first];
    const found = free.findIndex(
      (other) =>
        texts[other].group !== group && Math.abs(texts[other].truth - truth) >= smallestGap,
    );
    if (found >= 0) pairs.push([first, ...free.splice(found, 1)]);
  }
  return pairs;
}
