// Which of a site's files holds a game. engine/views/site/games.py writes them.

import { canonical, DAY_MS, only, today } from "./links.js";

/** @import { Link, Mode } from "./play.js" */
/** @import { Catalogue, Choice, Offers } from "./view.js" */

/** @type {(link: Link, deck?: string) => Link} Both of a kind's parameters, with none left out. */
const kindOf = (link, deck = "all") => ({ level: "mixed", deck, ...only(link, ["level", "deck"]) });

/** @type {(catalogue: Catalogue, link: Link) => string[]} */
function seedsOf({ kinds, seeds }, link) {
  const wanted = canonical(kindOf(link, kindOf(kinds[0]).deck));
  return seeds[kinds.findIndex((kind) => canonical(kindOf(kind)) === wanted)] ?? [];
}

/**
 * A game of the link's kind, if possible one that has not been played.
 * @param {Catalogue} catalogue
 * @param {Mode} mode
 * @param {Link} link
 * @param {Set<string>} played Seeds.
 * @param {number} chance From 0 to 1.
 * @returns {Link}
 */
export function withSeed(catalogue, mode, link, played, chance) {
  const [usual] = catalogue.kinds;
  const kind = mode === "pairs" && seedsOf(catalogue, link).length ? link : usual;
  const all = seedsOf(catalogue, kind);
  const unplayed = all.filter((seed) => !played.has(seed));
  const seeds = unplayed.length ? unplayed : all;
  return { ...kindOf(kind, kindOf(usual).deck), seed: seeds[Math.floor(chance * seeds.length)] };
}

/**
 * Null if no site could hold it.
 * @param {Catalogue} catalogue
 * @param {Mode} mode
 * @param {Link} link With a seed.
 */
export function fileOf(catalogue, mode, link) {
  const { level, deck } = kindOf(mode === "words" ? catalogue.kinds[0] : link);
  const name = `${link.seed.replace(/\d{4}-\d\d-\d\d$/, (day) => withinTheYear(catalogue, day))}-${level}-${deck}`;
  return /^[\w-]+$/.test(name) && !link.field && !link.blend ? `${name}.json` : null;
}

/**
 * @param {Catalogue} catalogue
 * @param {string} seed
 */
function withinTheYear({ last_day, cycle }, seed) {
  const late = (Date.parse(seed) - Date.parse(last_day)) / DAY_MS;
  if (!/^\d{4}-\d\d-\d\d$/.test(seed) || !(late > 0)) return seed;
  return today(Date.parse(seed) - Math.ceil(late / cycle) * cycle * DAY_MS);
}

/**
 * @param {Catalogue} catalogue
 * @param {Choice[]} choices
 * @param {Link} link
 * @returns {Offers}
 */
export function offersOf(catalogue, choices, link) {
  const kind = kindOf(seedsOf(catalogue, link).length ? link : catalogue.kinds[0]);
  const possible = choices.map(({ name, labels }) => [
    name,
    Object.keys(labels).filter((value) => seedsOf(catalogue, { ...kind, [name]: value }).length),
  ]);
  return { link: kind, possible: Object.fromEntries(possible) };
}
