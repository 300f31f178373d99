// Which is newer? Two cards a round, against an opponent.

import { html } from "../../dom.js";
import { newerSide, wasRight } from "../judging.js";
import { tally } from "../record.js";
import { caption, legend, letter, words } from "./cards.js";
import { bestClue } from "./clue.js";
import { lessons } from "./lessons.js";
import { paragraph } from "./parts.js";
import { why } from "./why.js";

/** @import { Child } from "../../dom.js" */
/** @import { Moves, Play, Screens } from "../play.js" */
/** @import { Opponent } from "../view.js" */

const EVEN_ODDS = "50%";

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
  const isNewer = side === newerSide(round);
  const isPicked = side === saved.picks[saved.current];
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
    const apart = `They are at least ${measure.min_gap} ${unit} apart.`;
    if (opponent < 0) return { cards, remark: apart };
    const isTheModel = opponent === game.opponents.length - 1;
    return { cards, remark: `${apart} ${introduction(game.opponents[opponent], isTheModel)}` };
  },

  reveal(play, host) {
    const { game, saved, texts } = play;
    const round = game.rounds[saved.current];
    const model = game.opponents.at(-1);
    const isModelRight = wasRight(round, model?.key ?? "");
    const { line, marked } = bestClue(round, game, host);
    return {
      cards: round.cards.map((card, side) =>
        revealedCard(side, play, letter(side), [words(card, host, marked[side]), caption(card)]),
      ),
      verdict: saved.results[saved.current][1] ? "Right!" : "Not this time.",
      remark: model ? theirAnswers(play, model, isModelRight) : "",
      buttons: why(isModelRight ? "How did it know?" : "What misled it?", play, host),
      legend: legend(round.cards, texts.measure, model),
      clue: line,
    };
  },

  ending({ game, texts }, games) {
    if (!game.opponents.length) return [];
    const picked = "These pairs were picked by a model's answers, so they do not measure it.";
    if (game.is_picked) return [paragraph(picked, "aside")];
    const { won, drawn, lost } = tally(games, texts);
    const all = `In all your games, you have won ${won}, drawn ${drawn} and lost ${lost}.`;
    return won + drawn + lost > 1 ? [paragraph(all, "aside")] : [];
  },

  lessons,
};

/** @type {(opponent: Opponent, isTheModel: boolean) => string} */
function introduction({ name, experience }, isTheModel) {
  if (!experience) return `${name} sees just what you see.`;
  const subject = isTheModel ? name : `${name} is a model that`;
  return `${subject} ${experience}. It sees just what you see.`;
}

/**
 * Say how the opponent did. If that is not the model, the model comes last, as the reasons are its.
 * @param {Play} play
 * @param {Opponent} model
 * @param {boolean} isModelRight
 */
function theirAnswers({ game, saved, opponent }, model, isModelRight) {
  const [, you, it] = saved.results[saved.current];
  const rival = game.opponents[opponent];
  const outcome = it ? "right" : "wrong";
  if (rival === model) {
    const { sureness } = game.rounds[saved.current];
    const how = sureness === EVEN_ODDS ? "could only guess, and was" : `was ${sureness} sure, and`;
    return `${model.name} ${how} ${outcome}${you === it ? " too" : ""}.`;
  }
  if (isModelRight === Boolean(it))
    return `${rival.name} and ${model.in_a_sentence} were ${outcome}.`;
  return `${rival.name} was ${outcome}, but ${model.in_a_sentence} was ${it ? "wrong" : "right"}.`;
}
