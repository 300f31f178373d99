// Dealing from games that Python dealt beforehand, for the site and for the one file.

import { savedGames } from "../game/storage.js";
import { freshSeed, offeredSeries, placeOf } from "./catalogue.js";
import { NOT_HERE } from "./packs.js";

/** @import { Wanted } from "../game/play.js" */
/** @import { Packs } from "./packs.js" */
/** @import { Catalogue } from "./view.js" */

/**
 * @param {Catalogue} catalogue
 * @param {Packs} packs
 * @param {Wanted} wanted
 * @param {{deck: string, isInOrder: boolean}} newGames The deck that saved games are filed under,
 *   and whether every player gets the same games in the same order.
 */
export async function deal(catalogue, packs, { mode, link, seen }, { deck, isInOrder }) {
  if (link.seed) {
    const place = placeOf(catalogue, mode, link);
    if (!place) throw NOT_HERE;
    const game = await packs.game(place.series, place.seed);
    game.link.seed = link.seed;
    return game;
  }
  const series = offeredSeries(catalogue, mode, link);
  if (!series) throw NOT_HERE;
  const deals = await packs.dealsOf(series);
  const games = savedGames().filter((game) => game.deck === deck && game.mode === mode);
  const played = new Set(games.map((game) => game.link.seed));
  const seed = isInOrder
    ? freshSeed(deals, played, new Set(), 0)
    : freshSeed(deals, played, new Set(seen), Math.random());
  return packs.game(series, seed);
}
