// The days of the daily games. A day turns at the player's own midnight.

/** @import { Link } from "./play.js" */

const DAY_MS = 86_400_000;
const FIRST_DAY = "2026-01-01";
const DAILY = /^daily-(\d{4}-\d\d-\d\d)$/;

/** Give the day on the player's calendar, as in "2027-03-01". */
export function today(now = new Date()) {
  const local = now.getTime() - now.getTimezoneOffset() * 60_000;
  return new Date(local).toISOString().slice(0, 10);
}

/** @param {string} day */
export const dayBefore = (day) => new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);

/** @param {string} day */
export const dailySeed = (day) => `daily-${day}`;

/**
 * Give the number of a link's daily game, or null if it names another game.
 * @param {Link} link
 */
export function dayNumber({ seed }) {
  const day = Date.parse(DAILY.exec(seed ?? "")?.[1] ?? "");
  return Number.isNaN(day) ? null : 1 + (day - Date.parse(FIRST_DAY)) / DAY_MS;
}
