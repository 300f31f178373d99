// From the average to the guess, word by word. A word can be struck out.

import { html, svg } from "../dom.js";
import { levels } from "./arithmetic.js";
import { button, caption, controls, leaning, source } from "./parts.js";
import {
  around,
  dot,
  gliding,
  inside,
  label,
  line,
  linear,
  look,
  plot,
  rail,
  shortened,
} from "./plot.js";

const ROW = 26;
const TOP = 30;
const NAMES = 112;

/**
 * @param {import("./view.js").Waterfall} waterfall
 * @param {import("./voice.js").Voice} voice
 */
export function waterfall({ sums, average }, voice) {
  let shown = 0;
  /** Each term that is struck out sets one bit here. The number is also the place of its outcome. */
  let struck = 0;
  const page = html("div", { class: "page" });
  const says = caption();
  /** @param {number} without */
  const levelsOf = (without) => levels(average, sums[shown].outcomes[without], voice.settled);
  /** @param {number} term */
  const isStruck = (term) => Boolean((struck >> term) & 1);
  const spanOf = () =>
    around([sums[shown].text.truth, ...sums[shown].outcomes.flatMap((_, n) => levelsOf(n))], 0.03);
  let span = spanOf();
  const moving = gliding(levelsOf(0), () => chart.redraw());
  const chart = plot(draw);

  /** @param {number} width */
  function draw(width) {
    const { terms, text } = sums[shown];
    const x = linear(span, [NAMES + 14, width - 18]);
    const at = moving.now.map(Number);
    const goal = levelsOf(struck);
    /** @param {number} row */
    const y = (row) => TOP + ROW * row;
    /** @type {(row: number, words: string, names?: string) => SVGElement} */
    const name = (row, words, names = "") =>
      label(NAMES, y(row) + 4.5, shortened(words, NAMES + 7), look(`end ${names}`));
    /** @type {(row: number, ends: number[], words: string, hue: string) => SVGElement} */
    const beside = (row, ends, words, hue) => {
      const fits = Math.max(...ends) + 8 * words.length + 10 < width;
      const place = fits ? Math.max(...ends) + 6 : Math.min(...ends) - 6;
      return label(place, y(row) + 4.5, words, look(`bold tinted ${fits ? "" : "end"}`, hue));
    };
    const steps = [...terms, voice.say("rest")].map((term, n) => {
      const from = x(at[n]);
      const to = x(at[n + 1]);
      const step = goal[n + 1] - goal[n];
      const isTerm = n < terms.length;
      const hue = isTerm ? leaning(step) : "var(--soft)";
      const bar = {
        x: Math.min(from, to),
        y: y(n + 1) - 8,
        width: Math.abs(to - from),
        height: 16,
      };
      return [
        name(n + 1, term, isTerm ? `term ${isStruck(n) ? "struck" : ""}` : ""),
        line(from, y(n), from, y(n + 1), look("link thin")),
        svg("rect", { ...bar, rx: 2, ...look(isTerm ? "solid" : "solid pale", hue) }),
        !isStruck(n) && beside(n + 1, [from, to], voice.signed(step), hue),
      ];
    });
    const last = terms.length + 2;
    const start = x(at[0]);
    const end = x(at[at.length - 1]);
    const truth = `${voice.say("truth")} ${text.when}`;
    const marks = [
      rail(x, span, y(last) + 18, voice.tick),
      line(x(text.truth), 17, x(text.truth), y(last) + 18, look("dashed")),
      label(inside(x(text.truth), truth, width), 11, truth, look("middle soft")),
      ...steps,
      name(0, voice.say("average"), "bold"),
      dot(start, y(0), 5, look("solid", "var(--ink)")),
      beside(0, [start - 5, start + 5], voice.place(average), "var(--ink)"),
      line(end, y(last - 1), end, y(last), look("link thin")),
      name(last, voice.say("guess"), "bold"),
      dot(end, y(last), 7, look("solid edged", "var(--ink)")),
      beside(last, [end - 7, end + 7], voice.place(goal[goal.length - 1]), "var(--ink)"),
    ];
    const told = [
      `${voice.say("average")} ${voice.place(average)}`,
      ...[...terms, voice.say("rest")].map((t, n) => `${t} ${voice.signed(goal[n + 1] - goal[n])}`),
      `${voice.say("guess")} ${voice.place(goal[last - 1])}`,
    ];
    return { height: y(last) + 42, marks, alt: told.join("; ") };
  }

  function tell() {
    const { terms, text, outcomes } = sums[shown];
    const [before, guess] = [0, struck].map((n) => voice.place(outcomes[n][terms.length]));
    const words = terms.flatMap((term, n) => (isStruck(n) ? [`“${term}”`] : [])).join(", ");
    says.textContent = voice.say(struck ? "struck" : "whole", {
      average: voice.place(average),
      words,
      before,
      guess,
      truth: text.when,
    });
    for (const each of page.querySelectorAll("button")) {
      each.setAttribute("aria-pressed", String(isStruck(Number(each.value))));
    }
  }

  function open() {
    const { text, marks, terms, outcomes } = sums[shown];
    const words = text.words.flatMap((word, n) => {
      const term = marks[n];
      if (term < 0) return [word, " "];
      const onclick = () => {
        struck ^= 1 << term;
        moving.to(levelsOf(struck));
        tell();
      };
      const told = { "aria-label": voice.say("strike", { word: terms[term] }), value: term };
      const looks = look("word", leaning(outcomes[0][term]));
      return [html("button", { type: "button", onclick, ...told, ...looks }, word), " "];
    });
    page.replaceChildren(html("p", { class: "prose" }, words), source(text, voice));
    tell();
  }

  const another = button(voice.say("another"), () => {
    shown = (shown + 1) % sums.length;
    struck = 0;
    span = spanOf();
    moving.to(levelsOf(0), 0);
    open();
  });
  open();
  return [
    html("div", { class: "abreast" }, page, chart.element),
    controls(says, sums.length > 1 && another),
  ];
}
