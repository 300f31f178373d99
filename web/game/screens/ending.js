// The end of a game: everybody's answers side by side, and the ways on.

import { html } from "../../dom.js";
import { judgeAll, marks, score } from "../judging.js";
import { nextOpponent } from "../ladder.js";
import { today } from "../links.js";
import { amount, count, sum } from "../numbers.js";
import { streak } from "../record.js";
import { isFinished } from "../saved.js";
import { standing } from "../standings.js";
import { MODES } from "./modes.js";
import { button, pageLink, paragraph, pips } from "./parts.js";
import { header } from "./round.js";
import { sharing } from "./sharing.js";

/** @import { Friend, Host, Moves, Play, Saved } from "../play.js" */

/**
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 * @param {string} notice
 * @param {Saved[]} games
 */
export function ending(play, moves, host, notice, games) {
  const { game, saved, texts, friend } = play;
  const hasPlayedToday = games.some((each) => isFinished(each) && each.link.seed === today());
  const days = streak(games);
  const daily = [
    days > 0 && `Daily streak: ${count(days, "day")}.`,
    hasPlayedToday && "A new daily game comes at midnight UTC.",
  ];
  const next = nextOpponent(texts, game.mode, games, saved);
  const isNew = game.opponents.length > 1 && next.key !== game.opponents[play.opponent].key;
  const again = button(isNew ? `Play ${next.in_a_sentence}` : "Play again", moves.another, {
    class: "primary again",
  });
  const other = game.mode === "guess" ? "pairs" : "guess";
  return html(
    "section",
    { class: `play over ${game.mode}` },
    header(play, moves),
    paragraph(notice, "notice"),
    html("h2", { class: "result", tabindex: -1 }, friend ? duel(play, friend) : verdict(play)),
    rows(play),
    MODES[game.mode].ending(play, games),
    html("div", { class: "buttons" }, sharing(play, moves, host), again),
    html("div", { class: "buttons" }, !hasPlayedToday && button("Play today's game", moves.daily)),
    html(
      "div",
      { class: "buttons more" },
      game.mode === "guess"
        ? pageLink(host, "Why two beat one", "story", { link: { chapter: "blend" } })
        : pageLink(host, "How it works", "story", {
            link: { chapter: game.mode === "pairs" ? "order" : "words" },
          }),
      pageLink(host, "Your record", "record"),
      pageLink(host, texts.titles[other], other),
    ),
    paragraph(daily.filter(Boolean).join(" "), "aside streak"),
  );
}

/** @type {(you: number, they: number, name: string, inASentence?: string) => string} */
function outcome(you, they, name, inASentence = name) {
  const words = you > they ? `You beat ${inASentence}` : you < they ? `${name} wins` : "A draw";
  return `${words}, ${Math.max(you, they)} to ${Math.min(you, they)}`;
}

/** @param {Play} play */
function verdict({ game, saved, texts, opponent }) {
  const [you, it] = score(saved, texts.measure);
  const rival = game.opponents[opponent];
  if (!rival) return `You got ${you} of ${saved.rounds}`;
  return outcome(you, it, rival.name, rival.in_a_sentence);
}

/** @type {(play: Play, friend: Friend) => string} */
function duel({ game, saved, texts: { measure } }, friend) {
  const [you, they] = [{ name: "", picks: saved.picks }, friend].map(
    (player) => standing(game, player, measure).score,
  );
  const inASentence = friend.name.replace(/^Your friend$/, "your friend");
  if (game.mode !== "guess") return outcome(you, they, friend.name, inASentence);
  if (you === they) return `A draw: you were both ${amount(you, measure)} off`;
  const winner = you < they ? `You beat ${inASentence}` : `${friend.name} wins`;
  return `${winner}, ${Math.min(you, they)} to ${amount(Math.max(you, they), measure)} off`;
}

/**
 * In the quiz every opponent has a row, which shows what more reading buys.
 * @param {Play} play
 */
function rows({ game, saved, texts: { measure }, opponent, friend }) {
  /** @type {(picks: number[], against: number) => boolean[][]} */
  const marksOf = (picks, against) =>
    marks({ mode: game.mode, results: judgeAll(game, picks, against) }, measure);
  /** @type {(name: string, rights: boolean[], note?: string, isAside?: boolean) => HTMLElement} */
  const row = (name, rights, note = "", isAside = false) =>
    html(
      "div",
      { class: isAside && "aside" },
      html("span", {}, html("bdi", {}, name), note && html("small", {}, note)),
      pips(rights, saved.rounds),
      html("b", {}, sum(rights)),
    );
  const [yours, its] = marks(saved, measure);
  const opponents = game.opponents.map(({ name, experience }, place) => {
    if (place === opponent) return row(name, its, experience);
    return game.mode === "pairs" && row(name, marksOf(saved.picks, place)[1], experience, true);
  });
  const friends = friend && row(friend.name, marksOf(friend.picks, opponent)[0]);
  return html("div", { class: "rows" }, row("You", yours), friends, opponents);
}
