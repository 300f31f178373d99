// What a page keeps through a reload: values in the tab's storage, and parts of its address.
// A browser may refuse both, as a mail's preview does. The page then works without them.

/**
 * Do something that the browser may refuse. Then this gives null.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * Give a place for one value, which is kept until the tab is closed. An empty place gives null.
 * @param {string} key
 * @returns {{get(): any, set(value: unknown): void}}
 */
export function inTheTab(key) {
  return {
    get: () => attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null")),
    set: (value) => attempt(() => sessionStorage.setItem(key, JSON.stringify(value))),
  };
}

/**
 * Change a part of the page's address, and add no entry to the history.
 * Safari refuses after 100 changes in a few seconds, as from a key that is held down.
 * @param {(address: URL) => void} change
 */
export function rewriteAddress(change) {
  const address = new URL(location.href);
  change(address);
  if (address.href === location.href) return;
  attempt(() => history.replaceState(history.state, "", address));
}
