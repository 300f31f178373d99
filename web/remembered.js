// Spares work that would only give the same result again.

/**
 * Makes a function compute its result once for each argument.
 * @template {string} Key
 * @template Result
 * @param {(key: Key) => Result} compute
 * @returns {(key: Key) => Result}
 */
export function remembered(compute) {
  /** @type {Map<Key, Result>} */
  const results = new Map();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}
