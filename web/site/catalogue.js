// Which of a site's games a link means. engine/views/site/games.py chooses the games.

import { canonical, only } from "../game/links.js";

/** @import { Link, Mode } from "../game/play.js" */
/** @import { Choice } from "../game/view.js" */
/** @import { Catalogue, Deal, Series } from "./view.js" */

const DEFAULTS = { level: "mixed", deck: "all" };
const DAY_MS = 86_400_000;
const DAY = /^(daily-)?(\d{4}-\d\d-\d\d)$/;

/**
 * Give the parameters that set a kind of game apart, with none left out. Only a quiz has a level.
 * @param {Mode} mode
 * @param {Link} link
 */
function kindOf(mode, link) {
  const names = mode === "pairs" ? ["level", "deck", "field", "blend"] : ["deck", "blend"];
  return { ...DEFAULTS, ...only(link, names) };
}

/** @type {(series: Series, mode: Mode, link: Link) => boolean} */
const fits = (series, mode, link) =>
  series.mode === mode && canonical(kindOf(mode, series.kind)) === canonical(kindOf(mode, link));

/**
 * Find where the game of a link with a seed would be, and under which seed.
 * @param {Catalogue} catalogue
 * @param {Mode} mode
 * @param {Link} link
 */
export function placeOf(catalogue, mode, link) {
  const seed = withinTheYear(catalogue, link.seed);
  const series = catalogue.series.find(
    (each) => fits(each, mode, link) && each.first <= seed && seed <= each.last,
  );
  return series ? { series, seed } : null;
}

/**
 * Choose the series for a new game: that of the link's kind, or else the usual one.
 * @param {Catalogue} catalogue
 * @param {Mode} mode
 * @param {Link} link
 */
export function offeredSeries(catalogue, mode, link) {
  const offered = catalogue.series.filter((each) => each.is_offered && each.mode === mode);
  const kind = { ...offered[0]?.kind, ...only(link, ["level", "deck"]) };
  return offered.find((each) => fits(each, mode, kind)) ?? offered.at(0);
}

/**
 * Choose a game that has not been played, with as few cards as can be that were seen lately.
 * @param {Record<string, Deal>} deals
 * @param {Set<string>} played Seeds.
 * @param {Set<string>} seen Keys of cards.
 * @param {number} chance From 0 to 1.
 */
export function freshSeed(deals, played, seen, chance) {
  const all = Object.keys(deals);
  const unplayed = all.filter((seed) => !played.has(seed));
  const seeds = unplayed.length ? unplayed : all;
  const repeats = seeds.map(
    (seed) => deals[seed].keys.flat().filter((key) => seen.has(key)).length,
  );
  const fewest = Math.min(...repeats);
  const freshest = seeds.filter((_, place) => repeats[place] === fewest);
  return freshest[Math.floor(chance * freshest.length)];
}

/**
 * Say what Options may offer together with a link's other choices.
 * @param {Catalogue} catalogue
 * @param {Choice[]} choices
 * @param {Link} link
 * @returns {import("../game/view.js").Offers}
 */
export function offersOf(catalogue, choices, link) {
  const kind = kindOf("pairs", offeredSeries(catalogue, "pairs", link)?.kind ?? {});
  const isOffered = (/** @type {Link} */ wanted) =>
    catalogue.series.some((each) => each.is_offered && fits(each, "pairs", wanted));
  const possible = choices.map(({ name, labels }) => [
    name,
    Object.keys(labels).filter((value) => isOffered({ ...kind, [name]: value })),
  ]);
  return { link: kind, possible: Object.fromEntries(possible) };
}

/**
 * Give the seed of the daily game that stands in for a day past the site's last.
 * @param {Catalogue} catalogue
 * @param {string} seed
 */
function withinTheYear({ last_day, cycle }, seed) {
  const [, prefix = "", day] = DAY.exec(seed) ?? [];
  const late = (Date.parse(day) - Date.parse(last_day)) / DAY_MS;
  if (!(late > 0)) return seed;
  const earlier = new Date(Date.parse(day) - Math.ceil(late / cycle) * cycle * DAY_MS);
  return prefix + earlier.toISOString().slice(0, 10);
}
