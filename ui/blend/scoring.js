// The engine's figures, computed again in the browser. tests/browser/test_workbench.py holds them equal.

const sum = (values) => values.reduce((total, value) => total + value, 0);

function mixed(rows, shares) {
  const blend = new Float64Array(rows.truth.length);
  const total = sum(shares);
  rows.guesses.forEach((guesses, model) => {
    const share = shares[model] / total;
    if (share) for (let row = 0; row < blend.length; row++) blend[row] += share * guesses[row];
  });
  return blend;
}

// Rows by group and then by truth. A row's older partners in a band are a stretch of that order.
function stretches(truth, reach, groups) {
  const group = groups ?? new Uint8Array(truth.length);
  const order = Uint32Array.from(truth.keys()).sort((a, b) => group[a] - group[b] || truth[a] - truth[b]);
  const place = new Uint32Array(truth.length);
  const stops = new Uint32Array(truth.length * reach.length);
  order.forEach((row, at) => (place[row] = at));
  reach.forEach((gap, band) => {
    let stop = 0;
    for (const row of order) {
      while (group[order[stop]] < group[row]) stop++;
      while (stop < place[row] && truth[order[stop]] <= truth[row] - gap) stop++;
      stops[row * reach.length + band] = stop;
    }
  });
  return { place, stops, edges: reach.length };
}

// Right pairs in each band, a tie counting a half: a Fenwick tree, filled in the order of the guesses.
function rightPairs({ place, stops, edges }, blend, order) {
  const tree = new Uint32Array(blend.length + 1);
  const lower = new Float64Array(edges);
  const count = (row, weight) => {
    for (let edge = 0; edge < edges; edge++) {
      let found = 0;
      for (let at = stops[row * edges + edge]; at > 0; at &= at - 1) found += tree[at];
      lower[edge] += weight * found;
    }
  };
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && blend[order[end]] === blend[order[start]]) end++;
    const tied = end - start > 1;
    for (let at = start; at < end; at++) count(order[at], tied ? 0.5 : 1);
    for (let at = start; at < end; at++) {
      for (let node = place[order[at]] + 1; node < tree.length; node += node & -node) tree[node]++;
    }
    if (tied) for (let at = start; at < end; at++) count(order[at], 0.5);
  }
  return Array.from(lower.subarray(1), (beyond, band) => lower[band] - beyond);
}

function scored(rows, shares) {
  rows.all ??= stretches(rows.truth, rows.reach, null);
  rows.inside ??= rows.groups && stretches(rows.truth, rows.reach, rows.groups);
  const blend = mixed(rows, shares);
  const order = Uint32Array.from(blend.keys()).sort((a, b) => blend[a] - blend[b]);
  const inside = rows.inside && rightPairs(rows.inside, blend, order);
  const right = rightPairs(rows.all, blend, order).map((count, band) => count - (inside?.[band] ?? 0));
  const errors = blend.map((guess, row) => Math.abs(guess - rows.truth[row]));
  return {
    blend,
    pairs: sum(right) / sum(rows.counts),
    rmse: Math.sqrt(sum(errors.map((error) => error * error)) / errors.length),
    mae: sum(errors) / errors.length,
    byGap: right.flatMap((count, band) => (rows.counts[band] ? [[rows.gaps[band], count / rows.counts[band]]] : [])),
  };
}

// Whole numbers in these proportions that add up to `total`, as `blending.percentages` gives them.
function apportioned(weights, total) {
  const exact = weights.map((weight) => Math.round((1e6 * total * weight) / sum(weights)) / 1e6);
  const whole = exact.map(Math.floor);
  const byRemainder = [...whole.keys()].sort((a, b) => whole[a] - exact[a] - (whole[b] - exact[b]));
  for (const place of byRemainder.slice(0, total - sum(whole))) whole[place]++;
  return whole;
}

// One share set to `value`. The unlocked others make up the rest, in their proportions.
function withShare(shares, moved, value, locked) {
  const free = [...shares.keys()].filter((model) => model !== moved && !locked.has(model));
  if (!free.length) return shares;
  const grain = shares.length > 3 ? 100 : 1;
  const room = 100 - sum([...locked].map((model) => shares[model]));
  const weights = free.map((model) => shares[model]);
  const rest = Math.round(grain * Math.max(room - value, 0));
  const parts = apportioned(sum(weights) ? weights : weights.fill(1), rest);
  const next = [...shares];
  next[moved] = Math.max(0, Math.min(value, room));
  free.forEach((model, at) => (next[model] = parts[at] / grain));
  return next;
}
