// One labelled text, the unlabelled ones that it finds, the teacher's guesses, and the filter.

import { html, svg } from "../dom.js";
import { kept } from "./arithmetic.js";
import { button, caption, controls, slider, source } from "./parts.js";
import { around, dot, inside, label, line, linear, look, plot, rail } from "./plot.js";

const OF_THE_QUERY = 340; // letters shown
const OF_A_FIND = 130; // letters shown

/**
 * @param {import("./view.js").Teacher} teacher
 * @param {import("./voice.js").Voice} voice
 */
export function teacher({ query, found, expected, model, ...start }, voice) {
  let tolerance = start.tolerance;
  let isShown = false;
  const says = caption();
  const places = found.flatMap(({ text, guess }) => [text.truth, guess]);
  const span = around(
    [...places, query.truth, expected - 2 * tolerance, expected + 2 * tolerance],
    0.15,
  );
  const verdicts = () => kept({ found, expected }, tolerance);
  /** @param {number} width */
  const axisOf = (width) => linear(span, [18, width - 18]);

  const rows = found.map(({ text, guess }, n) => {
    const strip = plot((width) => {
      const x = axisOf(width);
      const [from, to] = [
        Math.max(span[0], expected - tolerance),
        Math.min(span[1], expected + tolerance),
      ].map(x);
      const isKept = verdicts()[n];
      const words = voice.say(isKept ? "kept" : "dropped", { guess: voice.place(guess) });
      const truth = voice.say("truth", { truth: text.when });
      const hue = isKept ? model.colour : "var(--soft)";
      const marks = [
        svg("rect", {
          x: from,
          y: 0,
          width: Math.max(0, to - from),
          height: 54,
          ...look("solid faint", model.colour),
        }),
        line(x(query.truth), 20, x(query.truth), 34, look("link thin")),
        line(18, 27, width - 18, 27, look("rule")),
        isShown && line(x(text.truth), 21, x(text.truth), 37, look("stroke", "var(--ink)")),
        isShown && label(inside(x(text.truth), truth, width), 49, truth, look("middle")),
        dot(x(guess), 27, 6, look(isKept ? "solid edged" : "ring", hue)),
        label(inside(x(guess), words, width), 14, words, look("middle bold tinted", hue)),
      ];
      const alt = isShown ? `${words}; ${truth}` : words;
      return { height: 54, marks, alt };
    });
    const element = html("div", { class: "find" }, excerpt(text, OF_A_FIND), strip.element);
    return { element, redraw: strip.redraw };
  });
  const scale = plot((width) => {
    const x = axisOf(width);
    const words = voice.say("label", { truth: query.when });
    const marks = [
      rail(x, span, 28, voice.tick),
      line(x(query.truth), 17, x(query.truth), 28, look("stroke", "var(--ink)")),
      label(inside(x(query.truth), words, width), 12, words, look("middle bold")),
    ];
    return { height: 52, marks };
  }, voice.say("alt"));

  function tell() {
    const keeps = verdicts();
    for (const [n, row] of rows.entries()) {
      row.element.classList.toggle("is-dropped", !keeps[n]);
      row.redraw();
    }
    const taken = found.filter((_, n) => keeps[n]);
    const dropped = found.filter((_, n) => !keeps[n]);
    const sentences = [voice.say("says", { kept: taken.length, count: found.length })];
    for (const [name, group] of Object.entries({ kept_off: taken, dropped_off: dropped })) {
      const sum = group.reduce((all, { text, guess }) => all + Math.abs(guess - text.truth), 0);
      const value = voice.number(sum / group.length);
      if (isShown && group.length) sentences.push(voice.say(name, { value }));
    }
    says.textContent = sentences.join(" ");
  }

  const max = 1.15 * Math.max(tolerance, ...found.map(({ guess }) => Math.abs(guess - expected)));
  const filter = slider(
    voice.say("tolerance"),
    { min: 0, max, step: "any", value: tolerance },
    (value) => voice.say("amount", { value: voice.number(value) }),
    (value) => {
      tolerance = value;
      tell();
    },
  );
  const show = button(voice.say("show"), () => {
    isShown = !isShown;
    show.setAttribute("aria-pressed", String(isShown));
    tell();
  });
  show.setAttribute("aria-pressed", "false");
  tell();
  return [
    html(
      "div",
      { class: "page query" },
      html("b", {}, voice.say("query", { truth: query.when })),
      excerpt(query, OF_THE_QUERY),
      source(query, voice),
    ),
    html(
      "div",
      { class: "finds" },
      html("div", { class: "find heads" }, html("b", {}, voice.say("found")), scale.element),
      rows.map((row) => row.element),
    ),
    controls(filter.element, show),
    says,
  ];
}

/**
 * @param {import("./view.js").Text} text
 * @param {number} most
 */
function excerpt({ words }, most) {
  const whole = words.join(" ");
  const shown = whole.length > most ? `${whole.slice(0, most).replace(/\s+\S*$/, "")} …` : whole;
  return html("p", { class: "prose", title: shown !== whole && whole }, shown);
}
