// The parts of a slide that follow the vote. Each is drawn once, and kept up to date from then on.

import { html } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "./state.js" */
/** @import { Presentation, Slide } from "./view.js" */

/**
 * A follower brings an element up to date. It returns true if the slide's type may need refitting.
 * @typedef {(state: State) => boolean | void} Follower
 *
 * @typedef {object} Setting
 * @property {Presentation} talk
 * @property {Slide["part"]} part
 * @property {number} round On a slide that sums up, this is the last round before it.
 * @property {Follower[]} followers
 * @property {(side: number, count: number) => void} onHands
 */

/**
 * Makes an element whose content is drawn from the state, and replaced when it would differ.
 * @param {Setting} setting
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} name
 * @param {(state: State) => Child | Child[]} content
 */
export function live({ followers }, tag, name, content) {
  const attributes = { "data-live": name };
  const element = html(tag, attributes);
  followers.push((state) => {
    const wanted = html(tag, attributes, content(state));
    if (wanted.innerHTML === element.innerHTML) return false;
    element.replaceChildren(...wanted.childNodes);
    return name !== "voted" && name !== "joined"; // these change often, and have room to grow
  });
  return element;
}
