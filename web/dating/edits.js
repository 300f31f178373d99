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
 * Cleaning respells some words, joins others, and drops a head or a tail. So this finds the
 * stretch of the typed words that takes the fewest edits to become the read ones.
 * @param {string[]} typed
 * @param {string[]} read
 */
export function aligned(typed, read) {
  const places = typed.map(() => -1);
  let same = 0;
  /** @param {number} place A word that was only respelt is followed by one that agrees. */
  const isInStep = (place) =>
    typed[place] === read[place] ||
    (place + 1 < read.length && typed[place + 1] === read[place + 1]);
  for (; same < read.length && isInStep(same); same++) places[same] = same;
  const [rest, wanted] = [typed.slice(same), read.slice(same)];
  const width = wanted.length + 1;
  const costs = new Uint16Array((rest.length + 1) * width);
  /** @type {(line: number, column: number) => number} */
  const paired = (line, column) =>
    costs[(line - 1) * width + column - 1] + (rest[line - 1] === wanted[column - 1] ? 0 : 1);
  for (let column = 0; column < width; column++) costs[column] = 2 * column;
  let last = 0;
  for (let line = 1; line <= rest.length; line++) {
    const start = line * width;
    costs[start] = same ? line : 0; // a dropped head is free, but only at the very start
    for (let column = 1; column < width; column++) {
      const skipped = Math.min(costs[start - width + column] + 1, costs[start + column - 1] + 2);
      costs[start + column] = Math.min(paired(line, column), skipped);
    }
    if (costs[start + wanted.length] < costs[last * width + wanted.length]) last = line;
  }
  for (let line = last, column = wanted.length; line && column; ) {
    const cost = costs[line * width + column];
    if (cost === paired(line, column)) places[same + --line] = same + --column;
    else if (cost === costs[(line - 1) * width + column] + 1) line--;
    else column--;
  }
  return places;
}
