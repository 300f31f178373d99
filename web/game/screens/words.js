// Which word is newer? Two terms a round, with no opponent.

import { html } from "../../dom.js";
import { gapOf, newerSide } from "../judging.js";
import { amount } from "../numbers.js";
import { cardToTap, revealedCard } from "./pairs.js";
import { ends, hill } from "./parts.js";

/** @param {import("../view.js").Card} card */
const term = (card) => html("span", { class: "term", dir: "auto" }, card.words[0]);

/** @type {import("../play.js").Screens} */
export const words = {
  ask({ game, saved }, moves) {
    const { cards } = game.rounds[saved.current];
    return {
      cards: cards.map((card, side) => cardToTap(side, moves, [term(card)])),
      remark: saved.current ? game.lead : "",
    };
  },

  reveal(play) {
    const { game, saved, texts } = play;
    const round = game.rounds[saved.current];
    const newer = round.cards[newerSide(round)].words[0];
    const { comparative, items } = texts.measure;
    const gap = amount(gapOf(round), texts.measure);
    return {
      cards: round.cards.map((card, side) => {
        const use = hill(card.use, `The use of “${card.words[0]}”`, "use");
        return revealedCard(side, play, html("small", {}, "Used around"), [
          term(card),
          use,
          ends(game.ends?.labels ?? []),
        ]);
      }),
      verdict: saved.results[saved.current][1] ? "Right!" : "Not this time.",
      remark: `On average, ${items} with “${newer}” are ${gap} ${comparative}.`,
    };
  },

  ending: () => [],

  lessons({ game, saved, texts }) {
    const { comparative, opposite } = texts.measure;
    const rows = game.rounds.flatMap((round, number) => {
      if (saved.results[number][1]) return [];
      const newer = newerSide(round);
      return [1 - newer, newer].map((side) => {
        const { when, use } = round.cards[side];
        const [word] = round.cards[side].words;
        const name = html("p", {}, html("b", { dir: "auto" }, word), ` ${when}`);
        return html("div", {}, name, hill(use, `The use of “${word}”`, "use"));
      });
    });
    if (!rows.length) return null;
    const headings = [opposite, comparative].map((word) => html("small", {}, word));
    return html(
      "div",
      { class: "lessons" },
      html("h3", {}, "The words that you missed"),
      html("div", { class: "missed-words" }, headings, rows),
    );
  },
};
