// The presenter's view: a second window that the slides draw, so it needs no server.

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
 * @property {(name: string) => string} word
 * @property {Record<string, () => void>} actions
 * @property {(event: KeyboardEvent) => void} onKey
 * @property {() => Scene} scene
 */

const NAME = "whichnewer-presenter";
const WIDTH = 1280;
const CHANGING = ':not([data-part=""]), :has(input, .drawn)';

/**
 * The window outlives a reload of the slides, which then take it up again.
 * @param {Slides} slides
 */
export function presenterWindow(slides) {
  const { host, kept } = slides;
  /** @type {ReturnType<typeof furnish> | null} */
  let desk = null;
  const isOpen = () => Boolean(desk && !desk.view.closed);

  async function open() {
    if (isOpen()) return desk?.view.focus();
    const view = host.open("about:blank", NAME, "popup,width=1100,height=680");
    // One that an earlier page drew is ours only when the blank page has replaced that.
    for (let tries = 0; view && tries < 100; tries++) {
      if (isEmpty(view)) {
        desk = furnish(view, slides);
        return desk.draw();
      }
      await new Promise((waited) => setTimeout(waited, 50));
    }
  }

  addEventListener("pagehide", () => {
    kept.set("presenter", isOpen());
    if (isOpen()) desk?.pause();
  });
  if (kept.get("presenter")) open();
  kept.set("presenter", false);
  return { open, draw: () => isOpen() && desk?.draw() };
}

/** @param {Window} view */
function isEmpty(view) {
  try {
    return view.document.readyState === "complete" && !view.document.body.firstChild;
  } catch {
    return false; // to a file that was reloaded, its earlier self is a stranger
  }
}

/**
 * @param {Window} view
 * @param {Slides} slides
 */
function furnish(view, { kept, word, actions, onKey, scene }) {
  /** @type {(id: string, label: string, title: string, act: () => void) => HTMLElement} */
  const button = (id, label, title, act) => {
    const made = html("button", { id, title }, label);
    made.onclick = () => {
      made.blur(); // or Space would press it again
      act();
      tick();
    };
    return made;
  };
  const screens = ["now", "next"].map((id) => html("div", { id, class: "screen", inert: true }));
  const elapsed = button("elapsed", "", word("restart_clock"), () =>
    kept.set("started", Date.now()),
  );
  const black = button("black", word("black"), "B", actions.blank);
  const buttons = html(
    "p",
    { id: "buttons" },
    button("back", "←", word("previous"), actions.back),
    button("on", "→", word("next"), actions.on),
    black,
  );
  const [clock, news] = [html("time"), html("p", { id: "news" })];
  const notes = html("div", { id: "script" });
  const side = html(
    "div",
    { id: "side" },
    screens[1],
    html("p", {}, elapsed, clock),
    buttons,
    news,
  );
  const whole = html("div", { id: "desk" }, screens[0], side, notes);
  const style = html("style");
  /** @type {(HTMLElement | undefined)[]} */
  const drawnFrom = [];

  function tick() {
    const seconds = Math.floor((Date.now() - kept.get("started")) / 1000);
    elapsed.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }

  function draw() {
    const { now, next, isBlank, ...said } = scene();
    const isReady = document.body.classList.contains("ready");
    if (!drawnFrom[0]) style.textContent = allRules();
    view.document.body.className = document.body.className;
    for (const [n, section] of [now, next].entries()) {
      screens[n].style.setProperty("--scale", String(screens[n].clientWidth / WIDTH));
      if (section && drawnFrom[n] === section && !section.matches(CHANGING)) continue;
      const copy = /** @type {HTMLElement | undefined} */ (section?.cloneNode(true));
      copy?.classList.add("shown");
      screens[n].replaceChildren(copy ?? "");
      drawnFrom[n] = isReady ? section : undefined;
    }
    if (isBlank) screens[0].dataset.blank = word("is_black");
    else delete screens[0].dataset.blank;
    black.ariaPressed = String(isBlank);
    notes.textContent = said.notes;
    news.textContent = said.news;
  }

  function pause() {
    whole.classList.add("paused");
    news.textContent = word("slides_away");
  }

  view.document.write("<!doctype html><body>");
  view.document.close();
  view.document.title = word("presenter");
  view.document.documentElement.lang = document.documentElement.lang;
  view.document.head.append(style);
  view.document.body.append(whole);
  if (!kept.get("started")) kept.set("started", Date.now());
  view.addEventListener("keydown", onKey);
  view.addEventListener("resize", draw);
  view.setInterval(tick, 500);
  tick();
  return { view, draw, pause };
}

/** Plotly's are in no element's text. */
function allRules() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.map((rule) => rule.cssText).join("\n");
}
