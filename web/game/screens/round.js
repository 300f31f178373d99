// A round's whole screen: the title, the score, the mode's own table, and the way on.

import { html } from "../../dom.js";
import { marks, score } from "../judging.js";
import { today } from "../links.js";
import { amount, point } from "../numbers.js";
import { isRevealed } from "../saved.js";
import { standing } from "../standings.js";
import { MODES } from "./modes.js";
import { button, paragraph, pips, sheet } from "./parts.js";

/** @import { Host, Moves, Play } from "../play.js" */

/**
 * @param {Play} play
 * @param {Moves} moves
 */
export function header({ game }, moves) {
  const options = game.mode === "pairs" && button("Options", moves.options);
  const nav = html("nav", {}, button("Daily", moves.daily), button("New", moves.another), options);
  return html("header", {}, html("h1", {}, game.title), nav);
}

/**
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 * @param {string} notice
 */
export function round(play, moves, host, notice) {
  const { game, saved, texts } = play;
  const isOpen = !isRevealed(saved);
  const table = isOpen ? MODES[game.mode].ask(play, moves) : MODES[game.mode].reveal(play, host);
  const [rights] = marks(saved, texts.measure);
  const status = saved.picks.length
    ? [pips(rights, saved.rounds, saved.current), scoreLine(play)]
    : paragraph(lead(play), "lead");
  const verdict = html(
    "p",
    { class: "verdict", tabindex: -1 },
    html("b", { class: rights.at(-1) ? "right" : "wrong" }, table.verdict),
    ` ${table.remark} ${friendsMove(play)}`,
  );
  const words = isOpen ? !notice && paragraph(about(play) || table.remark, "aside") : verdict;
  const onward = button(saved.current + 1 < saved.rounds ? "Next" : "See the result", moves.next, {
    class: "primary next",
    "aria-keyshortcuts": "Enter",
  });
  const buttons = isOpen ? [whyKeywords(play, host), table.buttons] : [table.buttons, onward];
  return html(
    "section",
    {
      class: `play round ${game.mode} ${isOpen ? "open" : "revealed"}`,
      "data-round": saved.current,
    },
    header(play, moves),
    html("div", { class: "status" }, status),
    html("div", { class: "table", tabindex: -1 }, table.cards),
    table.legend,
    html(
      "footer",
      {},
      paragraph(notice, "notice"),
      words,
      html("div", { class: "buttons" }, ...buttons),
    ),
  );
}

/** @param {Play} play */
function lead(play) {
  const opponent = play.game.opponents[play.opponent];
  if (play.friend) return `${play.game.lead} ${toBeat(play)}`;
  return opponent ? `${play.game.lead} Can you beat ${opponent.in_a_sentence}?` : play.game.lead;
}

/**
 * What sets the game apart from the usual.
 * @param {Play} play
 */
function about(play) {
  const daily = play.game.link.seed === today() && "Today's game, the same for everybody";
  const friend = play.saved.current > 0 && toBeat(play);
  return [daily, play.game.about, friend].filter(Boolean).join(" · ");
}

/** @param {Play} play */
function toBeat({ game, friend, texts: { measure } }) {
  if (!friend) return "";
  const { score } = standing(game, friend, measure);
  return game.mode === "guess"
    ? `${friend.name} was ${amount(score, measure)} off on average.`
    : `${friend.name} got ${score} of ${game.rounds.length}.`;
}

/** @param {Play} play */
function friendsMove({ game, friend, saved, texts: { measure } }) {
  if (!friend) return "";
  if (game.mode === "guess") {
    return `${friend.name} said ${point(friend.picks[saved.current], measure)}.`;
  }
  const isRight = standing(game, friend, measure).rounds[saved.current];
  return `${friend.name} was ${isRight ? "right" : "wrong"}.`;
}

/** @param {Play} play */
function scoreLine({ game, saved, texts, opponent }) {
  const [you, it] = score(saved, texts.measure);
  const name = game.opponents[opponent]?.name;
  const its = name ? [` · ${name} `, html("b", { class: "model" }, it)] : [];
  return html("span", { class: "score" }, "You ", html("b", { class: "you" }, you), its);
}

/**
 * @param {Play} play
 * @param {Host} host
 */
function whyKeywords({ game, saved }, host) {
  const { why_keywords } = game.rounds[saved.current];
  const [fetch, corpus] = ["whichnewer fetch --deck", "WHICHNEWER_CORPUS"].map((code) =>
    html("code", {}, code),
  );
  const advice = html(
    "p",
    {},
    "For the full text, run ",
    fetch,
    " while online, or set ",
    corpus,
    ".",
  );
  const because = paragraph(`These are keyword cards, because ${why_keywords}.`);
  return why_keywords && sheet("keywords", "Why keywords?", [because, host.awaitsTexts && advice]);
}
