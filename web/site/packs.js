// Putting a game together from a site's files. engine/views/site/packing.py writes them.

import { asJson } from "../files.js";

/** @import { Round } from "../game/view.js" */
/** @import { Deal, GameList, PackedCard, Series } from "./view.js" */

export const NOT_HERE = "This site does not hold it.";

export class Packs {
  /** @type {Map<string, Promise<any>>} */
  #opened = new Map();

  /** @param {import("../files.js").Load} load It fails with a sentence for the player. */
  constructor(load) {
    this.load = load;
  }

  /**
   * List the games of a series, by their seeds.
   * @param {Series} series
   */
  async dealsOf(series) {
    /** @type {GameList} */
    const list = await this.#open(series.file);
    return list.series[series.place].deals;
  }

  /**
   * Give a game as soon as its first round is there. Its `rest` fetches the other rounds.
   * @param {Series} series
   * @param {string} seed
   * @returns {Promise<import("../game/play.js").Dealt>}
   */
  async game(series, seed) {
    /** @type {GameList} */
    const list = await this.#open(series.file);
    const { common, deals } = list.series[series.place];
    if (!Object.hasOwn(deals, seed)) throw NOT_HERE;
    const deal = deals[seed];
    /** @type {Round[]} */
    const rounds = new Array(deal.keys.length);
    const fill = async (/** @type {number} */ number) => {
      rounds[number] ??= await this.#round(list, deal, number);
    };
    const rest = async () => {
      await Promise.all(deal.keys.map((_, number) => fill(number)));
    };
    await fill(0);
    return { ...common, link: { ...common.link, seed }, check: deal.check, rounds, rest };
  }

  /**
   * @param {GameList} list
   * @param {Deal} deal
   * @param {number} number
   * @returns {Promise<Round>}
   */
  async #round(list, deal, number) {
    /** @type {PackedCard[]} */
    const hand = await Promise.all(
      deal.keys[number].map(async (key, side) => {
        const pack = await this.#open(list.packs[deal.packs[number][side]]);
        return pack[key];
      }),
    );
    return {
      cards: hand.map((each) => each.card),
      sureness: deal.sureness[number],
      spread: hand.length === 1 ? hand[0].spread : null,
      why_keywords: hand[0].why_keywords,
    };
  }

  /**
   * Read a file once. One that failed is asked for again the next time.
   * @param {string} name
   */
  #open(name) {
    const opening = this.#opened.get(name) ?? this.load(name).then(asJson);
    this.#opened.set(name, opening);
    opening.catch(() => this.#opened.delete(name));
    return opening;
  }
}
