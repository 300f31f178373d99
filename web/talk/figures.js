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
    return tallest(figure) <= box.clientHeight;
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
 * Moves a slide's first slider by a twentieth of its way, or else turns to another example.
 * @param {HTMLElement} slide
 * @param {number} steps
 */
export function nudge(slide, steps) {
  const inputs = [...slide.querySelectorAll("input")];
  const slider = inputs.find((input) => input.type === "range" && input.offsetWidth);
  if (!slider) return turnExample(slide, steps);
  const twentieth = (Number(slider.max) - Number(slider.min)) / 20;
  slider.valueAsNumber += steps * Math.max(twentieth, Number(slider.step || 1) || 0);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {(slide: HTMLElement, steps: number) => void} */
function turnExample(slide, steps) {
  const tabs = examplesOf(slide);
  const shown = tabs.findIndex((tab) => tab.getAttribute("aria-pressed") === "true");
  tabs[shown + steps]?.click();
}

/** @type {(figure: HTMLElement) => number} Gives a figure's height on its tallest example. */
function tallest(figure) {
  const heights = [figure.offsetHeight];
  for (const tab of examplesOf(figure).reverse()) {
    tab.click(); // the first comes last, and stays on show
    heights.push(figure.offsetHeight);
  }
  return Math.max(...heights);
}

/** @type {(holder: HTMLElement) => HTMLElement[]} Lists the buttons that choose an example. */
function examplesOf(holder) {
  const buttons = [...holder.querySelectorAll("button")];
  const tabs = buttons.filter((button) => button.matches(".controls > [aria-pressed]"));
  return tabs.length > 1 ? tabs : []; // one alone is a switch, such as "Show the hidden truth"
}
