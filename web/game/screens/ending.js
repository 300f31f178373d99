// The end of a game: everybody's answers side by side, the ways on, and what the game taught.

import { html } from "../../dom.js";
import { dailySeed, today } from "../days.js";
import { marksOf, picksOf } from "../judging.js";
import { nextOpponent } from "../ladder.js";
import { count, sum } from "../numbers.js";
import { streak } from "../record.js";
import { isFinished } from "../saved.js";
import { MODES } from "./modes.js";
import { button, nameOf, pageLink, paragraph } from "./parts.js";
import { header, marksAsPips } from "./round.js";
import { goesToATeacher, sharing } from "./sharing.js";

/** @import { Host, Mode, Moves, Play, Saved } from "../play.js" */

/** @type {Mode[]} */
const DAILY_MODES = ["pairs", "guess", "words"];
const CHAPTERS = { pairs: "order", lives: "order", guess: "blend", words: "words" };

/**
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 * @param {string} notice
 * @param {Saved[]} games
 */
export function ending(play, moves, host, notice, games) {
  const { game, saved, texts } = play;
  const next = nextOpponent(texts, game.mode, games, saved);
  const rival = game.opponents[play.opponent];
  const isNew = next && game.opponents.length > 1 && next.key !== rival.key;
  const again = button(isNew ? `Play ${next.in_a_sentence}` : "Play again", moves.another, {
    class: goesToATeacher(play, host) ? "again" : "primary again",
  });
  return html(
    "section",
    { class: `play over ${game.mode}` },
    header(play, moves),
    paragraph(notice, "notice"),
    html("h2", { class: "result", tabindex: -1 }, verdict(play)),
    rows(play),
    MODES[game.mode].ending(play, games),
    html("div", { class: "buttons" }, sharing(play, moves, host), again),
    dailies(play, moves, host, games),
    MODES[game.mode].lessons?.(play, host),
    elsewhere(play, host),
  );
}

/**
 * Name the winner. A friend's answers in the link count before the opponent's.
 * @param {Play} play
 */
function verdict({ game, saved, texts, opponent, friend }) {
  const total = (/** @type {number[]} */ picks) => sum(marksOf(game, picks, texts.measure));
  const you = total(saved.picks);
  const rival = game.opponents[opponent];
  if (!friend && !rival) {
    if (game.mode === "guess") return `You got ${count(you, "point")}`;
    return game.mode === "lives" ? `You got ${you} right` : `You got ${you} of ${saved.rounds}`;
  }
  const they = total(friend ? friend.picks : picksOf(game, opponent));
  const name = friend ? friend.name : rival.name;
  const inASentence = friend ? name.replace(/^Your friend$/, "your friend") : rival.in_a_sentence;
  if (you === they) return `A draw, ${you} to ${they}`;
  return you > they
    ? `You beat ${inASentence}, ${you} to ${they}`
    : `${name} wins, ${they} to ${you}`;
}

/**
 * Give everybody a row of marks. The other opponents' rows show what more reading buys.
 * @param {Play} play
 */
function rows({ game, saved, texts: { measure }, opponent, friend }) {
  /** @type {(name: string, picks: number[], note?: string, isAside?: boolean) => HTMLElement} */
  const row = (name, picks, note = "", isAside = false) => {
    const marks = marksOf(game, picks, measure);
    return html(
      "div",
      { class: isAside && "aside" },
      html("span", {}, html("bdi", {}, name), note && html("small", {}, note)),
      marksAsPips(game, marks, marks.length),
      html("b", {}, sum(marks)),
    );
  };
  const opponents = game.opponents.map(({ name, experience }, place) => {
    const isShown = place === opponent || game.mode === "pairs";
    return isShown && row(name, picksOf(game, place), experience, place !== opponent);
  });
  const friends = friend && row(friend.name, friend.picks);
  return html("div", { class: "rows" }, row("You", saved.picks), friends, opponents);
}

/**
 * Offer each of today's games that the player has not finished on this run.
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 * @param {Saved[]} games
 */
function dailies({ game, texts }, moves, host, games) {
  const seed = dailySeed(today());
  const done = games.filter((g) => g.deck === texts.deck && g.link.seed === seed && isFinished(g));
  const modes = DAILY_MODES.filter((mode) => mode !== "words" || game.ends);
  const offers = modes.flatMap((mode) => {
    if (done.some((each) => each.mode === mode)) return [];
    const label = nameOf(mode, texts);
    if (mode === game.mode) return [button(label, moves.daily, { class: "chip" })];
    const opponent = nextOpponent(texts, mode, games, null)?.key;
    const link = { ...texts.usual, seed, ...(opponent && mode !== "words" && { opponent }) };
    return pageLink(host, label, mode, { link, kind: "chip" }) ?? [];
  });
  const days = streak(games);
  const words = [
    days > 0 && `Daily streak: ${count(days, "day")}.`,
    done.length > 0 && "New daily games come at midnight.",
    offers.length > 0 && (done.length ? "Left for today:" : "Today's games:"),
  ];
  return html("div", { class: "dailies" }, paragraph(words.filter(Boolean).join(" ")), offers);
}

/**
 * @param {Play} play
 * @param {Host} host
 */
function elsewhere({ game, texts }, host) {
  /** @type {Mode[]} */
  const modes = ["pairs", "lives", "guess"];
  const hasModel = texts.opponents.length > 0;
  const story = game.mode === "guess" ? "Why two beat one" : "How it works";
  return html(
    "div",
    { class: "buttons more" },
    modes.map((mode) => mode !== game.mode && pageLink(host, texts.titles[mode], mode)),
    hasModel && pageLink(host, "Try a text of your own", "date"),
    hasModel && pageLink(host, story, "story", { link: { chapter: CHAPTERS[game.mode] } }),
    pageLink(host, "Your record", "record"),
  );
}
