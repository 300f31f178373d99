// One text, the training texts that share its rare phrases, and the guess that their labels give.

import { html } from "../dom.js";
import { button, caption, controls, source } from "./parts.js";
import { dot, inside, label, line, linear, look, plot, rail } from "./plot.js";

/** @import { Likeness, Search } from "./view.js" */

const TOP = 48;
const ROW = 34;

/**
 * @param {import("./view.js").Lookalikes} lookalikes
 * @param {import("./voice.js").Voice} voice
 */
export function lookalikes({ searches, models, span }, voice) {
  let [search] = searches;
  const page = html("div", { class: "page" });
  const says = caption();
  const hue = models[0].colour;
  const chart = plot(draw);

  /**
   * Lists how far each model's guess is from the truth.
   * @param {Search} each
   */
  const errors = ({ guesses, text }) => guesses.map((guess) => Math.abs(guess - text.truth));
  /**
   * Gives the place of the model that came closer.
   * @param {Search} each
   */
  const closer = (each) => (errors(each)[0] < errors(each)[1] ? 0 : 1);

  /** @param {number} width */
  function draw(width) {
    const { text, found, guesses } = search;
    const x = linear(span, [18, width - 18]);
    const floor = TOP + ROW * models.length + 16;
    const truth = voice.say("truth", { truth: text.when });
    const similar = found.map((each, n) => {
      const hidden = found.slice(0, n).filter((o) => Math.abs(x(o.truth) - x(each.truth)) < 15);
      const y = TOP - 19 + 16 * hidden.length;
      return [
        line(x(each.truth), y, x(guesses[0]), TOP + ROW - 8, look("stroke thin", hue)),
        dot(x(each.truth), y, 8, look("ring", hue)),
        label(x(each.truth), y + 4, String(n + 1), look("number")),
      ];
    });
    const told = models.map(({ name }, n) =>
      voice.say("guesses", { name, guess: voice.guess(guesses[n]) }),
    );
    const rows = models.flatMap(({ colour }, n) => {
      const at = x(guesses[n]);
      const y = TOP + ROW * (n + 1) - 8;
      const from = Math.min(at, x(text.truth));
      const to = Math.max(at, x(text.truth));
      const words = label(
        inside(at, told[n], width),
        y + 20,
        told[n],
        look("bold tinted middle", colour),
      );
      return [
        line(from, y, to, y, look("stroke thick pale", colour)),
        dot(at, y, 6.5, look("solid edged", colour)),
        words,
      ];
    });
    const marks = [
      line(x(text.truth), 16, x(text.truth), floor + 6, look("dashed")),
      label(inside(x(text.truth), truth, width), 11, truth, look("middle bold")),
      similar.map(([link]) => link),
      similar.flatMap(([, ...mark]) => mark),
      rows,
      rail(x, span, floor + 6, voice.tick),
    ];
    return { height: floor + 30, marks, alt: [truth, ...told].join(". ") };
  }

  /** @param {Likeness} each */
  function listed({ when, share, phrases, caption: title, link }) {
    const away = { href: link, title, target: "_blank", rel: "noopener noreferrer" };
    const shared = phrases.map((phrase) => `“${phrase}”`).join(", ");
    return html(
      "li",
      {},
      html("b", {}, link ? html("a", away, when) : when),
      ` ${voice.say("shares", { phrases: shared })} `,
      html("span", { class: "source" }, voice.say("weight", { share: voice.percent(share) })),
    );
  }

  /** @param {number} shown */
  function open(shown) {
    search = searches[shown];
    const { text, marks, found } = search;
    const tint = { class: "tint", style: `--hue:${hue};--strength:38%` };
    const words = text.words.flatMap((word, n) => [
      marks[n] ? html("span", tint, word) : word,
      " ",
    ]);
    page.replaceChildren(html("p", { class: "prose" }, words), source(text, voice));
    list.replaceChildren(...found.map(listed));
    const winner = closer(search);
    const [near, far] = [winner, 1 - winner].map((n) => voice.amount(errors(search)[n]));
    says.textContent = voice.say("closer", { name: models[winner].name, near, far });
    for (const [n, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(n === shown));
    chart.redraw();
  }

  const list = html("ol", { class: "similar" });
  const tabs = searches.map((each, n) =>
    button(`${n + 1} · ${voice.say("case", { name: models[closer(each)].name })}`, () => open(n)),
  );
  open(0);
  const left = html("div", { class: "page" }, html("b", {}, voice.say("found")), list);
  return [controls(tabs), page, html("div", { class: "abreast even" }, left, chart.element), says];
}
