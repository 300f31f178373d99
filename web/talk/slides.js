// The slides themselves. All are drawn at the start, so that turning or printing draws nothing.

import { html } from "../dom.js";
import { ballot } from "./ballot.js";
import { plate } from "./figures.js";
import { fitWords, HEIGHT, measured, WIDTH } from "./fitting.js";
import { join, joinTitle } from "./joining.js";
import { hallMarks, hasPhones, result, roomOf, standing } from "./results.js";
import { score, tiles } from "./score.js";
import { isWithheld, positionAt } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Presentation } from "./view.js" */
/** @import { Setting } from "./live.js" */

const LIVE = { join_title: joinTitle, join, cards: ballot, score };

/**
 * @param {Presentation} talk
 * @param {Setting["onHands"]} onHands
 * @param {AbortSignal} signal
 */
export function slidesOf(talk, onHands, signal) {
  const slides = talk.slides.map((_, number) => slideAt(talk, number, onHands));
  const sections = slides.map((slide) => slide.section);
  const wall = html("div", { class: "wall" }, html("main", {}, sections));
  if (talk.credit) sections.at(-1)?.append(html("small", { class: "source-credit" }, talk.credit));
  numberPages(sections);

  // Without votes, a tally and the hall's figure are not printed, so pages have their own numbers.
  const printed = () => sections.filter((section) => !section.classList.contains("unprinted"));
  addEventListener("beforeprint", () => numberPages(printed()), { signal });
  addEventListener("afterprint", () => numberPages(sections), { signal });

  function scaleToWindow() {
    const scale = Math.min(wall.clientWidth / WIDTH, wall.clientHeight / HEIGHT);
    wall.style.setProperty("--scale", String(scale));
  }

  return {
    wall,
    sections,
    /** Fits each slide's type and figures, once the wall is in the page. Returns their sizes. */
    async fit() {
      await Promise.all(slides.flatMap((slide) => slide.pictures));
      for (const slide of slides) slide.fit();
      new ResizeObserver(scaleToWindow).observe(wall);
      scaleToWindow();
      return sections.map(measured);
    },
    /** @param {State} state */
    draw(state) {
      for (const slide of slides) slide.draw(state);
    },
  };
}

/**
 * @param {Presentation} talk
 * @param {number} number
 * @param {Setting["onHands"]} onHands
 */
function slideAt(talk, number, onHands) {
  const { parts, part } = talk.slides[number];
  const [round] = positionAt(talk, number);
  /** @type {Setting} */
  const setting = { talk, part, round, onHands, followers: [] };
  /** @type {ReturnType<typeof plate>[]} */
  const plates = [];
  const section = html("section", { class: "slide", "data-part": part });
  section.append(html("span", { class: "page-number" }));
  for (const each of parts) {
    if (typeof each === "string") {
      section.insertAdjacentHTML("beforeend", each); // the Markdown reader lets no user's tag through
    } else if (each.kind === "heading") {
      section.append(html(`h${each.level}`, {}, each.text));
    } else if ("figure" in each) {
      const made = plate(each.figure);
      plates.push(made);
      section.append(made.box);
      if (each.kind !== "hall") continue;
      setting.followers.push((state) => made.mark(hallMarks(standing(state, round))));
      section.append(...tiles(setting));
    } else {
      section.append(...LIVE[each.kind](setting));
    }
  }

  /** @param {State} state */
  function drawVote(state) {
    const [openRound, phase] = positionAt(talk, state.slide);
    // The presenter's window shows the next slide, whose counts would sway the speaker.
    const isSecret = phase === "voting" && round === openRound && number > state.slide;
    const votes =
      part === "hall" ? standing(state, round).played.length : result(state, round).total;
    const isLast = number === talk.slides.length - 1;
    const canBeSpared = (part === "closed" || part === "hall") && !(isLast && talk.credit);
    section.classList.toggle("phones", hasPhones(state));
    section.classList.toggle("nobody", !roomOf(state)?.joined);
    section.classList.toggle("no-votes", isSecret || !votes);
    section.classList.toggle("unprinted", canBeSpared && !votes);
    section.classList.toggle("withheld", part === "revealed" && isWithheld(state, round));
    if (isSecret) return;
    const changes = setting.followers.map((follow) => follow(state));
    if (changes.includes(true)) fitWords(section);
  }

  return {
    section,
    pictures: [...section.querySelectorAll("img")].map((image) => loaded(image, talk.pictures)),
    fit() {
      fitWords(section);
      for (const each of plates) each.fit();
    },
    /** @param {State} state */
    draw(state) {
      section.classList.toggle("shown", number === state.slide);
      if (part) drawVote(state);
    },
  };
}

/**
 * Gives a picture its source, and settles when it has loaded or failed.
 * It does not use decode(), which runs on another thread: a browser that prints would not wait.
 * @param {HTMLImageElement} image
 * @param {Record<string, string>} pictures
 */
function loaded(image, pictures) {
  const key = image.dataset.picture;
  if (!key) return Promise.resolve();
  return new Promise((settle) => {
    image.onload = settle;
    image.onerror = settle;
    image.src = pictures[key];
  });
}

/** @param {HTMLElement[]} pages */
function numberPages(pages) {
  for (const [n, page] of pages.entries()) {
    page.querySelector(".page-number")?.replaceChildren(`${n + 1} / ${pages.length}`);
  }
}
