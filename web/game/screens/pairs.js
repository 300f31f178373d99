// Which is newer? Two cards a round, against an opponent.

import { html } from "../../dom.js";
import { newerSide } from "../judging.js";
import { tally } from "../record.js";
import { caption, legend, letter, words } from "./cards.js";
import { paragraph, tiles } from "./parts.js";
import { why } from "./why.js";

/** @import { Child } from "../../dom.js" */
/** @import { Moves, Play, Screens } from "../play.js" */

/**
 * @param {number} side
 * @param {Moves} moves
 * @param {Child[]} inside
 */
export function cardToTap(side, moves, inside) {
  const keys = { "aria-keyshortcuts": side ? "ArrowRight" : "ArrowLeft" };
  return html("button", { class: "card", onclick: () => moves.answer(side), ...keys }, inside);
}

/**
 * @param {number} side
 * @param {Play} play
 * @param {Child} name
 * @param {Child[]} inside
 */
export function revealedCard(side, { game, saved, texts }, name, inside) {
  const round = game.rounds[saved.current];
  const [isNewer, isPicked] = [newerSide(round), saved.picks[saved.current]].map((s) => s === side);
  const head = html(
    "span",
    { class: "head" },
    name,
    html("time", {}, round.cards[side].when),
    isNewer && html("span", { class: "tag newer" }, texts.measure.comparative),
    isPicked &&
      html(
        "span",
        { class: `tag ${isNewer ? "right" : "wrong"}` },
        isNewer ? "✓" : "✗",
        " your pick",
      ),
  );
  return html("div", { class: isNewer ? "card newer" : "card" }, head, inside);
}

/** @type {Screens} */
export const pairs = {
  ask({ game, saved, texts: { measure }, opponent }, moves) {
    const cards = game.rounds[saved.current].cards.map((card, side) => {
      const key = html("kbd", { "aria-hidden": "true" }, side ? "→" : "←");
      const hint = html("span", { class: "hint" }, `Tap if ${measure.comparative}`, key);
      return cardToTap(side, moves, [
        html("span", { class: "head" }, letter(side), hint),
        words(card),
      ]);
    });
    const unit = measure.min_gap === 1 ? measure.unit.replace(/s$/, "") : measure.unit;
    const { name, experience } = game.opponents[opponent];
    const is = opponent < game.opponents.length - 1 ? "is a model that " : "";
    const sees = `${name} ${experience && `${is}${experience}. It `}sees just what you see.`;
    return { cards, remark: `They are at least ${measure.min_gap} ${unit} apart. ${sees}` };
  },

  reveal(play, host) {
    const { cards, calls } = play.game.rounds[play.saved.current];
    const [call, opponent] = [calls[play.opponent], play.game.opponents[play.opponent]];
    const [, you, it] = play.saved.results[play.saved.current];
    const outcome = `${it ? "right" : "wrong"}${you === it ? " too" : ""}`;
    return {
      cards: cards.map((card, side) =>
        revealedCard(side, play, letter(side), [words(card, call.readings[side]), caption(card)]),
      ),
      verdict: you ? "Right!" : "Not this time.",
      remark: `${opponent.name} was ${call.sureness && `${call.sureness} sure, and `}${outcome}.`,
      buttons: why(it ? "How did it know?" : "What misled it?", play, host),
      legend: legend(call.readings, play.texts.measure, opponent.in_a_sentence),
    };
  },

  ending({ game, texts, opponent }, games) {
    const picked = "These pairs were picked by the model's answers, so they do not measure it.";
    return [
      paragraph(game.is_picked ? picked : game.opponents[opponent].strength, "aside"),
      html(
        "div",
        { class: "tally" },
        html("small", {}, "All your games against the models"),
        tiles(Object.entries(tally(games, texts))),
      ),
    ];
  },
};
