// A class's game asks for the player's name first, so that no result reaches the teacher without one.

import { html } from "../../dom.js";
import { LONGEST_NAME, tidy } from "../challenge.js";
import { keepName } from "../storage.js";
import { paragraph } from "./parts.js";

/** @param {string} value */
export const nameField = (value) =>
  html("input", { value, maxlength: 2 * LONGEST_NAME, autocomplete: "nickname", required: true });

/**
 * @param {import("../view.js").Game} game
 * @param {() => void} start
 */
export function naming(game, start) {
  const name = nameField("");
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    name.value = tidy(name.value);
    if (!name.reportValidity()) return;
    keepName(name.value);
    start();
  };
  return html(
    "form",
    { class: "play naming", onsubmit },
    html("h1", {}, game.title),
    paragraph("Your class is playing this game. At its end, you send your result to your teacher."),
    html("label", {}, "Your name", name),
    html("button", { class: "primary" }, "Start"),
  );
}
