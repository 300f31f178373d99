// The page on a voter's phone: a form to join the room, and then two cards to tap.

import { html } from "../dom.js";
import { attempt } from "../keeping.js";
import { listen, post } from "./server.js";
import { answered, heard, START, screenOf, tapped, troubleOf, unheard } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { PhonePage } from "./view.js" */

const SECOND_TRY = 1000;

/** @param {import("../host.js").Hosted<PhonePage>} host */
export default function show({ data: { words, room }, parentElement }) {
  const trouble = html("p", { id: "trouble", role: "alert", hidden: true });
  const page = html("div", { class: "phone", dir: "auto" }, trouble);
  const seat = seatIn(room);

  /** @param {string} text */
  function warn(text) {
    if (trouble.textContent !== text) trouble.textContent = text;
    trouble.hidden = !text;
  }

  if (seat.token) {
    page.prepend(game(seat.token, words, warn, seat.leave));
  } else {
    const form = joinForm(words, warn, (token) => {
      seat.take(token);
      form.replaceWith(game(token, words, warn, seat.leave));
    });
    page.prepend(form);
  }
  parentElement.append(page);
  addEventListener("hashchange", () => location.reload()); // a new code was scanned
}

/**
 * Keeps the voter's token through a reload. A phone that forbids storage can still vote.
 * @param {string} room
 */
function seatIn(room) {
  const key = `whichnewer-voter/${room}`;
  return {
    token: attempt(() => localStorage.getItem(key)),
    /** @param {string} given */
    take: (given) => attempt(() => localStorage.setItem(key, given)),
    /** The server does not know the token, so another room has this address now. */
    leave() {
      // The seat is kept in case this room comes back, unless a reload has found it unknown too.
      const hasReloaded = history.state === key;
      if (hasReloaded) attempt(() => localStorage.removeItem(key));
      history.replaceState(key, "");
      location.reload();
    },
  };
}

/**
 * @param {Record<string, string>} words
 * @param {(text: string) => void} warn
 * @param {(token: string) => void} onJoined
 */
function joinForm(words, warn, onJoined) {
  const code = html("input", {
    id: "code",
    value: location.hash.slice(1),
    required: true,
    maxlength: 12,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const nickname = html("input", { id: "nickname", maxlength: 150, autocomplete: "off" });
  const button = html("button", {}, words.join);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    const reply = await post("join", { code: code.value, nickname: nickname.value });
    button.disabled = false;
    warn(reply.status ? (reply.error ?? "") : words.unreachable);
    if (reply.token) onJoined(reply.token);
  }

  return html(
    "form",
    { onsubmit, oninput: () => warn("") },
    html("h1", {}, words.title),
    html("label", {}, words.code, code),
    html("label", {}, words.nickname, nickname),
    button,
  );
}

/**
 * @param {string} token
 * @param {Record<string, string>} words
 * @param {(text: string) => void} warn
 * @param {() => void} onStranger
 */
function game(token, words, warn, onStranger) {
  const who = html("span", { id: "who" });
  const where = html("span", { id: "where" });
  const headline = html("h1", { id: "headline", "aria-live": "polite" });
  const hint = html("p", { id: "hint" });
  const cards = [..."AB"].map((letter, side) => {
    const note = html("span");
    const text = html("q", { dir: "auto" });
    const onclick = () => change(tapped(state, side));
    const head = html("span", {}, html("b", {}, letter), note);
    return { note, text, button: html("button", { class: "card", onclick }, head, text) };
  });
  const buttons = cards.map((card) => card.button);
  const pair = html("div", { id: "cards" }, buttons);
  const header = html("header", {}, who, where);
  const main = html("main", { id: "game", hidden: true }, header, headline, pair, hint);
  let state = START;
  let isSending = false;

  /** @param {State} next */
  function change(next) {
    state = next;
    draw();
    send();
  }

  /** Sends one vote at a time, so that a late request never undoes a newer one. */
  async function send() {
    const vote = state.wanted;
    if (!vote || isSending || !state.ballot?.is_open) return;
    isSending = true;
    const reply = await post("vote", vote, token);
    change(answered(state, vote, reply));
    if (state.isStuck) await new Promise((resolve) => setTimeout(resolve, SECOND_TRY));
    isSending = false;
    send();
  }

  function draw() {
    warn(troubleOf(state, words));
    if (!state.ballot) return;
    const screen = screenOf(state, state.ballot, words);
    main.hidden = false;
    main.classList.toggle("lost", screen.isLost);
    who.textContent = screen.who;
    where.textContent = screen.where;
    hint.textContent = screen.hint;
    // A screen reader says the headline again each time that it is set.
    if (headline.textContent !== screen.headline) headline.textContent = screen.headline;
    pair.hidden = !screen.cards.length;
    for (const [side, card] of screen.cards.entries()) {
      const { button, note, text } = cards[side];
      button.disabled = !state.ballot.may_vote;
      button.setAttribute("aria-pressed", String(card.isPicked));
      button.classList.toggle("right", card.isRight);
      button.classList.toggle("wrong", card.isWrong);
      note.textContent = card.note;
      text.textContent = card.text;
    }
  }

  listen(token, {
    onBallot: (ballot) => change(heard(state, ballot)),
    onFailure: () => change(unheard(state)),
    onStranger,
  });
  return main;
}
