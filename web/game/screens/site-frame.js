// The site's bar and foot. In the app, Streamlit has its own.

import { html } from "../../dom.js";

/**
 * @param {import("../play.js").Host} host
 * @param {string} credit
 */
export function siteFrame(host, credit) {
  const { screen, texts, others } = host.page;
  const labels = {
    pairs: "Quiz",
    guess: texts.titles.guess,
    words: "Words",
    story: "How it works",
    record: "Your record",
    classroom: "Class",
    talk: "Slides",
  };
  /** @type {(label: string, href: string | null, isCurrent: boolean) => HTMLElement | false} */
  const link = (label, href, isCurrent) =>
    href !== null && html("a", { href, "aria-current": isCurrent && "page" }, label);
  const pages = Object.entries(labels).map(([name, label]) =>
    link(label, host.address(name), name === screen),
  );
  const runs = [texts, ...others]
    .toSorted((one, other) => one.run.localeCompare(other.run))
    .map(({ run, title }) => {
      const href = host.address(screen, {}, run) ?? host.address("pairs", {}, run);
      return link(title, href, run === texts.run);
    });
  const bar = html(
    "div",
    { class: "bar" },
    html("button", { popovertarget: "pages" }, "☰ Menu"),
    html("nav", { id: "pages", popover: true, "aria-label": "Pages" }, pages),
    runs.length > 1 && html("nav", { class: "runs", "aria-label": "Texts" }, runs),
  );
  return [bar, html("p", { class: "foot" }, credit)];
}
