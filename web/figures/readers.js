// One text as two models read it: which words move each one's guess, and where the guesses land.

import { html } from "../dom.js";
import { deciding } from "./arithmetic.js";
import { button, caption, controls, leaning, source } from "./parts.js";
import { dot, inside, label, line, linear, look, plot, rail } from "./plot.js";

/** @import { Reading, Text } from "./view.js" */

/**
 * @param {import("./view.js").Readers} readers
 * @param {import("./voice.js").Voice} voice
 */
export function readers({ cases, span }, voice) {
  const panels = html("div", { class: "cards" });
  const legend = html("p", { class: "legend" });
  const says = caption();
  /** @type {(text: Text, reading: Reading) => number} */
  const off = (text, { guess }) => Math.abs(guess - text.truth);
  /** @param {[Text, Reading[]]} each */
  const byError = ([text, readings]) => readings.toSorted((a, b) => off(text, a) - off(text, b));
  /** @type {(words: string, amount: number, strength: number) => HTMLElement} */
  const tinted = (words, amount, strength) =>
    html(
      "span",
      { class: "tint", style: `--hue:${leaning(amount)};--strength:${(55 * strength).toFixed()}%` },
      words,
    );

  /** @type {(text: Text, reading: Reading, largest: number) => HTMLElement} */
  function panel(text, { model, guess, amounts }, largest) {
    const head = voice.say("guesses", { name: model.name, guess: voice.place(guess) });
    const truth = voice.say("truth", { truth: text.when });
    const scale = plot((width) => {
      const x = linear(span, [18, width - 18]);
      const marks = [
        rail(x, span, 30, voice.tick),
        line(x(guess), 30, x(text.truth), 30, look("stroke thick pale", "var(--ink)")),
        line(x(text.truth), 18, x(text.truth), 34, look("stroke", "var(--ink)")),
        label(inside(x(text.truth), truth, width), 12, truth, look("middle")),
        dot(x(guess), 30, 7, look("solid edged", "var(--ink)")),
      ];
      return { height: 54, marks };
    }, `${head}. ${truth}.`);
    const words = text.words.flatMap((word, n) => [
      tinted(word, amounts[n], (Math.abs(amounts[n]) / largest) ** 0.7),
      " ",
    ]);
    return html(
      "div",
      { class: "page" },
      html("b", {}, head),
      html("p", { class: "prose" }, words),
      scale.element,
    );
  }

  /** @param {number} shown */
  function open(shown) {
    const [text, readings] = cases[shown];
    const largest = Math.max(...readings.flatMap((each) => each.amounts.map(Math.abs))) || 1;
    panels.replaceChildren(...readings.map((each) => panel(text, each, largest)));
    const keys = [tinted(voice.say("up"), 1, 0.7), tinted(voice.say("down"), -1, 0.7)];
    legend.replaceChildren(...keys, source(text, voice));
    const [winner, other] = byError(cases[shown]);
    const [near, far] = [winner, other].map((each) => voice.number(off(text, each)));
    const word = deciding(winner, other);
    const why =
      word < 0
        ? ""
        : voice.say("word", {
            word: text.words[word].replace(/^\p{P}+|\p{P}+$/gu, ""),
            near: voice.signed(winner.amounts[word]),
            other: other.model.name,
            far: voice.signed(other.amounts[word]),
          });
    says.textContent = `${voice.say("closer", { name: winner.model.name, near, far })} ${why}`;
    for (const [n, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(n === shown));
  }

  const tabs = cases.map((each, n) =>
    button(`${n + 1} · ${voice.say("case", { name: byError(each)[0].model.name })}`, () => open(n)),
  );
  open(0);
  return [controls(tabs), panels, legend, says];
}
