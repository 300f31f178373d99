// The buttons and keys of one window: that of the slides, or the presenter's.

import { html } from "../dom.js";
import { commandOf, countsHands } from "./keys.js";
import { takesHands } from "./state.js";

/** @import { Command } from "./keys.js" */
/** @import { optionsOf } from "./options.js" */
/** @import { Ask } from "./state.js" */
/** @import { Slide } from "./view.js" */
/** @typedef {Partial<Record<Command, () => void>>} Actions */

/**
 * Makes a button for a command. After a click it gives up the focus, or Space would press it again.
 * @param {string} label
 * @param {string} title
 * @param {(() => void) | undefined} action
 */
export function commandButton(label, title, action) {
  const isArrow = label === "←" || label === "→";
  const button = html("button", { title, "aria-label": isArrow && title }, label);
  button.onclick = ({ detail: clicks }) => {
    if (clicks) button.blur();
    action?.();
  };
  return button;
}

/**
 * Makes the listener for a window's keys.
 * @param {{slide(): Slide, ask: Ask, run(command: Command): void}} talk
 * @param {ReturnType<typeof optionsOf>} options
 * @returns {(event: KeyboardEvent) => void}
 */
export function keyListener({ slide, ask, run }, options) {
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const isCounting = takesHands(slide()) && !options.isOpen();

    if (isCounting && countsHands(event.key, Boolean(target.closest?.("button, a")))) {
      const side = target.dataset?.hands;
      if (side && event.key !== "Enter") return; // the field takes its own digits
      event.preventDefault();
      if (side) target.closest(".hands")?.querySelectorAll("input")[1 - Number(side)].select();
      else ask("typed", event.key);
      return;
    }
    const command = commandOf(event, options.isOpen());
    if (!command) return;
    event.preventDefault();
    if (event.repeat && slide().part) return; // a key that is held down must not run through a vote
    if (command === "options") return options.toggle();
    options.close();
    run(command);
  };
}
