// Your record: the games in this browser, and you as a model.

import { html } from "../../dom.js";
import { lead, score } from "../judging.js";
import { placeOf } from "../ladder.js";
import { amount, number, sum } from "../numbers.js";
import {
  FEWEST_ANSWERS,
  fair,
  isDaily,
  resultsOf,
  streak,
  tally,
  whatBlendingGains,
} from "../record.js";
import { isFinished } from "../saved.js";
import { answersOf, byGap, leader, sigma } from "../statistics.js";
import { gapChart } from "./gap-chart.js";
import { missTiles } from "./guess.js";
import { button, pageLink, paragraph, sheet, tiles } from "./parts.js";

/** @import { Host, Saved } from "../play.js" */
/** @import { Interval } from "../statistics.js" */
/** @import { Measure, Opponent, Texts } from "../view.js" */

const GAMES_LISTED = 12;

/**
 * Every run that has games is shown, so that nobody finds theirs missing.
 * @param {Host} host
 * @param {Saved[]} games
 * @param {() => void} forget
 */
export function record(host, games, forget) {
  const { texts, others } = host.page;
  const runs = [texts, ...others.filter((other) => other.deck !== texts.deck)];
  const played = runs.filter(({ deck }) => games.some((game) => game.deck === deck));
  const sure = [
    paragraph("Every saved game, your record and your streak go for good."),
    button("Clear them", forget, { class: "primary forget" }),
  ];
  const sections = played.flatMap((run) => [
    runs.length > 1 && html("h2", {}, run.title),
    tiles([...Object.entries(tally(games, run)), ["daily streak", streak(games)]]),
    ...asAModel(run, fair(games, run.deck, "pairs"), host),
    ...againstEach(run, fair(games, run.deck, "guess")).flatMap(([opponent, results]) => [
      html("h3", {}, `${run.titles.guess}: mean miss in ${run.measure.unit}`),
      missTiles(results, run.measure, opponent.name),
      paragraph(whatBlendingGains(results, run.measure, opponent.in_a_sentence), "aside"),
    ]),
    lastGames(run, games, host),
  ]);
  const invitation = "No games yet. Play one, and we will measure you as we do a model.";
  return html(
    "section",
    { class: "play record" },
    html("header", {}, html("h1", {}, "Your record")),
    played.length ? sections : paragraph(invitation),
    paragraph("Your games are kept in this browser alone.", "aside"),
    html(
      "div",
      { class: "buttons" },
      pageLink(host, "Play", "pairs", { run: played[0]?.run, kind: "primary" }),
      games.length > 0 && sheet("forget", "Clear my games", sure),
    ),
  );
}

/**
 * @param {Texts} texts
 * @param {Saved[]} games
 * @returns {[Opponent, import("../play.js").Result[]][]} For each opponent that was met.
 */
function againstEach({ opponents }, games) {
  return opponents.flatMap((opponent, place) => {
    const results = resultsOf(games.filter((game) => placeOf(opponents, game.link) === place));
    return results.length ? [[opponent, results]] : [];
  });
}

/**
 * @param {Texts} texts
 * @param {Saved[]} games
 * @param {Host} host
 */
function asAModel(texts, games, host) {
  const { measure, opponents, run } = texts;
  const [heading, answers] = [html("h3", {}, "You, as a model"), answersOf(resultsOf(games), 1)];
  if (answers.length < FEWEST_ANSWERS) {
    const missing = FEWEST_ANSWERS - answers.length;
    return [
      heading,
      paragraph(`Answer ${missing} more in the quiz, and we will measure you as we do a model.`),
    ];
  }
  const duels = againstEach(texts, games).map(([{ name, in_a_sentence }, results]) => {
    const [you, it] = [1, 2].map((who) => sum(results.map((result) => result[who])));
    const both = sum(results.map((result) => result[1] * result[2]));
    const verdict = [
      `${name} is ahead by more than luck.`,
      "So far, luck could explain any difference.",
      "You are ahead by more than luck.",
    ][1 + leader(you - both, it - both)];
    return paragraph(
      `Of ${results.length} pairs you got ${you} right, and ${in_a_sentence} ${it}. ${verdict}`,
    );
  });
  const yours = sigma(answers);
  const noise = [
    `Think of yourself as guessing each ${measure.item}'s ${measure.label} with some noise, σ:`,
    `the less, the better. Yours ${inWords(yours, measure)}.`,
    ...opponents.map((each) => each.sigma && `${each.name}'s is ${amount(each.sigma, measure)}.`),
  ];
  const isMeasured = Number.isFinite(yours.high);
  const you = {
    name: "You",
    colour: "var(--accent)",
    points: byGap(answers),
    sigma: isMeasured ? yours.value : null,
    band: isMeasured ? [yours.low, yours.high] : undefined,
  };
  const models = opponents.map((each, place) => ({
    ...each,
    points: place === opponents.length - 1 ? each.by_gap : [],
  }));
  const method =
    `The models are measured on all pairs of the deck's ${measure.items}. Bars and any band are ` +
    "95% intervals. Pairs that were picked by the model's answers do not count.";
  return [
    heading,
    ...duels,
    paragraph(noise.filter(Boolean).join(" ")),
    gapChart(
      [...models.filter((each) => each.sigma), you],
      measure,
      "Your accuracy by gap, beside the models'",
    ),
    paragraph(method, "aside"),
    pageLink(host, "Where this curve comes from →", "story", {
      link: { chapter: "order" },
      run,
      kind: "onward",
    }),
  ];
}

/** @type {(sigma: Interval, measure: Measure) => string} */
function inWords({ value, low, high }, measure) {
  if (!Number.isFinite(high)) return "cannot be measured yet, as the answers could be a coin's";
  if (!low) return `is at most ${amount(high, measure)}, with 95% confidence`;
  return `is ${amount(value, measure)} (95% interval ${number(low, measure)} to ${number(high, measure)})`;
}

/**
 * A game that can no longer be dealt is listed without a link.
 * @param {Texts} texts
 * @param {Saved[]} games
 * @param {Host} host
 */
function lastGames({ deck, run, titles, choices, measure }, games, host) {
  const decks = choices.find((choice) => choice.name === "deck")?.labels ?? {};
  const chips = games
    .filter((game) => game.deck === deck)
    .slice(-GAMES_LISTED)
    .reverse()
    .map((game) => {
      const name = { pairs: "Quiz", guess: titles.guess, words: "Words" }[game.mode];
      const day = new Date(game.day).toLocaleDateString("en-US", {
        month: "short",
        day: "numeric",
        timeZone: "UTC",
      });
      const label = `${name}${isDaily(game) ? " (daily)" : ""}, ${day}: ${standingOf(game, measure)}`;
      const canBeDealt = !game.link.earlier && Object.hasOwn(decks, game.link.deck ?? "all");
      const link =
        canBeDealt && pageLink(host, label, game.mode, { link: game.link, run, kind: "chip" });
      return link || html("span", { class: "link chip" }, label);
    });
  return html("fieldset", {}, html("legend", {}, "Your last games"), chips);
}

/** @type {(game: Saved, measure: Measure) => string} */
function standingOf(game, measure) {
  if (!isFinished(game)) return `round ${game.current + 1} of ${game.rounds}`;
  const [you, it] = score(game, measure);
  if (game.mode === "words") return `${you} of ${game.rounds}`;
  return `${["lost", "drawn", "won"][1 + lead(game, measure)]} ${you}–${it}`;
}
