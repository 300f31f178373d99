// A figure on a slide, in the largest type at which it fits.

import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";

/** @import { Votes } from "../figures/figure.js" */

const LARGEST = { bars: 30, other: 27 }; // in larger type a figure takes its layout for phones
const SMALLEST = 11;

/**
 * Makes a figure's box. The figure is drawn by `fit`, once the box has its size.
 * @param {import("../figures/view.js").Figure} view
 */
export function plate(view) {
  const holder = html("div");
  const box = html("div", { class: "plate" }, holder);
  /** @type {Votes | undefined} */
  let votes;

  /** @param {number} size */
  function fitsAt(size) {
    const figure = drawn(view, { height: box.clientHeight / size, votes });
    holder.style.fontSize = `${size}px`;
    holder.replaceChildren(figure);
    for (const plot of figure.querySelectorAll(".plot")) plot.dispatchEvent(new Event("measure"));
    return figure.offsetHeight <= box.clientHeight;
  }

  function findSize() {
    let tooLarge = view.drawing.kind === "bars" ? LARGEST.bars : LARGEST.other;
    if (fitsAt(tooLarge)) return;
    let size = SMALLEST;
    while (tooLarge - size > 1) {
      const between = Math.ceil((size + tooLarge) / 2);
      if (fitsAt(between)) size = between;
      else tooLarge = between;
    }
    fitsAt(size);
  }

  function fit() {
    try {
      findSize();
    } catch (error) {
      console.error(error); // on a stage, a missing figure is better than a blank screen
    }
  }

  return {
    box,
    fit,
    /** @param {Votes} latest The hall's figure marks these. */
    mark(latest) {
      if (JSON.stringify(latest) === JSON.stringify(votes)) return;
      votes = latest;
      if (holder.firstChild) fit();
    },
  };
}

/**
 * Moves a slide's first slider by a twentieth of its way.
 * @param {HTMLElement} slide
 * @param {number} steps
 */
export function nudgeSlider(slide, steps) {
  const inputs = [...slide.querySelectorAll("input")];
  const slider = inputs.find((input) => input.type === "range" && input.offsetWidth);
  if (!slider) return;
  const twentieth = (Number(slider.max) - Number(slider.min)) / 20;
  slider.valueAsNumber += steps * Math.max(twentieth, Number(slider.step || 1) || 0);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}
