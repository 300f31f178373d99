// The presenter's window. It shows what the slides send it, so it needs no server.

import { html } from "../dom.js";

/**
 * @typedef {object} Picture Null, in it, means unchanged.
 * @property {(string | null)[]} screens The markup of this slide and the next.
 * @property {string | null} style
 * @property {string} classes Those of the slides' body.
 * @property {string} notes
 * @property {string} news
 * @property {boolean} isBlank
 * @property {number} started
 *
 * @typedef {{button?: string, key?: KeyboardEventInit}} Order
 */

const WIDTH = 1280;

export default function start() {
  addEventListener("message", ({ source, data, ports }) => {
    const isFromSlides = /** @type {Window | null} */ (source)?.top === opener;
    if (isFromSlides && ports[0]) furnish(ports[0], data.words, data.language);
  });
  opener.postMessage("started", "*");
}

let clockwork = 0;

/**
 * @param {MessagePort} port
 * @param {Record<string, string>} words
 * @param {string} language
 */
function furnish(port, words, language) {
  /** @param {Order} order */
  const send = (order) => port.postMessage(order);
  /** @type {(id: string, label: string, title: string) => HTMLElement} */
  const button = (id, label, title) => {
    const made = html("button", { id, title }, label);
    made.onclick = () => {
      made.blur(); // or Space would press it again
      send({ button: id === "black" ? "blank" : id });
    };
    return made;
  };
  const screens = ["now", "next"].map((id) => html("div", { id, class: "screen", inert: true }));
  const elapsed = button("elapsed", "", words.restart_clock);
  const black = button("black", words.black, "B");
  const turns = [button("back", "←", words.previous), button("on", "→", words.next)];
  const [clock, news] = [html("time"), html("p", { id: "news" })];
  const notes = html("div", { id: "script" });
  const rows = [html("p", {}, elapsed, clock), html("p", { id: "buttons" }, turns, black), news];
  const side = html("div", { id: "side" }, screens[1], rows);
  const whole = html("div", { id: "desk" }, screens[0], side, notes);
  const style = document.querySelector("style") ?? document.head.appendChild(html("style"));
  let started = Date.now();

  function tick() {
    const seconds = Math.floor((Date.now() - started) / 1000);
    elapsed.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }

  function fit() {
    for (const screen of screens) {
      screen.style.setProperty("--scale", String(screen.clientWidth / WIDTH));
    }
  }

  /** @param {Picture} picture */
  function draw(picture) {
    if (picture.style !== null) style.textContent = picture.style;
    document.body.className = picture.classes;
    for (const [n, markup] of picture.screens.entries()) {
      if (markup !== null) screens[n].setHTMLUnsafe(markup);
    }
    if (picture.isBlank) screens[0].dataset.blank = words.is_black;
    else delete screens[0].dataset.blank;
    black.ariaPressed = String(picture.isBlank);
    notes.textContent = picture.notes;
    news.textContent = picture.news;
    started = picture.started;
    tick();
    fit();
  }

  function pause() {
    whole.classList.add("paused");
    news.textContent = words.slides_away;
  }

  document.title = words.presenter;
  document.documentElement.lang = language;
  document.body.replaceChildren(whole);
  port.onmessage = ({ data }) => (data ? draw(data) : pause());
  window.onresize = fit;
  window.onkeydown = (event) => {
    const { key, code, repeat } = event;
    const isForButton = key === "Enter" && event.target instanceof HTMLButtonElement;
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F1.)$/.test(key);
    if (isForButton || isForBrowser) return;
    event.preventDefault();
    send({ key: { key, code, repeat } });
  };
  clearInterval(clockwork);
  clockwork = window.setInterval(tick, 500);
}
