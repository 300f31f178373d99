// Shares of 100 %, as sliders move them.

/** @param {Iterable<number>} values */
export function sum(values) {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/**
 * Whole numbers in these proportions that add up to `total`, as `blending.percentages` gives them.
 * @param {number[]} weights
 * @param {number} total
 */
export function apportioned(weights, total) {
  const all = sum(weights);
  const exact = weights.map((weight) => Math.round((1e6 * total * weight) / all) / 1e6);
  const whole = exact.map(Math.floor);
  const byRemainder = [...whole.keys()].sort((a, b) => whole[a] - exact[a] - (whole[b] - exact[b]));
  for (const place of byRemainder.slice(0, total - sum(whole))) whole[place]++;
  return whole;
}

/**
 * One share set to `value`. The unlocked others make up the rest, in their proportions.
 * @param {number[]} shares
 * @param {number} moved
 * @param {number} value
 * @param {Set<number>} locked
 */
export function withShare(shares, moved, value, locked) {
  const free = [...shares.keys()].filter((model) => model !== moved && !locked.has(model));
  if (!free.length) return shares;
  const grain = shares.length > 3 ? 100 : 1;
  const room = 100 - sum([...locked].map((model) => shares[model]));
  const weights = free.map((model) => shares[model]);
  const rest = Math.round(grain * Math.max(room - value, 0));
  const parts = apportioned(sum(weights) ? weights : weights.fill(1), rest);
  const next = [...shares];
  next[moved] = Math.max(0, Math.min(value, room));
  for (const [at, model] of free.entries()) next[model] = parts[at] / grain;
  return next;
}
