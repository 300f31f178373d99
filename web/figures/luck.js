// Models that guess at random: the best of many looks good, until it meets fresh texts.

import { caption, controls, slider } from "./parts.js";
import { around, dot, inside, label, line, linear, look, plot, rail } from "./plot.js";

const ROWS = [76, 186];
const GOLDEN = 0.618; // steps of the golden ratio scatter the dots evenly

/**
 * @param {import("./view.js").Luck} luck
 * @param {import("./voice.js").Voice} voice
 */
export function luck({ tries }, voice) {
  let count = tries.length;
  const says = caption();
  const span = around(tries.flat(), 0.06);
  const winner = () =>
    tries.slice(0, count).reduce((one, other) => (other[0] > one[0] ? other : one));

  const chart = plot((width) => {
    const x = linear(span, [14, width - 14]);
    const best = winner();
    const rows = ["choosing", "fresh"].map((name, row) => {
      const y = ROWS[row];
      const words = voice.percent(best[row]);
      const others = tries.slice(0, count).map((each, n) => {
        const scattered = y - 24 + 48 * ((n * GOLDEN + 0.5) % 1);
        return each !== best && dot(x(each[row]), scattered, 3, look("solid pale", "var(--soft)"));
      });
      return [
        label(0, y - (row ? 38 : 62), voice.say(name), look("bold")),
        ...others,
        dot(x(best[row]), y, 8, look("solid edged", "var(--accent)")),
        label(
          inside(x(best[row]), words, width),
          y + (row ? 42 : -30),
          words,
          look("middle bold tinted", "var(--accent)"),
        ),
      ];
    });
    const marks = [
      line(x(0.5), 24, x(0.5), 238, look("dashed thin")),
      line(x(best[0]), ROWS[0], x(best[1]), ROWS[1], look("stroke", "var(--accent)")),
      label(x(0.5), 276, voice.say("coin"), look("tick middle")),
      ...rows,
      rail(x, span, 238, (value) => voice.percent(value)),
      label(width - 14, 276, voice.say("x"), look("end")),
    ];
    return { height: 282, marks };
  }, voice.say("alt"));

  const tried = slider(
    voice.say("tries"),
    { min: 1, max: count, step: 1, value: count },
    String,
    (value) => {
      count = value;
      const [best, fresh] = winner().map((each) => voice.percent(each));
      says.textContent = voice.say("says", { tries: count, best, fresh });
      chart.redraw();
    },
  );
  tried.set(count);
  return [chart.element, controls(tried.element, says)];
}
