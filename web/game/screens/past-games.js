// The games in a player's record. Each opens again, and its result can be sent again.

import { html } from "../../dom.js";
import { outcome, score, wasDealt } from "../judging.js";
import { placeOf } from "../ladder.js";
import { DEALING, only } from "../links.js";
import { count } from "../numbers.js";
import { isDaily } from "../record.js";
import { isFinished } from "../saved.js";
import { ownName } from "../storage.js";
import { button, dialog, fold, nameOf, pageLink, paragraph } from "./parts.js";
import { resultToSend } from "./sharing.js";

/** @import { Host, Saved } from "../play.js" */
/** @import { Texts } from "../view.js" */

const GAMES_IN_VIEW = 8;
const GAMES_LISTED = 200;

/**
 * @param {Texts} texts
 * @param {Saved[]} games
 * @param {Host} host
 */
export function pastGames(texts, games, host) {
  const rows = games
    .filter((game) => game.deck === texts.deck)
    .slice(-GAMES_LISTED)
    .reverse()
    .map((game) => row(game, texts, host));
  const last = rows.slice(0, GAMES_IN_VIEW);
  const earlier = rows.slice(GAMES_IN_VIEW);
  return [
    html("h3", {}, "Your last games"),
    html("ul", { class: "games" }, last),
    earlier.length > 0 && fold("Earlier games", [html("ul", { class: "games" }, earlier)]),
  ];
}

/**
 * List one game. One that was set aside has no link, since its link now starts afresh.
 * @type {(saved: Saved, texts: Texts, host: Host) => HTMLElement}
 */
function row(saved, texts, host) {
  const name = nameOf(saved.mode, texts);
  const day = new Date(saved.day).toLocaleDateString("en-US", {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  const label = `${name}${isDaily(saved) ? " (daily)" : ""}, ${day}: ${standingOf(saved, texts)}`;
  const link =
    !saved.link.earlier && pageLink(host, label, saved.mode, { link: saved.link, run: texts.run });
  const player = saved.player && html("bdi", {}, `${saved.player}: `);
  const send = async () => {
    const sheet = dialog("Send this result", await toSend(saved, texts, host).catch(failure));
    sheet.addEventListener("close", () => sheet.remove());
    item.append(sheet);
    sheet.showModal();
  };
  const item = html(
    "li",
    {},
    link || html("span", {}, player, label),
    isFinished(saved) && button("Send", send, { class: "chip", "aria-label": `Send ${label}` }),
  );
  return item;
}

const failure = (/** @type {unknown} */ why) => [paragraph(`That game cannot be dealt. ${why}`)];

/**
 * Deal the game again, since a result's link needs the fingerprint of its cards.
 * @param {Saved} saved
 * @param {Texts} texts
 * @param {Host} host
 */
async function toSend(saved, texts, host) {
  const { mode, link, keyword_rounds } = saved;
  const game = await host.deal({ run: texts.run, mode, link: only(link, DEALING), keyword_rounds });
  await game.rest?.();
  if (!wasDealt(saved, game)) throw "Its link now has other cards.";
  const play = { texts, game, saved, opponent: placeOf(game.opponents, link), friend: null };
  return resultToSend(play, host, saved.player ?? ownName());
}

/** @type {(game: Saved, texts: Texts) => string} */
function standingOf(game, { measure, opponents }) {
  const { you, it } = score(game, measure);
  if (game.mode === "lives") return isFinished(game) ? `${you} right` : `round ${game.current + 1}`;
  if (!isFinished(game)) return `round ${game.current + 1} of ${game.rounds}`;
  if (game.mode !== "words" && opponents.length) {
    return `${outcome(game, measure)} ${you}–${it}`;
  }
  return game.mode === "guess" ? count(you, "point") : `${you} of ${game.rounds}`;
}
