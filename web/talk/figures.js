// A live figure on a slide, in the largest type at which it fits.

import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";

const LARGEST = { bars: 30, other: 27 }; // in larger type a figure takes its layout for phones
const TRIES = 3;

/**
 * It gets a shadow root, since the slides' styles use some of the same names.
 * @param {HTMLElement} box
 * @param {{live: import("../figures/view.js").Figure, still: boolean}} chart
 * @param {string} style
 */
export async function mountFigure(box, { live, still }, style) {
  const holder = html("div");
  const root = holder.attachShadow({ mode: "open", clonable: true });
  box.append(holder);
  let size = live.drawing.kind === "bars" ? LARGEST.bars : LARGEST.other;
  for (let n = 0; n < TRIES; n++) {
    const figure = drawn(live);
    figure.classList.toggle("still", still);
    figure.style.fontSize = `${size}px`;
    root.replaceChildren(html("style", {}, style), figure);
    await laidOut(figure);
    const room = box.clientHeight / figure.offsetHeight;
    if (room >= 1) return;
    size = Math.floor(size * room);
  }
}

/**
 * A figure draws itself anew once it has heard of its width.
 * @param {HTMLElement} figure
 */
function laidOut(figure) {
  return new Promise((done) => {
    const watcher = new ResizeObserver(() => done(watcher.disconnect()));
    watcher.observe(figure);
    setTimeout(done, 500); // a tab in the background lays nothing out
  });
}
