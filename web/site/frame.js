// The site's bar and foot. In the app, Streamlit has its own.

import { html } from "../dom.js";

/** @import { Destination, Frame } from "./view.js" */

/** Tell whether the address asks for the bare page, as a course page's iframe does. */
export const isEmbedded = () => new URLSearchParams(location.search).get("embed") === "1";

/**
 * Draw the frame into the page, and give what an entry needs to draw inside it.
 * @param {Frame} frame
 */
export default function framed(frame) {
  const main = html("main");
  const foot = frame.foot.map((line) => html("p", {}, line));
  if (isEmbedded()) document.body.append(main);
  else document.body.append(bar(frame), main, html("footer", { class: "foot" }, foot));
  return { parentElement: main, pages: frame.addresses };
}

/** @param {Destination} destination */
function linkTo({ label, address, is_current }) {
  return html("a", { href: address, "aria-current": is_current && "page" }, label);
}

/** @param {Frame} frame */
function bar({ title, pages, runs }) {
  const menu = html("button", { "aria-controls": "pages", "aria-expanded": "false" }, "☰ Menu");
  const open = (/** @type {boolean} */ isOpen) => menu.setAttribute("aria-expanded", `${isOpen}`);
  const close = () => open(false);
  menu.addEventListener("click", () => open(menu.getAttribute("aria-expanded") === "false"));
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("pagehide", close);
  return html(
    "header",
    { class: "site-bar" },
    menu,
    html("div", { class: "backdrop", onclick: close }),
    title && html("bdi", { class: "site-title" }, title),
    html("nav", { id: "pages", "aria-label": "Pages", onclick: close }, pages.map(linkTo)),
    runs.length > 1 && html("nav", { class: "runs", "aria-label": "Texts" }, runs.map(linkTo)),
  );
}
