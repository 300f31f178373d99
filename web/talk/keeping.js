// What outlasts a reload: the slide in the address, and the rest in the tab's own storage.

/** @import { Presentation } from "./view.js" */

/**
 * Gives a shelf in this tab's storage. A browser that forbids storage still shows the talk.
 * @param {Presentation} talk
 * @param {string} name
 */
export function shelf(talk, name) {
  const key = `whichnewer/${talk.key}${location.pathname}/${name}`; // two files may share their pairs
  return {
    /** @returns {any} */
    get() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    set(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

/**
 * Gives the slide that the address names, counting from 0: `/talk?slide=7`, or `talk.html#7`.
 * @param {boolean} isInApp
 */
export function slideInAddress(isInApp) {
  const named = isInApp
    ? new URLSearchParams(location.search).get("slide")
    : location.hash.slice(1);
  const number = Number.parseInt(named ?? "", 10);
  return number ? number - 1 : null;
}

/**
 * @param {number} slide
 * @param {boolean} isInApp
 */
export function putInAddress(slide, isInApp) {
  const address = new URL(location.href);
  if (isInApp) address.searchParams.set("slide", String(slide + 1));
  else address.hash = String(slide + 1);
  if (address.href === location.href) return;
  try {
    history.replaceState(history.state, "", address);
  } catch {} // Safari refuses after 100 changes in a few seconds, as from a key that is held down
}
