// One figure of the story by itself, and the code that puts it on another page.

import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";
import { filledIn } from "../figures/voice.js";
import { ownSigma } from "../game/own-sigma.js";

/** @import { Plate, Story } from "./view.js" */

const USUAL_TYPE = 16; // px
const SMALL_TYPE = 14;
const SMALLEST_TYPE = 9;
/** The widths that the code's height allows for: from a phone's column to a wide page. */
const WIDTHS = [320, 400, 520, 640, 930];
/** Room for a sentence that grows when the reader moves something. */
const SPARE = 40;
/** Room for the margins that Streamlit keeps around an embedded page. */
const AROUND_THE_APP = 110;

/**
 * @param {Story} story
 * @param {string} name
 * @param {boolean} isInApp
 */
export function alone(story, name, isInApp) {
  const plates = story.chapters.flatMap((chapter) =>
    chapter.parts.filter((part) => typeof part !== "string" && "figure" in part),
  );
  const found = plates.find((each) => each.name === name);
  if (!found) {
    const names = plates.map((each) => each.name).join(", ");
    const words = filledIn(story.words.no_figure, { name, names });
    return html("main", { class: "alone" }, html("p", {}, words), footer(story));
  }
  const page = pageOf(found, story);
  if (window.self !== window.top) {
    keepWithinTheFrame(page);
    return page;
  }
  const code = html("code");
  const write = () => {
    const src = address(name) + (isInApp ? "&embed=true" : ""); // Streamlit then hides its menu
    const needed = tallest(pageOf(found, story), page) + SPARE + (isInApp ? AROUND_THE_APP : 0);
    const height = Math.ceil(needed / 10) * 10;
    const frame = html("iframe", { src, title: found.heading, width: "100%", height });
    code.textContent = frame.outerHTML;
  };
  const summary = html("summary", { onclick: write }, story.words.embed);
  page.lastElementChild?.append(html("details", {}, summary, code));
  return page;
}

/**
 * @param {Plate} plate
 * @param {Story} story
 */
function pageOf({ heading, figure }, story) {
  const shown = drawn(figure, { ownSigma: ownSigma(story.deck) });
  return html("main", { class: "alone" }, html("h1", {}, heading), shown, footer(story));
}

/** @param {Story} story */
function footer(story) {
  const whole = filledIn(story.words.whole, { title: story.title });
  return html("footer", {}, html("a", { href: address(null), target: "_blank" }, whole));
}

/**
 * @param {HTMLElement} page
 * @param {number} size
 */
function setType(page, size) {
  page.style.fontSize = `${size}px`;
  for (const plot of page.querySelectorAll(".plot")) plot.dispatchEvent(new Event("measure"));
}

/**
 * Measures the height that a page needs at the worst of the widths, in type that is still easy to read.
 * @param {HTMLElement} copy A page that is not shown.
 * @param {HTMLElement} shown The page beside which it is measured.
 */
function tallest(copy, shown) {
  Object.assign(copy.style, { position: "fixed", visibility: "hidden" });
  shown.after(copy);
  const heights = WIDTHS.map((width) => {
    copy.style.width = `${width}px`;
    setType(copy, SMALL_TYPE);
    return copy.offsetHeight;
  });
  copy.remove();
  return Math.max(...heights);
}

/**
 * A frame has the height that its page gave it, whatever its width. So the type shrinks until the
 * whole figure shows, with its sliders.
 * @param {HTMLElement} page
 */
function keepWithinTheFrame(page) {
  const overflows = () => page.getBoundingClientRect().bottom + scrollY > innerHeight;
  const fit = (start = USUAL_TYPE) => {
    let size = start;
    setType(page, size);
    while (size > SMALLEST_TYPE && overflows()) {
      size -= 0.5;
      setType(page, size);
    }
  };
  addEventListener("resize", () => fit());
  // When the figure grows, the type may shrink further. It does not grow back under a finger.
  const shrink = () => fit(Number.parseFloat(page.style.fontSize) || USUAL_TYPE);
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(page);
}

/** @param {string | null} figure With none, the address is that of the whole story. */
export function address(figure) {
  const url = new URL(location.href);
  url.hash = "";
  for (const name of ["chapter", "embed"]) url.searchParams.delete(name);
  if (figure) url.searchParams.set("figure", figure);
  else url.searchParams.delete("figure");
  return url.href;
}
