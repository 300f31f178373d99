// The slides' end of the presenter's window, whose own code is desk.js.
// They talk by messages, because a file that was reloaded may not touch a window of its earlier self.

import { html } from "../dom.js";

/**
 * @typedef {object} Scene
 * @property {HTMLElement} now
 * @property {HTMLElement | undefined} next
 * @property {string} notes
 * @property {string} news
 * @property {boolean} isBlank Whether the hall sees a black screen.
 *
 * @typedef {object} Slides
 * @property {Window} host The slides' own window, or the app's around them.
 * @property {import("./tab.js").Kept} kept
 * @property {Record<string, string>} words
 * @property {string} deskScript
 * @property {Record<string, () => void>} actions
 * @property {(event: KeyboardEvent) => void} onKey
 * @property {() => Scene} scene
 */

const NAME = "whichnewer-presenter";
const CHANGING = ':not([data-part=""]), :has(input, .drawn)';

/**
 * The window outlives a reload of the slides, which then take it up again.
 * @param {Slides} slides
 */
export function presenterWindow({ host, kept, words, deskScript, actions, onKey, scene }) {
  /** @type {Window | null} */
  let view = null;
  /** @type {MessagePort | undefined} */
  let port;
  /** @type {(HTMLElement | undefined)[]} */
  let drawnFrom = [];
  const isOpen = () => Boolean(view && !view.closed);

  function open() {
    if (isOpen()) return view?.focus();
    view = host.open("", NAME, "popup,width=1100,height=680");
    if (!view) return;
    if (!isEmpty(view)) return connect();
    view.document.write("<!doctype html><body>");
    view.document.close();
    view.document.body.append(html("script", { type: "module" }, deskScript));
  }

  function connect() {
    const { port1, port2 } = new MessageChannel();
    [port, drawnFrom] = [port1, []];
    port.onmessage = ({ data }) => obey(data);
    view?.postMessage({ words, language: document.documentElement.lang }, "*", [port2]);
    if (!kept.get("started")) kept.set("started", Date.now());
    draw();
  }

  /** @param {import("./desk.js").Order} order */
  function obey({ button, key }) {
    if (key) onKey(new KeyboardEvent("keydown", key));
    else if (button === "elapsed") kept.set("started", Date.now());
    else if (button) actions[button]();
    draw();
  }

  function draw() {
    if (!isOpen() || !port) return;
    const { now, next, ...said } = scene();
    const isReady = document.body.classList.contains("ready");
    const style = drawnFrom[0] ? null : allRules();
    const screens = [now, next].map((section, n) => {
      if (section && drawnFrom[n] === section && !section.matches(CHANGING)) return null;
      drawnFrom[n] = isReady ? section : undefined;
      return section ? markupOf(section) : "";
    });
    /** @type {import("./desk.js").Picture} */
    const picture = {
      ...said,
      ...{ style, screens, classes: document.body.className, started: kept.get("started") },
    };
    port.postMessage(picture);
  }

  /** @param {MessageEvent} event A new window says that its code has started. */
  const greet = (event) => view && event.source === view && connect();
  host.addEventListener("message", greet);
  addEventListener("pagehide", () => {
    kept.set("presenter", isOpen());
    port?.postMessage(null);
    if (host !== window) host.removeEventListener("message", greet);
  });
  if (kept.get("presenter")) queueMicrotask(open); // once the slides' script has run to its end
  kept.set("presenter", false);
  return { open, draw };
}

/** @param {Window} view */
function isEmpty(view) {
  try {
    return !view.document.body?.firstChild;
  } catch {
    return false;
  }
}

/**
 * With its live figures, and with what its fields hold.
 * @param {HTMLElement} section
 */
function markupOf(section) {
  const copy = /** @type {HTMLElement} */ (section.cloneNode(true));
  copy.classList.add("shown");
  const holders = [...copy.querySelectorAll(".drawn > div")];
  const shadowRoots = holders.flatMap((holder) => holder.shadowRoot ?? []);
  for (const root of [copy, ...shadowRoots]) {
    for (const input of root.querySelectorAll("input")) {
      input.setAttribute("value", input.value);
      input.toggleAttribute("checked", input.checked);
    }
  }
  return html("div", {}, copy).getHTML({ shadowRoots });
}

/** Plotly's are in no element's text. */
function allRules() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.map((rule) => rule.cssText).join("\n");
}
