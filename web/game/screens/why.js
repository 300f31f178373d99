// How did it know? First the clues that a player can use again, and below them the model's whole sum.

import { html } from "../../dom.js";
import { misleadingClues, tellingClues } from "../clues.js";
import { pickOf } from "../judging.js";
import { point } from "../numbers.js";
import { letter, SIDES } from "./cards.js";
import { clueLine } from "./clue.js";
import { lookalikes } from "./lookalikes.js";
import { ends, fold, pageLink, paragraph, place, sheet } from "./parts.js";

/** @import { Host, Play } from "../play.js" */
/** @import { Account, Measure, Opponent, Round } from "../view.js" */

const MOST_CLUES = 3;

/**
 * Explain the model's answer, whoever the opponent is. A run without a model has no such sheet.
 * @param {string} question
 * @param {Play} play
 * @param {Host} host
 */
export function why(question, play, host) {
  const { game, saved, texts } = play;
  const round = game.rounds[saved.current];
  const model = game.opponents.at(-1);
  if (!model) return [];
  /** @param {import("../clues.js").Found[]} clues */
  const lines = (clues) => clues.slice(0, MOST_CLUES).map((each) => clueLine(each, game, host));
  const telling = lines(tellingClues(round, game.ends));
  const misleading = lines(misleadingClues(round, game.ends));
  const opponent = game.opponents[play.opponent];
  return sheet("why", question, [
    paragraph(reason(round, model, texts.measure)),
    telling.length > 0 && html("h3", {}, "Clues to the answer"),
    ...telling,
    paragraph(game.ends !== null && !telling.length && "No single phrase gives it away.", "aside"),
    ...lookalikes(round, texts.measure),
    misleading.length > 0 && html("h3", {}, "Clues that mislead here"),
    ...misleading,
    fold("The whole sum", [
      sums(round, texts.measure),
      timeline(play, [...new Set([opponent, model])]),
      paragraph(
        game.members.length > 0 &&
          `${model.name} averages the parts below it, each by its share of the vote.`,
        "aside",
      ),
      paragraph(opponent.strength, "aside"),
    ]),
    pageLink(host, "How words become a guess →", "story", {
      link: { chapter: "words" },
      kind: "onward",
    }),
  ]);
}

/** @type {(round: Round, model: Opponent, measure: Measure) => string} */
function reason(round, model, measure) {
  const [first, second] = round.cards.map(
    (card) => card.reading?.account?.guess ?? point(card.guesses[model.key], measure),
  );
  if (!second) return `${model.name} guessed ${first}.`;
  const pick = pickOf(round, model.key);
  const guesses =
    first === second ? `about ${first} for both` : `${first} for A and ${second} for B`;
  const narrowly = first === second ? ", by a hair" : "";
  const outcome =
    pick < 0 ? "could not choose" : `took ${SIDES[pick]} for ${measure.comparative}${narrowly}`;
  return `${model.name} guessed ${guesses}. So it ${outcome}.`;
}

/** @type {(round: Round, measure: Measure) => HTMLElement} */
function sums({ cards }, measure) {
  const accounts = cards.map((card) => card.reading?.account);
  const amounts = accounts.flatMap((each) => each?.parts ?? []).map((part) => part.amount);
  const largest = Math.max(...amounts.map(Math.abs));
  const tables = accounts.map(
    (each, side) => each && sum(each, cards.length > 1 ? side : null, largest, measure),
  );
  return html("div", { class: "sums" }, tables);
}

/**
 * @param {Account} account
 * @param {number | null} side
 * @param {number} largest
 * @param {Measure} measure
 */
function sum(account, side, largest, measure) {
  /** @type {(name: string, said: string, amount?: number) => HTMLElement} */
  const row = (name, said, amount = 0) => {
    const width = `width:${(50 * Math.abs(amount)) / (largest || 1)}%`;
    const bar = html("i", { class: amount > 0 ? "up" : "down", style: width });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", {}, bar),
      html("td", {}, said),
    );
  };
  return html(
    "table",
    { class: "sum" },
    html("caption", {}, side !== null && letter(side), `What moved its guess, in ${measure.unit}`),
    row("From the average", account.start),
    account.parts.map((part) => row(part.label, part.said, part.amount)),
    row("Its guess", account.guess),
  );
}

/**
 * Draw the truth, these opponents' guesses, and those of the model's parts, each on a line.
 * @param {Play} play
 * @param {Opponent[]} opponents
 */
function timeline({ game, saved, texts: { stops, measure } }, opponents) {
  const { cards } = game.rounds[saved.current];
  const rows = [
    { label: "Truth", colour: "#6f6d79", guesses: cards.map((card) => card.truth) },
    ...opponents.map(({ name, colour, key }) => ({
      label: name,
      colour,
      guesses: cards.map((card) => card.guesses[key]),
    })),
    ...game.members
      .map((member, number) => ({
        ...member,
        guesses: cards.flatMap((card) => card.reading?.members[number] ?? []),
      }))
      .filter((member) => member.guesses.length === cards.length),
  ];
  const everything = [stops[0], stops[stops.length - 1], ...rows.flatMap((row) => row.guesses)];
  const limits = [Math.min(...everything), Math.max(...everything)];
  const lines = rows.flatMap(({ label, colour, guesses }) => {
    const marks = guesses.map((guess, side) => {
      const style = `left:${place(guess, limits)};background:${colour}`;
      return html("b", { class: `side side-${side}`, style }, guesses.length > 1 && SIDES[side]);
    });
    const said = guesses.map((guess) => point(guess, measure)).join(" · ");
    return [
      html("span", {}, label, html("small", {}, said)),
      html("div", { class: "track" }, marks),
    ];
  });
  const axis = ends(limits.map((limit) => point(limit, measure)));
  return html("div", { class: "timeline" }, lines, html("span"), axis);
}
