// Guess the year: one card and a slider, and at the end the player blended with the opponent.

import { html } from "../../dom.js";
import { miss } from "../judging.js";
import { placeOf } from "../ladder.js";
import { amount, asShown, distance, number, percent, point } from "../numbers.js";
import { fair, meanMiss, resultsOf, whatBlendingGains } from "../record.js";
import { caption, legend, words } from "./cards.js";
import { button, ends, hill, paragraph, place, slider, tiles } from "./parts.js";
import { why } from "./why.js";

/** @import { Play, Result, Screens } from "../play.js" */
/** @import { Measure, Texts } from "../view.js" */

const SHARES = Array.from({ length: 21 }, (_, n) => n / 20);

/** @param {Texts} texts */
const limitsOf = ({ stops }) => [stops[0], stops[stops.length - 1]];

/** @param {Texts} texts */
const axis = (texts) => ends(limitsOf(texts).map((limit) => point(limit, texts.measure)));

/** @type {Screens} */
export const guess = {
  ask({ game, saved, texts }, moves) {
    const stops = texts.stops.map((stop) => point(stop, texts.measure));
    const { input, output } = slider("Your guess", stops);
    const answer = () => moves.answer(texts.stops[input.valueAsNumber]);
    return {
      cards: [
        html("div", { class: "card" }, words(game.rounds[saved.current].cards[0])),
        html("div", { class: "dial" }, output, input, axis(texts)),
      ],
      buttons: [button("Guess", answer, { class: "primary", "aria-keyshortcuts": "Enter" })],
    };
  },

  reveal(play, host) {
    const { game, saved, texts } = play;
    const { cards, calls } = game.rounds[saved.current];
    const [[card], call, opponent] = [cards, calls[play.opponent], game.opponents[play.opponent]];
    const [yours, its] = [1, 0].map((share) =>
      miss(saved.results[saved.current], share, texts.measure),
    );
    const [you, it] = [yours, its].map((each) => distance(each, texts.measure));
    const head = html("span", { class: "head" }, html("time", {}, card.when));
    const closer = yours < its ? "You were closer!" : yours > its ? "Not this time." : "A tie.";
    const tie = yours ? `You both missed by ${you}` : "You both hit it";
    return {
      cards: [
        html("div", { class: "card newer" }, head, words(card, call.readings[0]), caption(card)),
        html(
          "div",
          { class: "dial" },
          pins(play),
          axis(texts),
          paragraph(call.spread?.note, "aside"),
        ),
      ],
      verdict: yours ? closer : "Spot on!",
      remark:
        yours === its
          ? `${tie}, so you both score.`
          : yours
            ? `You missed by ${you}, ${opponent.in_a_sentence} by ${it}.`
            : `${opponent.name} missed by ${it}.`,
      buttons: why("How did it guess?", play, host),
      legend: legend(call.readings, texts.measure, opponent.in_a_sentence),
    };
  },

  ending({ game, saved, texts, opponent }, games) {
    const { measure } = texts;
    const { name, in_a_sentence, key } = game.opponents[opponent];
    const curve = SHARES.map((share) => meanMiss(saved.results, share, measure));
    const [least, most] = [Math.min(...curve), Math.max(...curve)];
    const { input, output } = slider(
      "Your share of the blend",
      curve.map((off, n) => `${percent(SHARES[n])} you: ${amount(off, measure)} off`),
    );
    const heights = curve.map((off) => 0.15 + (0.8 * (off - least)) / (most - least || 1));
    const earlier = fair(games, texts.deck, "guess").filter(
      (each) => texts.opponents[placeOf(texts.opponents, each.link)].key === key,
    );
    const lesson = [
      inHindsight(curve, measure, in_a_sentence),
      "Averaging two guesses pays when one is too high and the other too low, as in",
      `${saved.results.filter((result) => isOnBothSides(result, measure)).length} of your`,
      `${saved.rounds} rounds.`,
      whatBlendingGains(resultsOf(earlier), measure, in_a_sentence),
    ];
    return [
      paragraph(`What if you teamed up? The mean miss, in ${measure.unit}:`, "aside"),
      missTiles(saved.results, measure, name),
      html(
        "div",
        { class: "dial mixer" },
        hill(heights, "The mean miss, by your share of the blend", "mix"),
        ends([`${name} alone`, "You alone"]),
        input,
        output,
      ),
      paragraph(lesson.join(" "), "aside"),
    ];
  },
};

/**
 * @param {Result[]} results
 * @param {Measure} measure
 * @param {string} opponent
 */
export function missTiles(results, measure, opponent) {
  const names = [opponent, "Half and half", "You"];
  return tiles(names.map((name, n) => [name, number(meanMiss(results, n / 2, measure), measure)]));
}

/**
 * A mix is named only if it beats both ends in the digits shown.
 * @param {number[]} curve
 * @param {Measure} measure
 * @param {string} opponent
 */
export function inHindsight(curve, measure, opponent) {
  const shown = curve.map((off) => Number(off.toFixed(measure.digits)));
  const least = Math.min(...shown);
  if (shown.at(-1) === least) return "In hindsight, no blend came closer than you alone.";
  if (shown[0] === least) return `In hindsight, no blend came closer than ${opponent} alone.`;
  const share = percent(SHARES[curve.indexOf(Math.min(...curve))]);
  return `In hindsight, the best blend was ${share} you, and it beat you both.`;
}

/** @type {(result: Result, measure: Measure) => boolean} */
function isOnBothSides(result, measure) {
  const [truth, you, it] = result.map((value) => asShown(value, measure));
  return (you - truth) * (it - truth) < 0;
}

/**
 * The truth and both guesses, over the model's spread.
 * @param {Play} play
 */
function pins({ game, saved, texts, opponent }) {
  const { spread } = game.rounds[saved.current].calls[opponent];
  const { name, colour } = game.opponents[opponent];
  const names = ["Truth", "You", name];
  const marks = saved.results[saved.current].map((value, n) => {
    const style = `--at:${place(value, limitsOf(texts))};--row:${n}`;
    const words = html("b", {}, `${names[n]} ${point(value, texts.measure)}`);
    return html("span", { class: `pin ${["truth", "you", "model"][n]}`, style }, words);
  });
  const curve = spread && hill(spread.heights, spread.note, "spread");
  return html("div", { class: "pins", style: `--hue:${colour}` }, curve, marks);
}
