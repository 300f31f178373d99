// The presenter's window: this slide, the next, the notes and a clock.
// It shows what the slides send it, so it needs no server.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { commandButton, keyListener } from "./controls.js";
import { WIDTH } from "./fitting.js";
import { optionsOf, statusLine } from "./options.js";
import { roomOf } from "./results.js";

/** @import { Command } from "./keys.js" */
/** @import { Ask, CHANGES, State } from "./state.js" */
/** @import { Presentation } from "./view.js" */

/** @typedef {{talk: Presentation, style: string}} Greeting */
/** @typedef {{state: Omit<State, "talk">, screens: string[], started: number}} Picture */
/** @typedef {{command: Command | "restart_clock"} | {change: keyof typeof CHANGES, value: unknown}} Order */

/** The slides start this module in the new window by its address. */
export const ADDRESS = import.meta.url;

export default function start() {
  let furnished = new AbortController();
  addEventListener("message", ({ source, data, ports }) => {
    if (source !== opener || !ports[0]) return;
    furnished.abort();
    furnished = new AbortController();
    furnish(data, ports[0], furnished.signal);
  });
  opener.postMessage("started", "*");
}

/**
 * @param {Greeting} greeting
 * @param {MessagePort} port
 * @param {AbortSignal} signal
 */
function furnish({ talk, style }, port, signal) {
  const { words } = talk;
  /** @param {Order} order */
  const send = (order) => port.postMessage(order);
  /** @type {Ask} */
  const ask = (change, value) => send({ change, value });
  /** @param {Command} command */
  const run = (command) => send({ command });
  const options = optionsOf(talk, ask);
  const status = statusLine(talk, ask);

  const screen = (/** @type {string} */ id) => html("div", { id, class: "screen", inert: true });
  const screens = [screen("now"), screen("next")];
  const time = html("time");
  const elapsed = commandButton("", words.restart_clock, () => send({ command: "restart_clock" }));
  elapsed.id = "elapsed";
  const black = commandButton(words.black, "B", () => run("black"));
  const buttons = html(
    "p",
    { class: "desk-buttons" },
    commandButton("←", words.previous, () => run("back")),
    commandButton("→", words.next, () => run("on")),
    black,
    commandButton(words.options, "M", options.toggle),
  );
  const clock = html("p", { class: "clock" }, elapsed, time);
  const news = html("p", { id: "news" });
  const notes = html("div", { id: "script" });
  const side = html(
    "div",
    { class: "desk-side" },
    screens[1],
    clock,
    buttons,
    news,
    status.element,
  );
  const desk = html("div", { id: "desk", class: "talk" }, screens[0], side, notes, options.dialogs);
  /** @type {Picture | null} */
  let latest = null;

  function tick() {
    const seconds = Math.floor((Date.now() - (latest?.started ?? Date.now())) / 1000);
    elapsed.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    time.textContent = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }

  function scaleToWindow() {
    for (const each of screens) each.style.setProperty("--scale", String(each.clientWidth / WIDTH));
  }

  /** @param {Picture} picture */
  function draw(picture) {
    const state = { ...picture.state, talk };
    for (const [n, markup] of picture.screens.entries()) {
      if (markup !== latest?.screens[n]) screens[n].innerHTML = markup;
    }
    if (state.slide !== latest?.state.slide) notes.textContent = talk.slides[state.slide].notes;
    latest = picture;
    if (state.isBlank) screens[0].dataset.blank = words.is_black;
    else delete screens[0].dataset.blank;
    black.setAttribute("aria-pressed", String(state.isBlank));
    const room = roomOf(state);
    news.textContent = room ? filledIn(words.joined, { count: room.joined }) : "";
    status.draw(state);
    options.draw(state);
    tick();
    scaleToWindow();
  }

  function pause() {
    options.close();
    desk.classList.add("paused");
    news.textContent = words.slides_away;
  }

  document.title = words.presenter;
  document.documentElement.lang = talk.language;
  document.body.replaceChildren(html("style", {}, style), desk);
  port.onmessage = ({ data }) => (data ? draw(data) : pause());
  const slide = () => talk.slides[latest?.state.slide ?? 0];
  addEventListener("keydown", keyListener({ slide, ask, run }, options), { signal });
  addEventListener("resize", scaleToWindow, { signal });
  const ticking = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
}
