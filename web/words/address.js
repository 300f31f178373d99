// The address of a term's curve, on the site and in the app.

/**
 * @param {string} page The address of the page Words, which may have a query already.
 * @param {string} terms One term, or several with commas between.
 */
export function curveAddress(page, terms) {
  return `${page}${page.includes("?") ? "&" : "?"}${new URLSearchParams({ terms })}`;
}
