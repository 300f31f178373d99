// The story: its chapters one under another, or with ?figure=NAME one figure alone.

import { box } from "../dating/box.js";
import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";
import { filledIn } from "../figures/voice.js";
import { ownSigma } from "../game/own-sigma.js";
import { embedded } from "../workbench/embedded.js";
import { address, alone } from "./alone.js";

/** @import { Chapter, Plate, Story, TextBox, TwoBlends } from "./view.js" */
/**
 * @typedef {object} Host
 * @property {(page: string) => import("../files.js").Load} filesOf It loads another page's files.
 * @property {(page: string) => void} [turnTo] In the app, it opens another page.
 */

/**
 * @param {Story} view
 * @param {Host} host
 */
export function story(view, host) {
  const asked = new URLSearchParams(location.search);
  const figure = asked.get("figure");
  const content = figure ? alone(view, figure, Boolean(host.turnTo)) : whole(view, host);
  const root = html("div", { class: "story", lang: view.language }, content);
  const anchor = asked.get("chapter") ?? location.hash.slice(1);
  // The figures take their heights in the first frame.
  requestAnimationFrame(() => requestAnimationFrame(() => goTo(root, anchor)));
  return root;
}

/**
 * @param {Story} story
 * @param {Host} host
 */
function whole(story, host) {
  const numbered = story.chapters.filter((chapter) => chapter.anchor);
  const sections = story.chapters.map((chapter) => {
    const number = numbered.indexOf(chapter) + 1;
    const kicker = [filledIn(story.words.chapter, { number }), chapter.title]
      .filter(Boolean)
      .join(" · ");
    return html(
      "section",
      { id: chapter.anchor || null, class: number ? "chapter" : "opening", tabindex: -1 },
      number > 0 && html("p", { class: "kicker" }, kicker),
      chapter.parts.map((part) => {
        if (typeof part === "string") return prose(part, story, host);
        return "figure" in part ? plate(part, story) : tool(part, story, host);
      }),
    );
  });
  const nav = contents(story, numbered, sections);
  const opening = story.chapters[0].anchor ? 0 : 1;
  const credit = story.credit && html("footer", {}, story.credit);
  const isOnSite = !host.turnTo && story.pages.quiz; // the app has its own menu
  const play =
    isOnSite && html("header", {}, html("a", { href: story.pages.quiz }, story.words.play));
  return [
    play,
    html("article", {}, sections.slice(0, opening), nav, sections.slice(opening), credit),
  ];
}

/**
 * @param {Story} story
 * @param {Chapter[]} chapters
 * @param {HTMLElement[]} sections
 */
function contents(story, chapters, sections) {
  if (chapters.length < 2) return null;
  const links = chapters.map(({ anchor, title }) => {
    const heading = sections.find((section) => section.id === anchor)?.querySelector("h2");
    return chapterLink(html("a", {}, title || heading?.textContent || anchor), anchor);
  });
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const link = links[chapters.findIndex((chapter) => chapter.anchor === target.id)];
        link?.setAttribute("aria-current", String(isIntersecting));
      }
    },
    { rootMargin: "-45% 0px -55%" },
  );
  for (const section of sections) watcher.observe(section);
  const list = html(
    "ol",
    {},
    links.map((link) => html("li", {}, link)),
  );
  return html("nav", { "aria-label": story.words.contents }, list);
}

/**
 * Shows the HTML that Python made from the Markdown, and makes its links to colours, pages and
 * chapters work.
 * @param {string} markup
 * @param {Story} story
 * @param {Host} host
 */
function prose(markup, story, { turnTo }) {
  const element = html("div", { class: "text" });
  element.innerHTML = markup;
  for (const image of element.querySelectorAll("img")) {
    image.src = story.pictures[image.dataset.picture ?? ""];
  }
  for (const link of element.querySelectorAll("a")) {
    const [, kind, name] = link.dataset.to?.match(/^(?:(colour|page)-)?(.*)/) ?? [];
    const isLeftOut =
      kind === "page" ? !Object.hasOwn(story.pages, name) : story.left_out.includes(name);
    if (kind === "colour") {
      const style = Object.hasOwn(story.colours, name) && `--hue:${story.colours[name]}`;
      link.replaceWith(html("span", { class: "keyed", style }, [...link.childNodes]));
    } else if (isLeftOut) {
      (link.closest("p, li") ?? link).remove();
    } else if (kind === "page") {
      link.href = story.pages[name];
      link.addEventListener("click", (event) => {
        if (!turnTo || event.metaKey || event.ctrlKey) return;
        event.preventDefault(); // loading a page anew would end the session, and an upload with it
        turnTo(name);
      });
    } else if (name) chapterLink(link, name);
  }
  return element;
}

/**
 * Makes a link lead to a chapter. It scrolls by itself in the app, as a browser finds no anchor
 * inside a shadow root.
 * @param {HTMLAnchorElement} link
 * @param {string} anchor
 */
function chapterLink(link, anchor) {
  link.href = `#${anchor}`;
  link.addEventListener("click", (event) => {
    if (link.getRootNode() === document) return;
    event.preventDefault();
    goTo(link.closest(".story"), anchor);
  });
  return link;
}

/**
 * @param {Element | null} root
 * @param {string} anchor A chapter's name, plain or as it stands in an address.
 */
function goTo(root, anchor) {
  const chapters = [...(root?.querySelectorAll("section") ?? [])];
  const chapter = chapters.find(({ id }) => id && [id, encodeURIComponent(id)].includes(anchor));
  chapter?.scrollIntoView();
  chapter?.focus({ preventScroll: true });
}

/**
 * @param {Plate} shown
 * @param {Story} story
 */
function plate({ name, figure }, story) {
  const link = html(
    "a",
    { class: "aside", href: address(name), target: "_blank" },
    story.words.alone,
  );
  return html(
    "div",
    { class: "plate", "data-name": name },
    drawn(figure, { ownSigma: ownSigma(story.deck) }),
    link,
  );
}

/**
 * Draws the text box or the workbench. Each shares the files of its own page.
 * @param {TextBox | TwoBlends} part
 * @param {Story} story
 * @param {Host} host
 */
function tool(part, story, { filesOf }) {
  if ("workbench" in part) {
    const element = embedded(part.workbench, filesOf("blend"));
    return html("div", { class: "plate", "data-name": "workbench" }, element);
  }
  const { element } = box(part.box, { load: filesOf("date"), wordsPage: story.pages.words });
  return html("div", { class: "plate", "data-name": "text-box" }, element);
}
