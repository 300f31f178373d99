// How a teacher gives the whole class one game: as a link, or as a file where no link can reach it.

import { html } from "../dom.js";
import { inTheTab } from "../keeping.js";
import { fileButton, isOnThisComputer, whyAFile } from "./as-a-file.js";
import { nextOpponent } from "./ladder.js";
import { button, copyButton, paragraph } from "./screens/parts.js";

/** @import { Host } from "./play.js" */

const MOST_TRIES = 10;
const SAME_GAME = "It needs no network, and opens on the same game for everybody.";

/**
 * @param {Host} host
 * @returns {import("../dom.js").Child[]}
 */
export function handout(host) {
  if (host.isOneFile) return ["Send everybody this file.", paragraph(SAME_GAME, "aside")];
  const reason = whyAFile(host);
  if (reason) {
    const why = `${reason}, so a link would reach nobody. Mail the file, or put it on your course page. ${SAME_GAME}`;
    return ["Send everybody the game as a file.", paragraph(why, "aside"), ...fileButton(host)];
  }
  const caution = "This link works only on this computer. Put the site online, and copy it there.";
  return [
    "Send everybody the same game.",
    ...asALink(host),
    isOnThisComputer() && paragraph(caution, "aside"),
  ];
}

/** @param {Host} host */
function asALink(host) {
  const { texts } = host.page;
  const kept = inTheTab(`whichnewer-class-link/${texts.run}`);
  const address = html("input", { readonly: true, "aria-label": "The link for your class" });
  const trouble = html("div", { role: "status" });
  let copy = copyButton(address, "");

  async function makeLink() {
    try {
      const game = await anotherGame(host, address.value);
      const opponent = nextOpponent(texts, "pairs", [], null);
      const link = opponent ? { ...game.link, opponent: opponent.key } : game.link;
      address.value = host.address("pairs", { ...link, class: "1" }) ?? "";
      kept.set(address.value);
      const unused = copyButton(address, ""); // the clipboard still has the earlier link
      copy.replaceWith(unused);
      copy = unused;
      trouble.replaceChildren();
    } catch (error) {
      trouble.replaceChildren(html("p", { class: "notice" }, `${error} Try Another.`));
    }
  }

  address.value = kept.get() ?? "";
  if (!address.value) makeLink();
  return [html("div", { class: "buttons" }, address, copy, button("Another", makeLink)), trouble];
}

/**
 * Deal a new quiz. A site holds only so many, so it may take a few tries to get another one.
 * @param {Host} host
 * @param {string} earlier The address of the game before.
 */
async function anotherGame(host, earlier) {
  const deal = () =>
    host.deal({ run: host.page.texts.run, mode: "pairs", link: {}, keyword_rounds: [] });
  let game = await deal();
  for (let tries = 1; tries < MOST_TRIES && earlier.includes(`seed=${game.link.seed}`); tries++) {
    game = await deal();
  }
  return game;
}
