// The teacher's page: a link to send out, and a box for the links that come back.

import { html } from "../dom.js";
import { friendIn } from "./challenge.js";
import { DEALING, only } from "./links.js";
import { count } from "./numbers.js";
import { entriesIn, MOST_LETTERS } from "./pasted.js";
import { classResults } from "./screens/class-results.js";
import { button, copyButton, paragraph } from "./screens/parts.js";
import { forTheTab } from "./storage.js";

/** @import { Host } from "./play.js" */
/** @import { Entry } from "./pasted.js" */

/** @param {Host} host */
export function classroom(host) {
  const { texts, others } = host.page;
  const [keptLink, keptPaste] = [`class-link/${texts.run}`, "class-paste"].map(forTheTab);
  const address = html("input", { readonly: true, "aria-label": "The link for your class" });
  const box = html("textarea", {
    rows: 6,
    "aria-label": "The class's links",
    placeholder: "Paste here",
  });
  const results = html("div", { class: "results", "aria-live": "polite" });
  let turn = 0;

  async function makeLink() {
    try {
      const { link } = await host.deal({
        run: texts.run,
        mode: "pairs",
        link: {},
        keyword_rounds: [],
      });
      address.value = host.address("pairs", { ...link, opponent: texts.opponents[0].key }) ?? "";
      keptLink.write(address.value);
    } catch (error) {
      address.value = String(error);
    }
  }

  /** @param {Entry[]} entries Of one game. */
  async function resultsOf(entries) {
    const [{ run, mode, link }] = entries;
    const all = [texts, ...others];
    const named = all.filter((each) => each.run === run);
    for (const { run, stops, measure } of named.length ? named : all) {
      const wanted = { run, mode, link: only(link, DEALING), keyword_rounds: [] };
      const game = await host.deal(wanted).catch(() => null);
      const found = entries.flatMap((entry) => (game && friendIn(entry.link, game, stops)) ?? []);
      const players = found.map((each, n) => ({ ...each, name: each.name || `Player ${n + 1}` }));
      const damaged = entries.length - found.length;
      const left = paragraph(
        damaged > 0 && `Left out as damaged: ${count(damaged, "link")}.`,
        "notice",
      );
      if (game && players.length) return [left, ...classResults(game, players, measure)];
    }
    return [
      paragraph(
        "These links are of a game that cannot be dealt here. Paste them on the site that they lead to, with a network.",
        "notice",
      ),
    ];
  }

  async function read(chosen = 0) {
    const mine = ++turn;
    const isTooLong = box.value.length > MOST_LETTERS;
    const { games, unanswered } = entriesIn(isTooLong ? "" : box.value);
    const shown = games.length ? await resultsOf(games[chosen]) : [];
    if (mine !== turn) return;
    const chips = games.map((entries, place) =>
      button(
        `Game ${entries[0].link.seed}: ${count(entries.length, "player")}`,
        () => read(place),
        {
          class: "chip",
          "aria-pressed": String(place === chosen),
        },
      ),
    );
    const remark = isTooLong
      ? `That is more than ${MOST_LETTERS.toLocaleString("en-US")} letters. Paste less.`
      : unanswered
        ? `Left out: ${count(unanswered, "link")} without answers. A player gets theirs from “Challenge a friend”.`
        : !games.length && box.value.trim() && "There is no link to a game in this text.";
    const choice =
      games.length > 1 &&
      html("fieldset", {}, html("legend", {}, "The links are of several games"), chips);
    results.replaceChildren(
      ...html("div", {}, paragraph(remark, "notice"), choice, shown).childNodes,
    );
  }

  box.addEventListener("input", () => {
    keptPaste.write(box.value);
    read();
  });
  address.value = keptLink.read();
  box.value = keptPaste.read();
  (address.value ? Promise.resolve() : makeLink()).then(() => read());

  return html(
    "section",
    { class: "play classroom" },
    html("header", {}, html("h1", {}, "Play with a class")),
    html(
      "ol",
      {},
      html(
        "li",
        {},
        "Send everybody the same game.",
        html(
          "div",
          { class: "buttons" },
          address,
          copyButton(address, ""),
          button("Another", makeLink),
        ),
      ),
      html(
        "li",
        {},
        "At its end, each taps “Challenge a friend”, types their name, and sends you the result.",
      ),
      html(
        "li",
        {},
        "Paste what they sent, with any text around it. The names stay in this browser.",
        box,
      ),
    ),
    results,
  );
}
