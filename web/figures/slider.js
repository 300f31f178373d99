// One slider through the mixes of two daters: their cloud of guesses, and the pairs that they get right.

import { html } from "../dom.js";
import { frame, heightWithin } from "./frame.js";
import { slider as range } from "./parts.js";
import { around, dot, line, look, path, plot } from "./plot.js";

const FOR_THE_SLIDER = 4.4; // em

/**
 * @param {import("./view.js").Slider} drawing
 * @param {import("./voice.js").Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function slider({ texts, span, accuracies, lines, start, colour }, voice, given) {
  let stop = start;
  const last = accuracies.length - 1;
  const height = heightWithin(given.height, 280, FOR_THE_SLIDER);
  const guesses = around([...span, ...texts.flatMap(([, ...both]) => both)], 0.02);

  const cloud = plot((width) => {
    const across = { title: voice.say("truth"), span, format: voice.tick };
    const up = { title: voice.say("guess"), span: guesses, format: voice.tick };
    const { x, y, ...drawn } = frame(width, height, across, up);
    const dots = texts.map(([truth, first, second]) =>
      dot(x(truth), y(first + ((second - first) * stop) / last), 2, look("solid pale", colour)),
    );
    const perfect = line(x(span[0]), y(span[0]), x(span[1]), y(span[1]), look("dashed"));
    return { height: drawn.height, marks: [drawn.marks, dots, perfect] };
  }, voice.say("guess"));

  const curve = plot((width) => {
    const across = { title: voice.say("x"), span: [0, 1], format: voice.percent };
    const format = (/** @type {number} */ share) => voice.percent(share, 1);
    const up = { title: voice.say("y"), span: around(accuracies, 0.15), format };
    const { x, y, ...drawn } = frame(width, height, across, up);
    const points = accuracies.map((accuracy, n) => [x(n / last), y(accuracy)]);
    const marks = [
      drawn.marks,
      path(points, look("stroke", "var(--soft)")),
      dot(points[stop][0], points[stop][1], 8, look("solid edged", colour)),
    ];
    return { height: drawn.height, marks };
  }, voice.say("alt"));

  const share = range(
    voice.say("share"),
    { min: 0, max: last, step: 1, value: start },
    (value) => lines[value],
    (value) => {
      stop = value;
      cloud.redraw();
      curve.redraw();
    },
  );
  return [html("div", { class: "abreast even" }, cloud.element, curve.element), share.element];
}
