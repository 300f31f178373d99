// Sums that the model and its range share.

/** @type {(one: number[], other: number[]) => number} */
export const dot = (one, other) => one.reduce((total, value, n) => total + value * other[n], 0);

/** @param {number[]} logits Gives probabilities that add up to 1. */
export function softmax(logits) {
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - highest));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}
