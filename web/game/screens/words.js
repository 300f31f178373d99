// Which word is newer? Two terms a round, with no opponent.

import { html } from "../../dom.js";
import { newerSide } from "../judging.js";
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
    const { comparative, label } = texts.measure;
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
      remark: `“${newer}” is ${comparative}, by the mean ${label} of its use.`,
    };
  },

  ending: () => [],
};
