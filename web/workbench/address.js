// Keeps a workbench and the page's address in step. Back undoes the last change.

import { attempt } from "../keeping.js";
import { button } from "./bench.js";
import { read, written } from "./link.js";

/** @import { Bench } from "./bench.js" */
/** @import { Setting } from "./view.js" */

export const query = () => new URLSearchParams(location.search);

/** @param {Bench} bench */
export function follow(bench) {
  const { setting, faults } = read(query(), bench.view, bench.usual);
  bench.set(setting, { faults });
}

/** @type {(bench: Bench, setting: Setting) => void} */
export function remember(bench, setting) {
  const address = written(location.href, bench.view, setting);
  attempt(() => history.pushState(history.state, "", address));
}

/**
 * Make the button that copies a link to both blends as they are now.
 * @param {() => Bench} benchOf
 */
export function copyLink(benchOf) {
  const copy = button("Copy link", async () => {
    const link = written(location.href, benchOf().view, benchOf().whole);
    attempt(() => history.replaceState(history.state, "", link));
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy the address above";
    }
    setTimeout(() => copy.replaceChildren("Copy link"), 2500);
  });
  return copy;
}
