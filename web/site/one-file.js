// One file as the player's host. Its pages take turns, and the address's fragment names the one on show.

import { fromBase64 } from "../files.js";
import { nextOpponent } from "../game/ladder.js";
import { COMPANY, DEALING } from "../game/links.js";
import { openPage } from "../game/page.js";
import { addressed } from "../game/player.js";
import { attempt } from "../keeping.js";
import { offeredSeries, offersOf } from "./catalogue.js";
import { deal } from "./dealing.js";
import framed from "./frame.js";
import { Packs } from "./packs.js";

/** @import { Host, Link } from "../game/play.js" */
/** @import { Page } from "../game/view.js" */
/** @import { OneFile } from "./view.js" */
/** @typedef {Page["screen"]} Screen */

/** @param {import("../host.js").Hosted<OneFile>} hosted */
export default function show({ data: { texts, catalogue, files, frame } }) {
  const { parentElement, pages } = framed(frame);
  const packs = new Packs((name) => fromBase64(files[name]));
  /** @type {(name: string) => Screen} */
  const screenNamed = (name) => /** @type {Screen} */ (Object.hasOwn(pages, name) ? name : "pairs");

  /** @type {(screen: Screen) => Host} */
  const hostOf = (screen) => ({
    page: { screen, texts, others: [], notice: "" },
    awaitsTexts: false,
    isOneFile: true,
    // In order, so that a whole class gets the same game from the file.
    deal: (wanted) => deal(catalogue, packs, wanted, { deck: texts.deck, isInOrder: true }),
    offers: async (link) => offersOf(catalogue, texts.choices, link),
    address: (name, link = {}) =>
      name in pages ? `${pages[name]}?${new URLSearchParams(link)}` : null,
    follow() {}, // every link within the file is followed below
  });

  /** @type {{screen: Screen, board: {close(): void}} | null} */
  let shown = null;

  /** @type {(screen: Screen, link: Link) => void} */
  function open(screen, link) {
    shown?.board.close();
    shown = { screen, board: openPage(parentElement, hostOf(screen), link) };
    for (const each of document.querySelectorAll("#pages a")) {
      if (each.getAttribute("href") === pages[screen]) each.setAttribute("aria-current", "page");
      else each.removeAttribute("aria-current");
    }
  }

  function openWhatIsAddressed() {
    const screen = screenNamed(location.hash.slice(1));
    if (screen === shown?.screen) return;
    // The file opens on the class's game, even on a computer where somebody has played it.
    const link = addressed();
    open(screen, screen === "pairs" && !link.seed ? firstGame(texts, catalogue) : link);
  }

  // It listens before any board does, so that a board that is left never hears of the move.
  addEventListener("popstate", openWhatIsAddressed, { capture: true });
  addEventListener("click", (event) => {
    const address = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
    if (!address?.startsWith("#")) return;
    event.preventDefault();
    const [name, query] = address.slice(1).split("?");
    addToHistory(name);
    open(screenNamed(name), Object.fromEntries(new URLSearchParams(query)));
  });
  openWhatIsAddressed();
}

/**
 * @param {OneFile["texts"]} texts
 * @param {OneFile["catalogue"]} catalogue
 * @returns {Link}
 */
function firstGame(texts, catalogue) {
  const series = offeredSeries(catalogue, "pairs", {});
  const opponent = nextOpponent(texts, "pairs", [], null)?.key ?? "";
  return series ? { ...series.kind, seed: series.first, opponent } : {};
}

/**
 * Name a page in the address. What a course platform has put there, such as a token, stays.
 * @param {string} name
 */
function addToHistory(name) {
  const url = new URL(location.href);
  for (const parameter of [...DEALING, ...COMPANY]) url.searchParams.delete(parameter);
  url.hash = name;
  attempt(() => history.pushState({}, "", url));
}
