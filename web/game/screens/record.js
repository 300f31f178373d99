// Your record: the games in this browser, and you as a model.

import { html } from "../../dom.js";
import { placeOf } from "../ladder.js";
import { amount, number, sum } from "../numbers.js";
import {
  bestRun,
  FEWEST_ANSWERS,
  fair,
  resultsOf,
  streak,
  tally,
  whatBlendingGains,
} from "../record.js";
import { answersOf, byGap, leader, sigma } from "../statistics.js";
import { gapChart } from "./gap-chart.js";
import { missTiles } from "./guess.js";
import { keeping } from "./keeping.js";
import { fold, pageLink, paragraph, tiles } from "./parts.js";
import { pastGames } from "./past-games.js";

/** @import { Host, Result, Saved } from "../play.js" */
/** @import { Interval } from "../statistics.js" */
/** @import { Measure, Opponent, Texts } from "../view.js" */

/**
 * Show the record. Every run that has games is in it, so that nobody finds theirs missing.
 * @param {Host} host
 * @param {Saved[]} games
 * @param {string} notice
 * @param {(notice: string) => void} redraw
 */
export function record(host, games, notice, redraw) {
  const { texts, others } = host.page;
  const runs = [texts, ...others.filter((other) => other.deck !== texts.deck)];
  const played = runs.filter(({ deck }) => games.some((game) => game.deck === deck));
  const sections = played.flatMap((run) => [
    runs.length > 1 && html("h2", {}, run.title),
    tiles(headlines(run, games)),
    ...againstEach(run, fair(games, run.deck, "pairs")).map(([opponent, results]) =>
      paragraph(duel(opponent, results)),
    ),
    run.opponents.length > 0 && fold("You, measured as a model", measured(run, games, host)),
    ...pastGames(run, games, host),
  ]);
  return html(
    "section",
    { class: "play record" },
    html("header", {}, html("h1", {}, "Your record")),
    paragraph(notice, "notice"),
    played.length ? sections : paragraph("You have no games here yet."),
    paragraph(
      "Your games are kept in this browser alone, and Safari may delete them after a week away. " +
        "A file keeps them safe, and carries them to another device.",
      "aside",
    ),
    html(
      "div",
      { class: "buttons" },
      pageLink(host, "Play", "pairs", { run: played[0]?.run, kind: "primary" }),
      keeping(games.length > 0, redraw),
    ),
  );
}

/** @type {(texts: Texts, games: Saved[]) => [string, number][]} */
function headlines(texts, games) {
  /** @type {[string, number][]} */
  const figures = [];
  if (texts.opponents.length) {
    const { won, drawn, lost } = tally(games, texts);
    figures.push(["quizzes won", won], ["drawn", drawn], ["lost", lost]);
  }
  figures.push(["daily streak", streak(games)]);
  const best = bestRun(games, texts.deck);
  if (best) figures.push(["best run", best]);
  return figures;
}

/** @type {(opponent: Opponent, results: Result[]) => string} */
function duel({ in_a_sentence }, results) {
  const you = sum(results.map(([, yours]) => yours));
  const it = sum(results.map(([, , its]) => its));
  return `Of ${results.length} pairs you got ${you} right, and ${in_a_sentence} ${it}.`;
}

/**
 * Show the figures that come with an interval or a test, which the record folds away.
 * @param {Texts} texts
 * @param {Saved[]} games
 * @param {Host} host
 */
function measured(texts, games, host) {
  const { deck, titles, measure } = texts;
  return [
    ...asAModel(texts, fair(games, deck, "pairs"), host),
    ...againstEach(texts, fair(games, deck, "guess")).flatMap(([opponent, results]) => [
      html("h3", {}, `${titles.guess}: mean miss in ${measure.unit}`),
      missTiles(results, measure, opponent.name),
      paragraph(whatBlendingGains(results, measure, opponent.in_a_sentence), "aside"),
    ]),
  ];
}

/**
 * List each opponent that the player has met, with the results against it.
 * @param {Texts} texts
 * @param {Saved[]} games
 * @returns {[Opponent, Result[]][]}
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
  const answers = answersOf(resultsOf(games));
  if (answers.length < FEWEST_ANSWERS) {
    const missing = FEWEST_ANSWERS - answers.length;
    return [
      paragraph(`Answer ${missing} more in the quiz, and we will measure you as we do a model.`),
    ];
  }
  const duels = againstEach(texts, games).map((each) => paragraph(whoIsBetter(...each)));
  const yours = sigma(answers);
  const noise = [
    `Think of yourself as guessing each ${measure.item}'s ${measure.label} with some noise, σ:`,
    `the less, the better. Yours ${inWords(yours, measure)}.`,
    ...opponents.map(({ name, sigma, beats_a_coin }) => {
      if (!sigma) return "";
      return beats_a_coin
        ? `${name}'s is ${amount(sigma, measure)}.`
        : `${name} is not clearly better than a coin.`;
    }),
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

/** @type {(opponent: Opponent, results: Result[]) => string} */
function whoIsBetter({ name, in_a_sentence }, results) {
  const onlyYou = results.filter(([, you, it]) => you > it).length;
  const onlyIt = results.filter(([, you, it]) => it > you).length;
  const lead = leader(onlyYou, onlyIt);
  if (lead > 0) return `You are ahead of ${in_a_sentence} by more than luck.`;
  if (lead < 0) return `${name} is ahead of you by more than luck.`;
  return `It takes more pairs to be sure who is better, you or ${in_a_sentence}.`;
}

/** @type {(sigma: Interval, measure: Measure) => string} */
function inWords({ value, low, high }, measure) {
  if (!Number.isFinite(high)) return "cannot be measured yet, as the answers could be a coin's";
  if (!low) return `is at most ${amount(high, measure)}, with 95% confidence`;
  return `is ${amount(value, measure)} (95% interval ${number(low, measure)} to ${number(high, measure)})`;
}
