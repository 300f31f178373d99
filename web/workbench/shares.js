// Shares of 100 %, as sliders move them.

/** @param {ArrayLike<number>} values */
export function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/**
 * Turn weights into whole numbers that add up to `total`, as the engine's `percentages` does.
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
 * Turn weights into per cents with two decimals, which a link holds exactly.
 * @param {number[]} weights
 */
export const inPercent = (weights) => apportioned(weights, 10_000).map((parts) => parts / 100);

/** @type {(one: number[], other: number[]) => boolean} */
export const areSame = (one, other) =>
  one.every((share, model) => Math.abs(share - other[model]) < 1e-4);

/**
 * Keep the locked shares, and fill the rest in the proportions of `wanted`.
 * @param {number[]} shares
 * @param {number[]} wanted
 * @param {Set<number>} locked
 */
export function around(shares, wanted, locked) {
  const free = [...shares.keys()].filter((model) => !locked.has(model));
  const weights = free.map((model) => wanted[model]);
  const room = Math.round(100 * sum(free.map((model) => shares[model])));
  const parts = apportioned(sum(weights) ? weights : weights.fill(1), room);
  return shares.map((share, model) =>
    locked.has(model) ? share : parts[free.indexOf(model)] / 100,
  );
}

/**
 * Set one share to `value`. The unlocked others make up the rest, in their proportions.
 * @param {number[]} shares
 * @param {number} moved
 * @param {number} value
 * @param {Set<number>} locked
 */
export function withShare(shares, moved, value, locked) {
  const free = [...shares.keys()].filter((model) => model !== moved && !locked.has(model));
  if (!free.length) return shares;
  const grain = locked.size || shares.length > 5 ? 100 : 1; // a few models move in whole per cents
  const room = 100 - sum([...locked].map((model) => shares[model]));
  const weights = free.map((model) => shares[model]);
  const rest = Math.round(grain * Math.max(room - value, 0));
  const parts = apportioned(sum(weights) ? weights : weights.fill(1), rest);
  const next = [...shares];
  next[moved] = Math.round(100 * Math.max(0, Math.min(value, room))) / 100;
  for (const [at, model] of free.entries()) next[model] = parts[at] / grain;
  return next;
}
