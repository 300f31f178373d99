// The slides' end of the presenter's window, whose own code is desk.js.
// They talk by messages, because a file that was reloaded may not touch a window it opened before.

import { html } from "../dom.js";
import { ADDRESS } from "./desk.js";
import { shelf } from "./keeping.js";

/** @import { Actions } from "./controls.js" */
/** @import { Greeting, Order, Picture } from "./desk.js" */
/** @import { Ask, State } from "./state.js" */

/**
 * @typedef {object} Stage
 * @property {() => State} now
 * @property {Ask} ask
 * @property {Actions} actions None of these shows the hall anything private.
 * @property {HTMLElement[]} sections
 * @property {Document | ShadowRoot} root It has the slides' styles.
 */

const NAME = "whichnewer-presenter";

/**
 * The window outlives a reload of the slides, which then take it up again.
 * @param {Stage} stage
 * @param {AbortSignal} signal
 */
export function presenterWindow({ now, ask, actions, sections, root }, signal) {
  const { talk } = now();
  const wasOpen = shelf(talk, "presenter");
  const startTime = shelf(talk, "started");
  /** @type {Window | null} */
  let view = null;
  /** @type {MessagePort | null} */
  let port = null;
  const isOpen = () => view !== null && !view.closed;

  function open() {
    if (isOpen()) return view?.focus();
    view = window.open("", NAME, "popup,width=1100,height=680");
    if (!view) return;
    if (isEmpty(view)) startDesk(view);
    else connect();
  }

  function connect() {
    const { port1, port2 } = new MessageChannel();
    const style = [...root.querySelectorAll("style")].map((each) => each.textContent).join("\n");
    /** @type {Greeting} */
    const greeting = { talk, style };
    port = port1;
    port.onmessage = ({ data }) => obey(data);
    view?.postMessage(greeting, "*", [port2]);
    if (!startTime.get()) startTime.set(Date.now());
    draw();
  }

  /** @param {Order} order */
  function obey(order) {
    if ("change" in order) ask(order.change, order.value);
    else if (order.command === "restart_clock") startTime.set(Date.now());
    else actions[order.command]?.();
    draw();
  }

  function draw() {
    if (!isOpen()) return;
    const { talk: _, ...state } = now();
    const screens = [0, 1].map((ahead) => markupOf(sections[state.slide + ahead]));
    /** @type {Picture} */
    const picture = { state, screens, started: startTime.get() };
    port?.postMessage(picture);
  }

  function leave() {
    wasOpen.set(isOpen());
    port?.postMessage(null);
    view = null;
  }

  function takeUpAgain() {
    if (wasOpen.get()) open();
    wasOpen.set(false); // a duplicate of this tab gets a copy of its storage
  }

  addEventListener("message", ({ source }) => view && source === view && connect(), { signal });
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && takeUpAgain(), { signal });
  signal.addEventListener("abort", leave);
  return { open, isOpen, takeUpAgain, draw };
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
 * Runs desk.js in a new window, which sends a message once it has started.
 * @param {Window} view
 */
function startDesk({ document: page }) {
  const code = `import start from ${JSON.stringify(ADDRESS)}; start();`;
  const src = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  page.write("<!doctype html><body>");
  page.close();
  page.body.append(html("script", { type: "module", src }));
}

/**
 * Copies a slide as it stands, with what its fields hold.
 * @param {HTMLElement | undefined} section
 */
function markupOf(section) {
  if (!section) return "";
  const copy = /** @type {HTMLElement} */ (section.cloneNode(true));
  copy.classList.add("shown");
  for (const input of copy.querySelectorAll("input")) {
    input.setAttribute("value", input.value);
    input.toggleAttribute("checked", input.checked);
  }
  return copy.outerHTML;
}
