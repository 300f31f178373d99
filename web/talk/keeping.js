// What outlasts a reload: the slide in the address, and the rest in the tab's own storage.

import { inTheTab, rewriteAddress } from "../keeping.js";

/** @import { Presentation } from "./view.js" */

/**
 * Gives a shelf in this tab's storage. Its key has the path, as two files may share their pairs.
 * @param {Presentation} talk
 * @param {string} name
 */
export function shelf(talk, name) {
  return inTheTab(`whichnewer/${talk.key}${location.pathname}/${name}`);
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
  rewriteAddress((address) => {
    if (isInApp) address.searchParams.set("slide", String(slide + 1));
    else address.hash = String(slide + 1);
  });
}
