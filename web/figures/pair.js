// Two texts to choose between. The model's two guesses show from the start, but not whose is whose.

import { html } from "../dom.js";
import { button, caption, controls, source } from "./parts.js";
import { dot, gliding, label, line, linear, look, plot, rail } from "./plot.js";

const SIDES = ["A", "B"];
const GUESSES = 46;
const TRUTHS = 112;

/**
 * @param {import("./view.js").Pair} pair
 * @param {import("./voice.js").Voice} voice
 */
export function pair({ rounds, model, span }, voice) {
  let round = 0;
  let pick = -1;
  const cards = html("div", { class: "cards" });
  const says = caption();
  const fall = gliding([0], () => scale.redraw());
  const scale = plot(draw, voice.say("alt"));

  /** @param {number} width */
  function draw(width) {
    const x = linear(span, [18, width - 18]);
    const [share] = fall.now;
    const marks = rounds[round].map(({ text, guess }, side, both) => {
      const from = x(guess);
      const other = x(both[1 - side].guess);
      const to = from + (x(text.truth) - from) * share;
      const y = GUESSES + (TRUTHS - GUESSES) * share;
      const isCrowded = Math.abs(from - other) < 50;
      const outwards = from < other ? "end" : "start";
      const anchor = isCrowded ? outwards : "middle";
      const nudge = { end: -4, start: 4, middle: 0 }[anchor];
      return [
        pick >= 0 && line(from, GUESSES, to, y, look("link")),
        pick >= 0 && dot(to, y, 10, look("solid", "var(--ink)")),
        pick >= 0 && label(to, y + 4.5, SIDES[side], look("letter")),
        dot(from, GUESSES, 10, look("solid edged", model.colour)),
        label(from, GUESSES + 4.5, pick < 0 ? "?" : SIDES[side], look("letter")),
        label(
          from + nudge,
          GUESSES - 16,
          voice.guess(guess),
          look(`bold tinted ${anchor}`, model.colour),
        ),
      ];
    });
    const [left, right] = span.map(x);
    const frame = [
      label(left, 12, voice.say("guesses"), look("bold tinted", model.colour)),
      line(left, GUESSES, right, GUESSES, look("rule")),
      label(left, TRUTHS - 16, voice.say("truths"), look("bold")),
      line(left, TRUTHS, right, TRUTHS, look("rule")),
    ];
    return {
      height: TRUTHS + 38,
      marks: [frame, rail(x, span, TRUTHS + 14, voice.tick).slice(1), ...marks],
    };
  }

  function deal() {
    const buttons = rounds[round].map(({ text }, side) =>
      html(
        "button",
        { type: "button", class: "card", onclick: () => answer(side, buttons) },
        html(
          "span",
          { class: "head" },
          html("b", {}, SIDES[side]),
          html("span", {}, voice.say("pick")),
        ),
        html("span", { class: "prose" }, text.words.join(" ")),
        text.is_keywords && html("small", { class: "source" }, voice.say("keywords")),
      ),
    );
    cards.replaceChildren(...buttons.map((card) => html("div", {}, card)));
    const [low, high] = rounds[round].map((each) => each.guess).sort((a, b) => a - b);
    says.textContent = voice.say("open", { low: voice.guess(low), high: voice.guess(high) });
    pick = -1;
    fall.to([0], 0);
  }

  /**
   * @param {number} side
   * @param {HTMLButtonElement[]} buttons
   */
  function answer(side, buttons) {
    if (pick >= 0) return;
    pick = side;
    const [first, second] = rounds[round];
    const newer = Number(second.text.truth > first.text.truth);
    buttons.forEach((card, n) => {
      const { text } = rounds[round][n];
      const mark = n === side ? ` · ${side === newer ? "✓" : "✗"} ${voice.say("yours")}` : "";
      card.setAttribute("aria-disabled", "true");
      if (n === side) card.classList.add(side === newer ? "is-right" : "is-wrong");
      card.querySelector(".head span")?.replaceChildren(text.when + mark);
      card.after(source({ ...text, is_keywords: false }, voice));
    });
    const [a, b] = [first, second].map((each) =>
      voice.number(Math.abs(each.guess - each.text.truth)),
    );
    const isRight = Number(second.guess > first.guess) === newer;
    says.replaceChildren(
      html("b", {}, voice.say(side === newer ? "you_right" : "you_wrong", { side: SIDES[newer] })),
      ` ${voice.say(isRight ? "model_right" : "model_wrong", { a, b })}`,
    );
    fall.to([1], 700);
  }

  const another = button(voice.say("another"), () => {
    round = (round + 1) % rounds.length;
    deal();
    cards.scrollIntoView({ block: "nearest" });
  });
  deal();
  return [cards, scale.element, controls(says, rounds.length > 1 && another)];
}
