// A round's whole screen: the title, the score, the mode's own table, and the way on.

import { html } from "../../dom.js";
import { dailySeed, dayNumber, today } from "../days.js";
import { MOST_POINTS, marks, marksOf, score } from "../judging.js";
import { count, point, sum } from "../numbers.js";
import { isRevealed, LIVES, untilOut } from "../saved.js";
import { MODES } from "./modes.js";
import { button, paragraph, pips, sheet } from "./parts.js";

/** @import { Host, Moves, Play } from "../play.js" */

/**
 * @param {Play} play
 * @param {Moves} moves
 */
export function header({ game }, moves) {
  const options = game.mode === "pairs" && button("Options", moves.options);
  const daily = game.mode !== "lives" && button("Daily", moves.daily);
  const nav = html("nav", {}, daily, button("New", moves.another), options);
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
  const yours = marks(saved, texts.measure).you;
  const progress =
    game.mode === "lives" ? hearts(yours) : marksAsPips(game, yours, saved.rounds, saved.current);
  const status = saved.picks.length ? [progress, scoreLine(play)] : paragraph(lead(play), "lead");
  const isGood = yours[yours.length - 1] >= (game.mode === "guess" ? MOST_POINTS / 2 : 1);
  const verdict = html(
    "p",
    { class: "verdict", tabindex: -1 },
    html("b", { class: isGood ? "right" : "wrong" }, table.verdict),
    ` ${table.remark} ${friendsMove(play)}`,
  );
  const words = isOpen ? !notice && paragraph(about(play, table.remark), "aside") : verdict;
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
    table.clue,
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
 * Show each round's mark: right or wrong, or a circle that its points fill.
 * @param {import("../view.js").Game} game
 * @param {number[]} scored
 * @param {number} rounds
 */
export function marksAsPips({ mode }, scored, rounds, current = rounds) {
  const made = pips(scored.map(Boolean), rounds, current);
  if (mode !== "guess") return made;
  for (const [number, points] of scored.entries()) {
    const style = `--share:${(100 * points) / MOST_POINTS}%`;
    made.children[number].replaceWith(html("i", { class: "points", style, title: points }));
  }
  if (current === rounds) made.setAttribute("aria-label", `Points: ${scored.join(", ")}`);
  return made;
}

/** @param {number[]} scored */
function hearts(scored) {
  const left = LIVES - scored.filter((mark) => !mark).length;
  const label = `${left} of ${LIVES} lives left`;
  const shapes = "♥\ufe0e".repeat(left) + "♡".repeat(LIVES - left);
  return html("span", { class: "hearts", role: "img", "aria-label": label }, shapes);
}

/**
 * Say what sets the game apart from the usual one, or else make the mode's own remark.
 * @param {Play} play
 */
function about(play, remark = "") {
  const { mode, link } = play.game;
  const number = dayNumber(link);
  const daily = link.seed === dailySeed(today()) ? "Today's game" : "The daily game";
  const parts = [
    mode === "lives" && remark,
    number !== null && `${daily}, #${number}, the same for everybody`,
    play.game.about,
    play.saved.current > 0 && toBeat(play),
  ];
  return parts.filter(Boolean).join(" · ") || remark;
}

/** @param {Play} play */
function toBeat({ game, friend, texts: { measure } }) {
  if (!friend) return "";
  const total = sum(marksOf(game, friend.picks, measure));
  if (game.mode === "guess") return `${friend.name} got ${count(total, "point")}.`;
  return `${friend.name} got ${total} ${game.mode === "lives" ? "right" : `of ${game.rounds.length}`}.`;
}

/** @param {Play} play */
function friendsMove({ game, friend, saved, texts: { measure } }) {
  if (!friend || saved.current >= friend.picks.length) return "";
  if (game.mode === "guess") {
    return `${friend.name} said ${point(friend.picks[saved.current], measure)}.`;
  }
  const isRight = marksOf(game, friend.picks, measure)[saved.current];
  return `${friend.name} was ${isRight ? "right" : "wrong"}.`;
}

/**
 * Show the score. On a narrow screen the opponent's name gives way, and never a figure.
 * @param {Play} play
 */
function scoreLine({ game, saved, texts, opponent }) {
  const { you, it } = score(saved, texts.measure);
  const yours = ["You ", html("b", { class: "you" }, you)];
  const rival = game.opponents[opponent];
  if (!rival) return html("span", { class: "score" }, yours);
  const outAfter = game.mode === "lives" ? untilOut(marks(saved, texts.measure).it) : null;
  const its = outAfter ? outAfter - LIVES : it;
  const [, article = "", name] = /^(The )?(.*)$/s.exec(rival.name) ?? [];
  return html(
    "span",
    { class: "score" },
    yours,
    " · ",
    html("span", { class: "rival" }, html("span", { class: "article" }, article), name),
    outAfter ? " (out) " : " ",
    html("b", { class: "model" }, its),
  );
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
