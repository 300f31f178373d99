// The slides that sum a game up: the room against the model, and the best voters.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { mark } from "./ballot.js";
import { live } from "./live.js";
import { roomOf, showsNames, standing, sum } from "./results.js";

/** @import { Setting } from "./live.js" */
/** @import { Standing } from "./results.js" */
/** @import { State } from "./state.js" */

const MOST_WINNERS = 150;
const MOST_RUNNERS_UP = 12;

/** @param {Setting} setting */
export function score(setting) {
  const { talk, round } = setting;
  const final = live(setting, "p", "final", (state) => outcome(standing(state, round), talk.words));
  const rounds = live(setting, "div", "rounds", (state) =>
    roundsTable(standing(state, round), talk.words),
  );
  const best = live(setting, "div", "podium", podium);
  best.className = "fits";
  return [html("div", { class: "final-score" }, final, rounds, best)];
}

/** @type {(standing: Standing, words: Record<string, string>) => string} */
function outcome({ all, played, room, model }, words) {
  if (!played.length) return filledIn(words.model_alone, { right: model, rounds: all.length });
  if (room === model) return filledIn(words.draw, { room, model });
  return filledIn(room > model ? words.room_wins : words.model_wins, { room, model });
}

/** @type {(standing: Standing, words: Record<string, string>) => HTMLElement[]} */
function roundsTable({ all, played, judged }, words) {
  /** @type {(title: string, who: "majority" | "model") => HTMLElement} */
  function row(title, who) {
    const marks = all.map((round) =>
      judged.includes(round) ? mark(round[who], round.newer, words, played.length > 0) : "–",
    );
    const cells = marks.map((each) => html("td", {}, each));
    return html("tr", {}, html("th", {}, title), cells);
  }
  const model = row(words.model, "model");
  if (!played.length) return [html("table", {}, model), html("p", {}, words.no_votes)];
  return [html("table", {}, row(words.room, "majority"), model)];
}

/** @param {State} state */
function podium(state) {
  const { words } = state.talk;
  const rows = (roomOf(state)?.podium ?? []).map(({ place, score, count, names }) => {
    const most = place === 1 ? MOST_WINNERS : MOST_RUNNERS_UP;
    const named = showsNames(state) ? names.slice(0, most) : [];
    const rest = filledIn(named.length ? words.more : words.voters, {
      count: count - named.length,
    });
    const who = named.map((name) => html("bdi", {}, name));
    if (count > named.length) who.push(html("i", {}, rest));
    return html("tr", {}, html("th", {}, place), html("td", {}, who), html("th", {}, score));
  });
  const caption = html("caption", {}, words.most_right);
  return rows.length > 0 && html("table", { class: "leaders" }, caption, rows);
}

/** @param {Setting} setting */
export function tiles(setting) {
  const { words, language } = setting.talk;
  const locale = language.match(/^[a-z]{2,3}\b/i)?.[0];
  const row = live(setting, "div", "tiles", (state) => {
    const { played, shares, room, model } = standing(state, setting.round);
    if (!played.length) return html("p", {}, words.no_votes);
    const member = sum(shares).toLocaleString(locale, { maximumFractionDigits: 1 });
    return Object.entries({ majority: room, model_here: model, member }).map(([name, right]) =>
      html("p", { class: name }, html("b", {}, `${right} / ${played.length}`), words[name]),
    );
  });
  return [row];
}
