// Guess the year: one card and a slider, and at the end the player blended with the opponent.

import { html } from "../../dom.js";
import { miss, outcome, points, SHARE } from "../judging.js";
import { amount, asShown, count, distance, number, percent, point } from "../numbers.js";
import { meanMiss } from "../record.js";
import { caption, legend, words } from "./cards.js";
import { bestClue } from "./clue.js";
import { lessons } from "./lessons.js";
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
    const round = game.rounds[saved.current];
    const rival = game.opponents[play.opponent];
    const [card] = round.cards;
    const { line, marked } = bestClue(round, game, host);
    const [yours, its] = [SHARE.you, SHARE.it].map((share) =>
      miss(saved.results[saved.current], share, texts.measure),
    );
    const [you, it] = [yours, its].map((each) => distance(each, texts.measure));
    const head = html("span", { class: "head" }, html("time", {}, card.when));
    const earned = count(points(yours, texts.measure), "point");
    const rivals = its ? `missed by ${it}` : "hit it";
    const remarks = [
      yours > 0 && `You missed by ${you}.`,
      rival && `${rival.name} ${rivals} and got ${points(its, texts.measure)}.`,
    ];
    return {
      cards: [
        html("div", { class: "card newer" }, head, words(card, host, marked[0]), caption(card)),
        html(
          "div",
          { class: "dial" },
          pins(play),
          axis(texts),
          paragraph(round.spread?.note, "aside"),
        ),
      ],
      verdict: yours ? `${earned}.` : `Spot on! ${earned}.`,
      remark: remarks.filter(Boolean).join(" "),
      buttons: why("How did it guess?", play, host),
      legend: legend(round.cards, texts.measure, game.opponents.at(-1)),
      clue: line,
    };
  },

  ending({ game, saved, texts, opponent }) {
    if (opponent < 0) return [];
    const { measure } = texts;
    const { name, in_a_sentence } = game.opponents[opponent];
    const curve = SHARES.map((share) => meanMiss(saved.results, share, measure));
    const least = Math.min(...curve);
    const most = Math.max(...curve);
    const { input, output } = slider(
      "Your share of the blend",
      curve.map((off, n) => `${percent(SHARES[n])} you: ${amount(off, measure)} off`),
    );
    const heights = curve.map((off) => 15 + (80 * (off - least)) / (most - least || 1));
    const yours = meanMiss(saved.results, SHARE.you, measure);
    const its = meanMiss(saved.results, SHARE.it, measure);
    const result = outcome(saved, measure);
    const isWonByNearHits = (result === "won" && yours > its) || (result === "lost" && its > yours);
    const onBothSides = saved.results.filter((each) => isOnBothSides(each, measure)).length;
    const lesson = [
      inHindsight(curve, measure, in_a_sentence),
      "Averaging two guesses pays when one is too high and the other too low.",
      `That happened in ${onBothSides || "none"} of your ${saved.rounds} rounds.`,
    ];
    return [
      paragraph(`What if you teamed up? The average miss, in ${measure.unit}:`, "aside"),
      missTiles(saved.results, measure, name),
      paragraph(
        isWonByNearHits &&
          "The winner missed by more on average, but near hits earn the most points.",
        "aside",
      ),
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

  lessons,
};

/**
 * @param {Result[]} results
 * @param {Measure} measure
 * @param {string} opponent
 */
export function missTiles(results, measure, opponent) {
  const off = (/** @type {number} */ share) => number(meanMiss(results, share, measure), measure);
  return tiles([
    [opponent, off(SHARE.it)],
    ["Half and half", off(SHARE.half)],
    ["You", off(SHARE.you)],
  ]);
}

/**
 * Name the best blend. A mix is named only if it beats both ends in the digits shown.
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
 * A year's pin stands in its middle, so that a hit covers the truth.
 * @type {(value: number, measure: Measure) => number}
 */
const middleOf = (value, measure) => (measure.in_whole_years ? Math.floor(value) + 0.5 : value);

/**
 * Draw the truth and the guesses, over the model's spread.
 * @param {Play} play
 */
function pins({ game, saved, texts, opponent }) {
  const { spread } = game.rounds[saved.current];
  const rival = game.opponents[opponent];
  const [truth, you, it] = saved.results[saved.current];
  const pinned = [
    { kind: "truth", name: "Truth", value: truth },
    { kind: "you", name: "You", value: you },
  ];
  if (rival) pinned.push({ kind: "model", name: rival.name, value: it });
  const marks = pinned.map(({ kind, name, value }, row) => {
    const style = `--at:${place(middleOf(value, texts.measure), limitsOf(texts))};--row:${row}`;
    const words = html("b", {}, `${name} ${point(value, texts.measure)}`);
    return html("span", { class: `pin ${kind}`, style }, words);
  });
  const curve = spread && hill(spread.heights, spread.note, "spread");
  const style = rival && `--hue:${rival.colour};--spread:${game.opponents.at(-1)?.colour}`;
  return html("div", { class: "pins", style }, curve, marks);
}
