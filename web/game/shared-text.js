// A result as a few lines that read well in a chat.

import { dayNumber } from "./days.js";
import { MOST_POINTS, marksOf, picksOf } from "./judging.js";
import { sum } from "./numbers.js";

/** @import { Play } from "./play.js" */

const SQUARES_IN_A_ROW = 10;
const CLOSE = 0.75;
const FAIR = 0.4;

/**
 * Give the title with the day's number, a square for each round, and the score.
 * @param {Play} play
 */
export function sharedLines({ game, saved, texts: { measure }, opponent }) {
  const number = dayNumber(game.link);
  const yours = marksOf(game, saved.picks, measure);
  const most = game.mode === "guess" ? MOST_POINTS : 1;
  const squares = yours.map((mark) => square(mark / most));
  const rows = [];
  while (squares.length) rows.push(squares.splice(0, SQUARES_IN_A_ROW).join(""));
  const total =
    game.mode === "lives" ? `${sum(yours)} right` : `${sum(yours)}/${most * saved.rounds}`;
  const lines = [number === null ? game.title : `${game.title} #${number}`, ...rows];
  const rival = game.opponents[opponent];
  if (!rival) return [...lines, `I got ${total}.`];
  const its = sum(marksOf(game, picksOf(game, opponent), measure));
  return [...lines, `I got ${total}, and ${rival.in_a_sentence} ${its}.`];
}

/** @param {number} share Of the round's points. */
function square(share) {
  if (share >= CLOSE) return "🟩";
  return share >= FAIR ? "🟨" : "⬛";
}
