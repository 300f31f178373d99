// A short game against the student's blend, on texts that it has not read.

import { html } from "../dom.js";
import { point } from "../game/numbers.js";
import { chip, row } from "../worksheet.js";
import { dealt } from "./dealing.js";

/** @import { Lab, Specimen } from "./view.js" */

/**
 * @param {Specimen[]} texts
 * @param {Lab} view
 * @param {() => Float64Array | null} currentGuesses A game keeps the opponent that it began with.
 */
export function duel(texts, { measure, smallest_gap }, currentGuesses) {
  const cards = html("div", { class: "halves" });
  const question = html("p", { role: "status" });
  const outcome = html("p", { role: "status" });
  const next = chip("Play", advance);
  next.classList.add("primary");
  /** @type {Float64Array} */
  let guesses = new Float64Array();
  /** @type {number[][]} */
  let pairs = [];
  /** @type {number[]} For each answered round, the side that the student picked. */
  let picks = [];
  let round = 0;

  /** @param {number[]} pair */
  const rightSide = ([left, right]) => (texts[right].truth > texts[left].truth ? 1 : 0);
  /** @param {number[]} pair */
  const modelsSide = ([left, right]) => (guesses[right] > guesses[left] ? 1 : 0);

  function advance() {
    if (++round >= pairs.length) {
      const opponent = currentGuesses();
      if (!opponent) return;
      guesses = opponent;
      pairs = dealt(texts, smallest_gap, Math.random);
      picks = [];
      round = 0;
    }
    draw();
    element.focus({ preventScroll: true });
    question.scrollIntoView({ block: "start" });
  }

  /** @param {number} side */
  function answer(side) {
    if (picks.length > round || !pairs.length) return;
    picks.push(side);
    draw();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  }

  /** @type {(place: number, side: number) => HTMLElement} */
  function card(place, side) {
    const isOpen = picks.length === round;
    const isRight = side === rightSide(pairs[round]);
    const verdict = !isOpen && (isRight ? "is-right" : picks[round] === side && "is-wrong");
    const order = isRight ? `This one is ${measure.comparative}. ` : "";
    const facts = `${order}Truth: ${texts[place].when}. Your blend guessed ${point(guesses[place], measure)}.`;
    return html(
      "button",
      {
        type: "button",
        class: `card ${verdict || ""}`,
        "aria-disabled": !isOpen && "true",
        onclick: () => answer(side),
      },
      html("span", { class: "prose", dir: "auto" }, texts[place].text),
      !isOpen && html("b", {}, facts),
    );
  }

  function draw() {
    const isOpen = picks.length === round;
    const isLast = round === pairs.length - 1;
    cards.replaceChildren(...pairs[round].map(card));
    next.hidden = isOpen;
    next.textContent = isLast ? "Play again" : "Next";
    question.textContent = `Round ${round + 1} of ${pairs.length}. Which is ${measure.comparative}?`;
    outcome.textContent = "";
    if (isOpen) return;
    const yours = marked(picks);
    const models = marked(pairs.slice(0, picks.length).map(modelsSide));
    const score = `${isLast ? "Final score" : "Score"}: you ${yours.total}, your blend ${models.total}.`;
    outcome.textContent = `You were ${yours.last}, and your blend was ${models.last}. ${score}`;
  }

  /** @param {number[]} sides Counts the right ones among a player's picks, and words the last. */
  function marked(sides) {
    const areRight = sides.map((side, n) => side === rightSide(pairs[n]));
    return { total: areRight.filter(Boolean).length, last: areRight.at(-1) ? "right" : "wrong" };
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const side = ["ArrowLeft", "ArrowRight"].indexOf(event.key);
    if (side >= 0 && !event.altKey && !event.metaKey) answer(side);
  }

  const element = html(
    "section",
    { class: "duel", tabindex: -1, onkeydown },
    question,
    cards,
    outcome,
    row(next),
  );
  return element;
}
