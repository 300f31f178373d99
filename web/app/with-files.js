// Mounts a page in the app, where its files come from Python and not from a folder.
// `ui.mounting.mount_with_files` is the other half.

import { fromBase64 } from "../files.js";

/** @import { Load } from "../files.js" */
/** @import { Mounted } from "../host.js" */
/** @typedef {{element: HTMLElement, update?: (view: any) => void, stop?: () => void}} Drawn */
/** @typedef {Mounted<{key: string, view: any, files: Record<string, string>}>} Host */

/**
 * Makes an entry for the app, which calls it on every rerun. The page is drawn once for each key.
 * @param {(view: any, load: Load, tell: Host["setStateValue"]) => Drawn} draw
 */
export function withFiles(draw) {
  /** @type {WeakMap<Node, ReturnType<typeof begin>>} */
  const pages = new WeakMap();

  /** @param {Host} first */
  function begin(first) {
    let host = first;
    /** @type {Map<string, ((base64: string) => void)[]>} Two parts may wait for one file. */
    const waiting = new Map();
    const page = location.pathname;
    /** @type {Host["setStateValue"]} Once the app has gone to another page, a message would interrupt that. */
    const tell = (name, value) => {
      if (location.pathname === page) host.setStateValue(name, value);
    };
    const ask = () => tell("wanted", [...waiting.keys()]);
    /** @type {Load} */
    const load = (name) =>
      new Promise((arrive) => {
        waiting.set(name, [...(waiting.get(name) ?? []), arrive]);
        ask();
      }).then(fromBase64);
    const drawn = draw(first.data.view, load, tell);
    first.parentElement.append(drawn.element);

    /** @param {Host} latest */
    function update(latest) {
      host = latest;
      const arrived = Object.keys(host.data.files).filter((name) => waiting.has(name));
      for (const name of arrived) {
        for (const arrive of waiting.get(name) ?? []) arrive(host.data.files[name]);
        waiting.delete(name);
      }
      if (arrived.length) ask();
      drawn.update?.(host.data.view);
    }
    return { key: first.data.key, drawn, update };
  }

  /** @param {Host} host */
  return (host) => {
    let page = pages.get(host.parentElement);
    if (page?.key !== host.data.key) {
      page?.drawn.stop?.();
      page?.drawn.element.remove();
      page = begin(host);
      pages.set(host.parentElement, page);
    }
    page.update(host);
    return page.drawn.stop;
  };
}
