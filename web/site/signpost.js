// A page at the root of a site whose first run is not published.

import { html } from "../dom.js";

/** @param {import("../host.js").Hosted<import("./view.js").Signpost>} hosted */
export default function show({ data: { runs }, parentElement }) {
  // A link to a game must never be given other texts. Any other visitor may as well move on.
  if (!new URLSearchParams(location.search).has("seed")) {
    location.replace(runs[0].address + location.search + location.hash);
    return;
  }
  const others = runs.map(({ label, address }) =>
    html("li", {}, html("a", { href: address }, label)),
  );
  parentElement.append(
    html(
      "main",
      { class: "signpost" },
      html("h1", {}, "This game is not on the site just now"),
      html("p", {}, "Keep your link: it works again once its texts are back. Meanwhile, play:"),
      html("ul", {}, others),
    ),
  );
}
