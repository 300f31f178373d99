// Compares two rows of words: to count a forger's changes, and to find what the model read.

/** A word here is a run of letters with the signs around it, so a hyphen smuggles nothing in. */
const WORD = /[^\p{L}\p{N}\s]*[\p{L}\p{N}][\p{L}\p{N}\p{M}']*[^\p{L}\p{N}\s]*|[^\p{L}\p{N}\s]+/gu;

/**
 * Counts the fewest insertions, deletions and replacements that turn one row into the other.
 * @param {ArrayLike<string>} before
 * @param {ArrayLike<string>} after
 */
export function distance(before, after) {
  let above = Array.from({ length: after.length + 1 }, (_, column) => column);
  for (let line = 1; line <= before.length; line++) {
    const costs = [line];
    for (let column = 1; column <= after.length; column++) {
      const replaced = above[column - 1] + (before[line - 1] === after[column - 1] ? 0 : 1);
      costs.push(Math.min(replaced, above[column] + 1, costs[column - 1] + 1));
    }
    above = costs;
  }
  return above[after.length];
}

/**
 * Counts the words that were added, dropped or replaced between two readings.
 * @param {string[]} before
 * @param {string[]} after
 */
export function changedWords(before, after) {
  return distance(before.join(" ").match(WORD) ?? [], after.join(" ").match(WORD) ?? []);
}

/**
 * Gives, for each typed word, the place of the word that it was read as, or -1.
 *
 * Cleaning respells some words, joins others, and drops a head or a tail. So where the two rows
 * differ, this skips to the nearest words on which they agree again, and pairs those in between.
 * @param {string[]} typed
 * @param {string[]} read
 */
export function aligned(typed, read) {
  const places = typed.map(() => -1);
  let inTyped = 0;
  let inRead = 0;
  while (inTyped < typed.length && inRead < read.length) {
    const isInStep = typed[inTyped] === read[inRead];
    const next = isInStep ? [inTyped, inRead] : nextAgreement(typed, read, inTyped, inRead);
    if (!next) break;
    const between = Math.min(next[0] - inTyped, next[1] - inRead);
    for (let back = 0; back <= between; back++) places[next[0] - back] = next[1] - back;
    inTyped = next[0] + 1;
    inRead = next[1] + 1;
  }
  while (inTyped < typed.length && inRead < read.length) places[inTyped++] = inRead++;
  return places;
}

/**
 * Finds the nearest places, from these on, at which the rows have the same two words.
 * @type {(typed: string[], read: string[], inTyped: number, inRead: number) => number[] | null}
 */
function nextAgreement(typed, read, inTyped, inRead) {
  const typedLeft = typed.length - inTyped;
  const readLeft = read.length - inRead;
  for (let skipped = 0; skipped < typedLeft + readLeft - 1; skipped++) {
    const fewest = Math.max(0, skipped - typedLeft + 1);
    for (let ofRead = fewest; ofRead <= skipped && ofRead < readLeft; ofRead++) {
      const one = inTyped + skipped - ofRead;
      const other = inRead + ofRead;
      if (typed[one] !== read[other]) continue;
      if (other + 1 === read.length || typed[one + 1] === read[other + 1]) return [one, other];
    }
  }
  return null;
}
