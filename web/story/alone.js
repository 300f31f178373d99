// One figure of the story by itself, and the code that puts it on another page.

import { html } from "../dom.js";
import { drawn } from "../figures/figure.js";
import { filledIn } from "../figures/voice.js";
import { ownSigma } from "../game/own-sigma.js";

/** @import { Story } from "./view.js" */

/**
 * @param {Story} story
 * @param {string} name
 * @param {boolean} isInApp
 */
export function alone(story, name, isInApp) {
  const plates = story.chapters.flatMap((c) => c.parts.filter((part) => typeof part !== "string"));
  const found = plates.find((each) => each.name === name);
  const whole = filledIn(story.words.whole, { title: story.title });
  const footer = html("footer", {}, html("a", { href: address(null), target: "_blank" }, whole));
  const page = html("main", { class: "alone" });
  if (!found) {
    const names = plates.map((each) => each.name).join(", ");
    page.append(html("p", {}, filledIn(story.words.no_figure, { name, names })), footer);
    return page;
  }
  const code = html("code");
  const summary = html(
    "summary",
    { onclick: () => code.replaceChildren(frame()) },
    story.words.embed,
  );
  const frame = () => {
    const src = address(name) + (isInApp ? "&embed=true" : ""); // Streamlit then hides its menu
    const height = Math.ceil(page.offsetHeight / 50) * 50 + 100;
    return html("iframe", { src, title: found.heading, width: "100%", height }).outerHTML;
  };
  if (window.self === window.top) footer.append(html("details", {}, summary, code));
  page.append(
    html("h1", {}, found.heading),
    drawn(found.figure, { ownSigma: ownSigma(story.deck) }),
    footer,
  );
  return page;
}

/** @param {string | null} figure With none, that of the whole story. */
export function address(figure) {
  const url = new URL(location.href);
  url.hash = "";
  for (const name of ["chapter", "embed"]) url.searchParams.delete(name);
  if (figure) url.searchParams.set("figure", figure);
  else url.searchParams.delete("figure");
  return url.href;
}
