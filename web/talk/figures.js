// A live figure on a slide, in the largest type at which it fits.

import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";

const LARGEST = { bars: 30, other: 27 }; // in larger type a figure takes its layout for phones
const SMALLEST = 11;

/**
 * It gets a shadow root, since the slides' styles use some of the same names.
 * @param {HTMLElement} box
 * @param {import("../figures/view.js").Figure} live
 * @param {string} style
 * @param {import("../figures/figure.js").Votes} [votes]
 */
export function mountFigure(box, live, style, votes) {
  const holder = html("div");
  const root = holder.attachShadow({ mode: "open", clonable: true });
  box.replaceChildren(holder);

  /** @param {number} size */
  function fitsAt(size) {
    const figure = drawn(live, { height: box.clientHeight / size, votes });
    holder.style.fontSize = `${size}px`;
    root.replaceChildren(html("style", {}, style), figure);
    for (const plot of figure.querySelectorAll(".plot")) plot.dispatchEvent(new Event("measure"));
    return figure.offsetHeight <= box.clientHeight;
  }

  let tooLarge = live.drawing.kind === "bars" ? LARGEST.bars : LARGEST.other;
  if (fitsAt(tooLarge)) return;
  let size = SMALLEST;
  while (tooLarge - size > 1) {
    const between = Math.ceil((size + tooLarge) / 2);
    if (fitsAt(between)) size = between;
    else tooLarge = between;
  }
  fitsAt(size);
}

/**
 * Moves the slide's first slider, which may be a live figure's, by a twentieth of its way.
 * @param {HTMLElement} section
 * @param {number} steps
 */
export function nudgeSlider(section, steps) {
  const roots = [...section.querySelectorAll(".drawn > div")].map((holder) => holder.shadowRoot);
  const sliders = [section, ...roots].flatMap((root) => [
    ...(root?.querySelectorAll("input") ?? []),
  ]);
  const slider = sliders.find((input) => input.type === "range" && input.offsetWidth);
  if (!slider) return;
  const twentieth = (Number(slider.max) - Number(slider.min)) / 20;
  slider.valueAsNumber += steps * Math.max(twentieth, Number(slider.step || 1) || 0);
  slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
}
