// Three lives: the quiz's pairs, ever closer, until the third miss.

import { gapOf } from "../judging.js";
import { amount } from "../numbers.js";
import { bestRun } from "../record.js";
import { lessons } from "./lessons.js";
import { pairs } from "./pairs.js";
import { tiles } from "./parts.js";

/** @type {import("../play.js").Screens} */
export const lives = {
  ask(play, moves) {
    const gap = gapOf(play.game.rounds[play.saved.current]);
    return {
      ...pairs.ask(play, moves),
      remark: `These are ${amount(gap, play.texts.measure)} apart.`,
    };
  },

  reveal: pairs.reveal,

  ending({ game, saved, texts: { deck, measure } }, games) {
    const gap = gapOf(game.rounds[saved.rounds - 1]);
    return [
      tiles([
        ["between your last pair", amount(gap, measure)],
        ["your best run", bestRun([...games, saved], deck)],
      ]),
    ];
  },

  lessons,
};
