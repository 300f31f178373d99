// Sorting guesses, and the ranks and ties that come of it.

/**
 * List the rows from the lowest value up. A typed array sorts far faster than a list of rows.
 * @param {Float64Array} values
 */
export function orderOf(values) {
  const sorted = values.slice().sort();
  const order = new Uint32Array(values.length);
  const tied = new Uint32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    let low = 0;
    let high = values.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sorted[middle] < values[row]) low = middle + 1;
      else high = middle;
    }
    order[low + tied[low]++] = row;
  }
  return order;
}

/**
 * Visit each stretch of `order` whose values are equal.
 * @param {Float64Array} values
 * @param {Uint32Array} order
 * @param {(start: number, end: number) => void} visit
 */
export function eachTie(values, order, visit) {
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    visit(start, end);
  }
}

/**
 * Turn values into ranks between 0 and 1, as the engine's `mixable` does.
 * @param {Float64Array} values
 */
export function ranksOf(values) {
  const order = orderOf(values);
  const ranks = new Float64Array(values.length);
  eachTie(values, order, (start, end) => {
    for (let at = start; at < end; at++) ranks[order[at]] = (start + end) / 2 / values.length;
  });
  return ranks;
}
