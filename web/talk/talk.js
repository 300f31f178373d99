// A talk, on any host: the app, a site or a single file. This module joins its parts.
// state.js says what happens, slides.js draws it, and line.js carries it to the room.

import { html } from "../dom.js";
import { commandButton, keyListener } from "./controls.js";
import { coverWindow } from "./cover.js";
import { nudge } from "./figures.js";
import { putInAddress, shelf, slideInAddress } from "./keeping.js";
import { openLine } from "./line.js";
import { optionsOf, statusLine } from "./options.js";
import { presenterWindow } from "./presenter.js";
import { statusOf } from "./results.js";
import { slidesOf } from "./slides.js";
import {
  CHANGES,
  connected,
  disconnected,
  heard,
  jumped,
  keptOf,
  sending,
  started,
  stepped,
  takingTheLead,
  withHands,
} from "./state.js";

/** @import { Hosted, Mounted } from "../host.js" */
/** @import { Actions } from "./controls.js" */
/** @import { Command } from "./keys.js" */
/** @import { Ask, State } from "./state.js" */
/** @import { Presentation } from "./view.js" */
/** @typedef {Hosted<Presentation> & Partial<Mounted<Presentation>>} Host */

/** @type {WeakMap<Node, {view: string, stop: AbortController}>} The app calls on every rerun. */
const running = new WeakMap();

/** @param {Host} host */
export default function show(host) {
  const view = JSON.stringify(host.data);
  let run = running.get(host.parentElement);
  if (run?.view !== view || run.stop.signal.aborted) {
    run?.stop.abort();
    run = { view, stop: new AbortController() };
    running.set(host.parentElement, run);
    present(host, run.stop.signal);
  }
  const { stop } = run;
  return () => stop.abort();
}

/**
 * @param {Host} host
 * @param {AbortSignal} signal
 */
async function present({ data: talk, parentElement, setTriggerValue }, signal) {
  const isInApp = setTriggerValue !== undefined;
  const root = /** @type {Document | ShadowRoot} */ (parentElement.getRootNode());
  const kept = shelf(talk, "state");
  let state = started(talk, kept.get() ?? {}, talk.is_room ? null : slideInAddress(isInApp));
  const now = () => state;
  const ownPage = location.pathname;

  /** @type {Ask} */
  const ask = (name, value) =>
    change((state) => CHANGES[name](state, /** @type {never} */ (value)));

  /**
   * Every change goes through here: it is sent, drawn and kept.
   * @param {(state: State) => State} how
   */
  function change(how) {
    const before = state;
    state = how(state);
    const outgoing = sending(state);
    if (outgoing) {
      state = outgoing.state;
      send?.(outgoing.wish);
    }
    if (state.slide !== before.slide) stage.focus(); // a field or a slider may have had the keys
    if (talk.is_room && state.room?.is_open === false && before.room?.is_open !== false) {
      setTriggerValue?.("exit", "room"); // that page now offers another room
    }
    draw();
  }

  function draw() {
    slides.draw(state);
    status.draw(state);
    options.draw(state);
    notes.hidden = !state.showsNotes;
    notes.textContent = talk.slides[state.slide].notes;
    blank.hidden = !state.isBlank;
    presenter.draw();
    kept.set(keptOf(state));
    // The app changes the address before it takes the slides away.
    if (!talk.is_room && location.pathname === ownPage) putInAddress(state.slide, isInApp);
  }

  /** @type {Actions} The presenter's window has these too. */
  const safeActions = {
    on: () => change((state) => stepped(state, 1)),
    back: () => change((state) => stepped(state, -1)),
    first: () => change((state) => jumped(state, 0)),
    last: () => change((state) => jumped(state, talk.slides.length)),
    black: () => change((state) => ({ ...state, isBlank: !state.isBlank })),
    take_lead: () => statusOf(state)?.offer === "take_lead" && change(takingTheLead),
    more: () => nudge(slides.sections[state.slide], 1),
    less: () => nudge(slides.sections[state.slide], -1),
    full: toggleFullScreen,
  };
  /** @type {Actions} */
  const actions = {
    ...safeActions,
    notes() {
      // With the presenter's window open, this screen is the hall's.
      change((state) => ({ ...state, showsNotes: !state.showsNotes && !presenter.isOpen() }));
    },
    presenter() {
      presenter.open();
      change((state) => ({ ...state, showsNotes: false }));
    },
    options: () => options.toggle(),
  };

  /** @type {(side: number, count: number) => void} */
  const onHands = (side, count) => change((state) => withHands(state, side, count));
  const slides = slidesOf(talk, onHands, signal);
  const status = statusLine(talk, ask);
  const options = optionsOf(talk, ask);
  const { sections } = slides;
  const presenter = presenterWindow({ now, ask, actions: safeActions, sections, root }, signal);
  const notes = html("aside", { class: "notes" });
  const blank = html("div", { id: "blank" });
  const stage = html(
    "div",
    { class: "talk", lang: talk.language, "aria-label": talk.words.title, tabindex: -1 },
    [slides.wall, notes, blank, status.element],
    [toolbar(talk, actions), exits(talk, (page) => setTriggerValue?.("exit", page))],
    options.dialogs,
  );
  if (isInApp) coverWindow(stage, parentElement, signal);
  else parentElement.append(stage);

  const run = (/** @type {Command} */ command) => actions[command]?.();
  const onKey = keyListener({ slide: () => talk.slides[state.slide], ask, run }, options);
  const onFullScreen = () => stage.classList.toggle("full", Boolean(document.fullscreenElement));
  const onAddress = () => change((state) => jumped(state, slideInAddress(isInApp) ?? state.slide));
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("hashchange", onAddress, { signal });
  document.addEventListener("fullscreenchange", onFullScreen, { signal });
  for (const type of ["input", "click"]) slides.wall.addEventListener(type, presenter.draw);
  const listeners = {
    onOpen: () => change(connected),
    onNews: (/** @type {import("./view.js").News} */ news) => change((state) => heard(state, news)),
    onClose: () => change(disconnected),
  };
  const send = talk.line && openLine(talk.line, listeners, signal);

  onFullScreen();
  draw();
  stage.dataset.typeSizes = JSON.stringify(await slides.fit()); // `whichnewer check` reads these
  stage.classList.add("ready");
  presenter.takeUpAgain();
}

/** The whole page goes full screen, so that it stays so if the app is restarted. */
function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(console.error);
}

/** @type {(talk: Presentation, actions: Actions) => HTMLElement} */
function toolbar({ words, slides }, actions) {
  const presenter = commandButton(words.presenter, "P", actions.presenter);
  presenter.className = "on-a-desktop";
  return html(
    "nav",
    { class: "toolbar" },
    commandButton("←", words.previous, actions.back),
    commandButton("→", words.next, actions.on),
    slides.some((slide) => slide.notes) && commandButton(words.notes, "N", actions.notes),
    presenter,
    commandButton(words.options, "M", actions.options),
    document.fullscreenEnabled && commandButton(words.full_screen, "F", actions.full),
  );
}

/** @type {(talk: Presentation, goTo: (page: string) => void) => HTMLElement} */
function exits(talk, goTo) {
  const links = talk.exits.map(({ label, address, page }) =>
    page ? commandButton(label, "", () => goTo(page)) : html("a", { href: address }, label),
  );
  return html("nav", { class: "exits" }, links);
}
