// The normal distribution.

export const Z95 = 1.959964;

/**
 * Gives Φ(z), the chance that a standard normal value is below z. It sums the Taylor series.
 * @param {number} z
 */
export function phi(z) {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let sum = z;
  for (let term = z, odd = 3; Math.abs(term) > 1e-17 * Math.abs(sum); odd += 2) {
    term *= (z * z) / odd;
    sum += term;
  }
  return Math.min(1, Math.max(0, 0.5 + sum * bell(z)));
}

/**
 * Gives the height of the standard normal curve at z.
 * @param {number} z
 */
export function bell(z) {
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
}

/**
 * Gives the chance that guesses with noise `sigma` order two texts that lie `gap` apart.
 * @param {number} gap
 * @param {number} sigma
 */
export function chanceRight(gap, sigma) {
  return phi(gap / (Math.SQRT2 * sigma));
}

/**
 * Gives the ends of the 95% Wilson interval of a share among `n` cases.
 * @param {number} share
 * @param {number} n
 */
export function wilson(share, n) {
  const middle = share + Z95 ** 2 / (2 * n);
  const reach = Z95 * Math.sqrt((share * (1 - share)) / n + Z95 ** 2 / (4 * n * n));
  return [middle - reach, middle + reach].map((end) => Math.max(0, end / (1 + Z95 ** 2 / n)));
}
