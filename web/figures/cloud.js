// Guesses against the truth. Stretching them changes the error, and no pair's order.

import { html } from "../dom.js";
import { heightWithin } from "./frame.js";
import { slider } from "./parts.js";
import { around, dot, grid, label, line, linear, look, plot, rail, ticks } from "./plot.js";

const TOP = 46;

/**
 * @param {import("./view.js").Cloud} cloud
 * @param {import("./voice.js").Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function cloud({ points, span, centre, slope, stretches, accuracy, model }, voice, given) {
  const start = stretches.findIndex(([factor]) => factor === 1);
  let [factor] = stretches[start];
  const heights = around([...span, ...points.map(([, guess]) => guess)], 0.12);
  const error = html("b");

  const chart = plot((width) => {
    const left = Math.max(44, 12 + 7 * voice.tick(ticks(heights, 6).at(-1) ?? 0).length);
    const floor = heightWithin(given.height, width > 420 ? 394 : 344) - 44;
    const x = linear(span, [left, width - 14]);
    const y = linear(heights, [floor, TOP]);
    /** @param {number} guess */
    const moved = (guess) => centre[1] + factor * (guess - centre[1]);
    /** @param {number} truth */
    const typical = (truth) => y(moved(centre[1] + slope * (truth - centre[0])));
    const [first, last] = span;
    const dots = points
      .filter(([, guess]) => moved(guess) > heights[0] && moved(guess) < heights[1])
      .map(([truth, guess]) =>
        dot(x(truth), y(moved(guess)), 2.6, look("solid pale", model.colour)),
      );
    const trend = Array.from({ length: 41 }, (_, n) => first + ((last - first) * n) / 40).filter(
      (truth) => typical(truth) >= TOP && typical(truth) <= floor,
    );
    const from = trend[0] ?? first;
    const to = trend.at(-1) ?? first;
    const marks = [
      grid(y, ticks(heights, 6), [left, width - 14], voice.tick),
      rail(x, span, floor, voice.tick),
      label(0, 30, voice.say("y"), look("bold")),
      label(width - 14, floor + 38, voice.say("x"), look("bold end")),
      dots,
      line(x(first), y(first), x(last), y(last), look("dashed")),
      line(x(from), typical(from), x(to), typical(to), look("stroke halo")),
      line(x(from), typical(from), x(to), typical(to), look("stroke thick deep", model.colour)),
      line(width - 24, 8, width, 8, look("dashed")),
      label(width - 30, 12, voice.say("perfect"), look("end")),
      line(width - 24, 26, width, 26, look("stroke thick deep", model.colour)),
      label(width - 30, 30, voice.say("typical"), look("end")),
    ];
    return { height: floor + 44, marks };
  }, voice.say("alt"));

  const stretch = slider(
    voice.say("stretch"),
    { min: 0, max: stretches.length - 1, step: 1, value: start },
    (stop) => `× ${voice.number(stretches[stop][0], 1)}`,
    (stop) => {
      factor = stretches[stop][0];
      error.textContent = voice.say("amount", { value: voice.amount(stretches[stop][1]) });
      chart.redraw();
    },
  );
  stretch.set(start);
  const readouts = html(
    "div",
    { class: "readouts", role: "status" },
    html("p", {}, html("span", {}, voice.say("error")), error),
    html("p", {}, html("span", {}, voice.say("right")), html("b", {}, voice.percent(accuracy, 1))),
  );
  return [
    html(
      "div",
      { class: "abreast lopsided" },
      chart.element,
      html("div", {}, readouts, stretch.element),
    ),
  ];
}
