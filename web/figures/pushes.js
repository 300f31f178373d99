// How far each word moves a guess. A word stands across the axis from its bar.

import { svg } from "../dom.js";
import { heightWithin } from "./frame.js";
import { leaning } from "./parts.js";
import { label, line, linear, look, plot, rail } from "./plot.js";

const UNDER_THE_BARS = 44;

/**
 * @param {import("./view.js").Pushes} pushes
 * @param {import("./voice.js").Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function pushes({ terms }, voice, given) {
  const reach = 1.05 * Math.max(...terms.map(([, push]) => Math.abs(push)));
  const height = heightWithin(given.height, UNDER_THE_BARS + 26 * terms.length);
  const floor = height - UNDER_THE_BARS + 2;
  const pitch = (floor - 4) / terms.length;
  const chart = plot((width) => {
    const x = linear([-reach, reach], [16, width - 16]);
    const rows = terms.map(([term, push], n) => {
      const middle = floor - 4 - pitch * (n + 0.5);
      const bar = {
        x: Math.min(x(0), x(push)),
        y: middle - 0.38 * pitch,
        width: Math.abs(x(push) - x(0)),
        height: 0.76 * pitch,
      };
      return [
        svg("rect", { ...bar, rx: 2, ...look("solid", leaning(push)) }),
        push > 0
          ? label(x(0) - 7, middle + 4.5, term, look("term end"))
          : label(x(0) + 7, middle + 4.5, term, look("term")),
      ];
    });
    const marks = [
      ...rows,
      line(x(0), 0, x(0), floor, look("rule")),
      rail(x, [-reach, reach], floor, (value) => (value > 0 ? "+" : "") + voice.short(value, 6)),
      label(x(0), floor + 37, voice.say("x"), look("bold middle")),
    ];
    return { height, marks };
  }, voice.say("alt"));
  return [chart.element];
}
