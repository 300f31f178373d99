// How did it know? Each guess as a sum, and the guesses of a blend's parts beside the truth.

import { html } from "../../dom.js";
import { point } from "../numbers.js";
import { letter, SIDES } from "./cards.js";
import { ends, pageLink, paragraph, place, sheet } from "./parts.js";

/** @import { Host, Play } from "../play.js" */
/** @import { Account, Measure } from "../view.js" */

/**
 * @param {string} question
 * @param {Play} play
 * @param {Host} host
 */
export function why(question, play, host) {
  const { cards, calls } = play.game.rounds[play.saved.current];
  const [call, opponent] = [calls[play.opponent], play.game.opponents[play.opponent]];
  const { measure } = play.texts;
  const accounts = call.readings.flatMap((reading) => reading.account ?? []);
  const largest = Math.max(...accounts.flatMap((a) => a.parts.map((p) => Math.abs(p.amount))));
  const sums = accounts.map((each, side) => sum(each, cards[1] ? side : null, largest, measure));
  const rows = [
    { label: "Truth", colour: "#6f6d79", guesses: cards.map((card) => card.truth) },
    { label: opponent.name, colour: opponent.colour, guesses: call.readings.map((r) => r.guess) },
    ...call.members,
  ];
  const mix = "The model averages the parts below it, each by its share of the vote.";
  return sheet("why", question, [
    paragraph(call.reason),
    html("div", { class: "sums" }, sums),
    timeline(rows, play),
    paragraph(call.members.length > 0 && mix, "aside"),
    paragraph(opponent.strength, "aside"),
    pageLink(host, "How words become a guess →", "story", {
      link: { chapter: "words" },
      kind: "onward",
    }),
  ]);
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
 * @param {import("../view.js").Member[]} rows
 * @param {Play} play
 */
function timeline(rows, { texts: { stops, measure } }) {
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
