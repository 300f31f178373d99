// The teacher's page: a game to hand out, and a box for the results that come back.

import { html } from "../dom.js";
import { inTheTab } from "../keeping.js";
import { ANSWERS, friendIn, tidy } from "./challenge.js";
import { handout } from "./handout.js";
import { DEALING, only } from "./links.js";
import { count } from "./numbers.js";
import { MOST_LETTERS, resultsIn } from "./pasted.js";
import { classResults } from "./screens/class-results.js";
import { button, paragraph } from "./screens/parts.js";

/** @import { Host, Link, Mode } from "./play.js" */

const SLOW_MS = 500;
const MOST_NAMED = 20;

/** @param {Host} host */
export function classroom(host) {
  const kept = inTheTab("whichnewer-class-paste");
  const box = html("textarea", {
    rows: 6,
    "aria-label": "The class's links",
    placeholder: "Paste here",
  });
  const results = html("div", { class: "results", "aria-live": "polite" });
  let turn = 0;

  async function read(chosen = 0) {
    const mine = ++turn;
    const { games, remarks } = understood(box.value);
    const showWaiting = () => mine === turn && results.prepend(html("p", {}, "Ranking…"));
    const timer = setTimeout(showWaiting, SLOW_MS);
    const shown = games.length ? await resultsOf(host, games[chosen], () => read(chosen)) : [];
    clearTimeout(timer);
    if (mine !== turn) return;
    const chips = games.map((links, place) =>
      button(`Game ${links[0].seed}: ${count(links.length, "result")}`, () => read(place), {
        class: "chip",
        "aria-pressed": String(place === chosen),
      }),
    );
    const legend = html("legend", {}, "The results are of several games");
    const choice = games.length > 1 && html("fieldset", {}, legend, chips);
    const notices = remarks.map((remark) => paragraph(remark, "notice"));
    results.replaceChildren(...html("div", {}, notices, choice, shown).childNodes);
  }

  box.addEventListener("input", () => {
    kept.set(box.value);
    read();
  });
  box.value = kept.get() ?? "";
  read();

  const steps = [
    handout(host),
    ["At its end, each taps “Send your result”, and sends it to you with their name."],
    ["Paste what they sent, with any text around it. The names stay in this browser.", box],
  ];
  return html(
    "section",
    { class: "play classroom" },
    html("header", {}, html("h1", {}, "Play with a class")),
    html(
      "ol",
      {},
      steps.map((step) => html("li", {}, step)),
    ),
    results,
  );
}

/**
 * Find the results in a text, and say what of it cannot be used.
 * @param {string} text
 */
function understood(text) {
  if (text.length > MOST_LETTERS) {
    const most = MOST_LETTERS.toLocaleString("en-US");
    return { games: [], remarks: [`That is more than ${most} letters. Paste less.`] };
  }
  const { games, cutOff, unanswered } = resultsIn(text);
  const remarks = [];
  if (cutOff.length) remarks.push(`Left out as cut off: ${whose(cutOff)}. Ask for all of it.`);
  if (unanswered) {
    const advice = "A player gets theirs from “Send your result”.";
    remarks.push(`Left out: ${count(unanswered, "link")} without answers. ${advice}`);
  }
  if (text.trim() && !games.length && !remarks.length) {
    remarks.push("There is no result of a game in this text.");
  }
  return { games, remarks };
}

/**
 * Count some results and name their senders, so that the teacher knows whom to ask.
 * @param {string[]} names There is one for each result, which is empty if it is not known.
 */
function whose(names) {
  const known = [...new Set(names.map(tidy).filter(Boolean))].slice(0, MOST_NAMED);
  return count(names.length, "result") + (known.length ? ` (${known.join(", ")})` : "");
}

/**
 * Deal the game that these results are of, and rank them.
 *
 * A link's path may say anything, so each run and mode is tried until the answers fit the cards.
 * @param {Host} host
 * @param {Link[]} links They are all of one game.
 * @param {() => void} retry
 */
async function resultsOf(host, links, retry) {
  const [first] = links;
  const all = [host.page.texts, ...host.page.others];
  const named = all.filter((texts) => texts.run === first.run);
  for (const { run, stops, measure } of named.length ? named : all) {
    for (const mode of modesOf(first.answers)) {
      const wanted = { run, mode, link: only(first, DEALING), keyword_rounds: [] };
      const game = await wholeGame(host, wanted, first.answers).catch(() => null);
      const players = game ? links.flatMap((link) => friendIn(link, game, stops) ?? []) : [];
      if (!game || !players.length) continue;
      const damaged = links.filter((link) => !friendIn(link, game, stops));
      const names = damaged.map((link) => link.name ?? "");
      const left = damaged.length > 0 && `Left out as damaged: ${whose(names)}.`;
      return [paragraph(left, "notice"), ...classResults(game, players, measure)];
    }
  }
  const why =
    "These results are of a game that cannot be dealt here just now. Paste them into the site or file that the class played, and check your network.";
  return [paragraph(why, "notice"), html("div", { class: "buttons" }, button("Try again", retry))];
}

/**
 * Deal a game with all of its rounds, unless the answers are for other cards.
 * @param {Host} host
 * @param {import("./play.js").Wanted} wanted
 * @param {string} answers
 */
async function wholeGame(host, wanted, answers) {
  const game = await host.deal(wanted);
  if (game.check !== ANSWERS.exec(answers)?.[2]) return null;
  await game.rest?.();
  return game;
}

/**
 * @param {string} answers
 * @returns {Mode[]} The modes whose answers look like these.
 */
function modesOf(answers) {
  return /^[AB]+\./.test(answers) ? ["pairs", "words", "lives"] : ["guess"];
}
