// The static site as the player's host. engine/views/site/ writes what it reads.

import { fromSite } from "../files.js";
import { offersOf } from "./catalogue.js";
import { deal } from "./dealing.js";
import { isEmbedded } from "./frame.js";
import { Packs } from "./packs.js";

/** @import { Host } from "../game/play.js" */
/** @import { GamePage } from "./view.js" */

/**
 * @param {GamePage} view
 * @returns {Host}
 */
export function siteHost({ page, catalogues, pages }) {
  const packs = new Map(
    Object.entries(pages).map(([run, { games }]) => [run, new Packs(loader(games))]),
  );

  return {
    page,
    awaitsTexts: false,

    deal: (wanted) =>
      deal(catalogues[wanted.run], /** @type {Packs} */ (packs.get(wanted.run)), wanted, {
        deck: page.texts.deck,
        isInOrder: false,
      }),

    offers: async (link) => offersOf(catalogues[page.texts.run], page.texts.choices, link),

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
}

/**
 * @param {string} folder
 * @returns {import("../files.js").Load}
 */
function loader(folder) {
  const why =
    location.protocol === "file:"
      ? "A site needs a web server. In its folder, run: python -m http.server"
      : "The site is out of reach. If your network is fine, reload the page.";
  return (name) => fromSite(`${folder}/`)(name).catch(() => Promise.reject(why));
}
