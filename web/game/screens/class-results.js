// What a class did in one game: the table, the class as one player, and the pairs that fooled it.

import { html } from "../../dom.js";
import { save } from "../../saving.js";
import { gapOf, wasRight } from "../judging.js";
import { count, mean, sum } from "../numbers.js";
import { asCsv, onePerName, standing, standings, together } from "../standings.js";
import { datedPair } from "./cards.js";
import { gapChart } from "./gap-chart.js";
import { button, paragraph, pips } from "./parts.js";

/** @import { Friend } from "../play.js" */
/** @import { Standing } from "../standings.js" */
/** @import { Game, Measure } from "../view.js" */

const MOST_FOOLING = 3;
const ON_REPLAYS =
  "Where one name sent several results, the lowest is ranked, since whoever plays again has seen the answers. If two players share a name, have one add an initial and send theirs again.";

/**
 * @param {Game} game
 * @param {Friend[]} results
 * @param {Measure} measure
 */
export function classResults(game, results, measure) {
  const players = onePerName(game, results, measure);
  const rows = standings(game, players, measure);
  const people = rows.filter((row) => row.rank);
  const rights = game.rounds.map((_, n) => sum(people.map((row) => row.rounds[n])));
  const download = () => {
    const file = new Blob(["\ufeff", asCsv(game, rows)], { type: "text/csv" });
    save(file, "class.csv");
  };
  const ranking = [
    html("h2", {}, count(players.length, "player")),
    table(game, rows),
    paragraph(players.length < results.length && ON_REPLAYS, "aside"),
    html("div", { class: "buttons" }, button("Download as CSV", download)),
  ];
  if (game.mode === "lives") return ranking; // each player went out at another pair
  return [
    ...ranking,
    html("h2", {}, "The class as one player"),
    paragraph(asOne(game, players, rows, measure)),
    ...(game.mode === "pairs" ? onTheCurve(game, rights, players.length, measure) : []),
    ...(game.mode === "guess" ? [] : fooling(game, rights, players.length, measure)),
  ];
}

/** @type {(game: Game, rows: Standing[]) => HTMLElement} */
function table(game, rows) {
  const hasPips = game.mode === "pairs" || game.mode === "words";
  const heads = [
    "Rank",
    "Name",
    hasPips ? "Rounds" : "",
    game.mode === "guess" ? "Points" : "Right",
  ];
  const lines = rows.map(({ rank, name, rounds, score, others = [] }) =>
    html(
      "tr",
      { class: rank ? "person" : "machine" },
      html("td", {}, rank),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, name),
        others.length > 0 &&
          html("small", { class: "replay" }, `played again; also got ${others.join(", ")}`),
      ),
      html("td", {}, hasPips && pips(rounds.map(Boolean), rounds.length)),
      html("td", {}, score),
    ),
  );
  const head = html(
    "tr",
    {},
    heads.map((words) => html("th", { scope: "col" }, words)),
  );
  return html("table", { class: "standings" }, head, lines);
}

/** @type {(game: Game, players: Friend[], rows: Standing[], measure: Measure) => string} */
function asOne(game, players, rows, measure) {
  const picks = together(game, players);
  const { score } = standing(game, { name: "", picks }, measure);
  const average = mean(rows.filter((row) => row.rank).map((row) => row.score));
  const model = game.opponents.at(-1);
  const its = rows.find((row) => !row.rank && row.name === model?.name)?.score ?? 0;
  const rival = model ? `, and ${model.in_a_sentence} ${its}` : "";
  if (game.mode === "guess") {
    const others = `The average player earned ${Math.round(average)}${rival}.`;
    return `The mean of the class's guesses earned ${count(score, "point")}. ${others}`;
  }
  const ties = picks.filter((pick) => pick < 0).length;
  const rest = ties
    ? `, and ${picks.length - score - ties} wrong, with ${count(ties, "tied vote")}`
    : ` out of ${picks.length}`;
  const others = `The average player got ${average.toFixed(1)}${rival}.`;
  return `The majority got ${score} right${rest}. ${others}`;
}

/** @type {(game: Game, rights: number[], size: number, measure: Measure) => import("../../dom.js").Child[]} */
function onTheCurve(game, rights, size, measure) {
  const points = game.rounds.map((round, n) => {
    const accuracy = rights[n] / size;
    return { gap: gapOf(round), accuracy, low: accuracy, high: accuracy };
  });
  const model = game.opponents.at(-1);
  const series = [
    ...(model?.sigma ? [{ ...model, points: [] }] : []),
    { name: "The class", colour: "var(--accent)", sigma: null, points },
  ];
  const curve = model?.sigma
    ? ` The curve is how often ${model.in_a_sentence} is right at each gap.`
    : "";
  return [
    gapChart(series, measure, "The share of the class that was right, by the pair's gap"),
    paragraph(
      `Each dot is a pair. Above the dashed line, the majority was right.${curve}`,
      "aside",
    ),
  ];
}

/** @type {(game: Game, rights: number[], size: number, measure: Measure) => HTMLElement[]} */
function fooling(game, rights, size, measure) {
  const worst = [...rights.keys()]
    .filter((n) => rights[n] < size)
    .sort((a, b) => rights[a] - rights[b]);
  const model = game.opponents.at(-1);
  const shown = worst.slice(0, MOST_FOOLING).flatMap((n) => {
    const round = game.rounds[n];
    const cards = datedPair(round, measure);
    const its = model
      ? ` ${model.name} was ${wasRight(round, model.key) ? "right" : "wrong"}.`
      : "";
    return [
      html("h3", {}, `Round ${n + 1} fooled ${size - rights[n]} of ${size}.${its}`),
      html("div", { class: "table" }, cards),
    ];
  });
  return shown.length ? [html("h2", {}, "The pairs that fooled most"), ...shown] : [];
}
