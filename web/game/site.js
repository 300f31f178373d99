// The static site as the player's host. engine/views/site/ writes what it reads.

import { isEmbedded } from "../site/frame.js";
import { fileOf, offersOf, withSeed } from "./catalogue.js";
import { openPage } from "./page.js";
import { addressed } from "./player.js";
import { savedGames } from "./storage.js";

/** @import { Host } from "./play.js" */
/** @import { Game, SitePage } from "./view.js" */

const NOT_HERE = "This site does not hold it.";

/** @param {import("../host.js").Hosted<SitePage>} hosted */
export default function show({ data, parentElement }) {
  const { page, catalogue, pages } = data;

  /** @type {Host} */
  const host = {
    page,
    awaitsTexts: false,

    async deal({ run, mode, link: asked }) {
      const { deck } = page.texts;
      const played = savedGames().filter((game) => game.deck === deck && game.mode === mode);
      const seeds = new Set(played.map((game) => game.link.seed));
      const link = asked.seed ? asked : withSeed(catalogue, mode, asked, seeds, Math.random());
      const file = fileOf(catalogue, mode, link);
      const game = file && (await gamesAt(`${pages[run].games}/${file}`))[mode];
      if (!game) throw NOT_HERE;
      return { ...game, link: { ...game.link, seed: link.seed } };
    },

    offers: async (link) => offersOf(catalogue, page.texts.choices, link),

    address(name, { chapter, ...link } = {}, run = page.texts.run) {
      if (!(name in pages[run])) return null;
      const url = new URL(pages[run][name], location.href);
      url.search = String(new URLSearchParams(link));
      url.hash = chapter ?? "";
      return url.href;
    },

    follow({ target }) {
      if (isEmbedded() && target instanceof HTMLAnchorElement) target.target = "_blank";
    },
  };

  openPage(parentElement, host, addressed());
}

/**
 * @param {string} address
 * @returns {Promise<Record<string, Game>>} By mode.
 */
async function gamesAt(address) {
  if (location.protocol === "file:") {
    throw "A site needs a web server. In its folder, run: python -m http.server";
  }
  const reply = await fetch(address).catch(() => Promise.reject("The network is out of reach."));
  // Some hosts answer for a missing file with a page of their own.
  return reply.json().catch(() => Promise.reject(NOT_HERE));
}
