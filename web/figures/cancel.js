// Two models' made-up errors, and their blend's. They cancel unless they are alike, or unequal.

import { svg } from "../dom.js";
import { bestMix, errorsOf } from "./arithmetic.js";
import { caption, controls, slider } from "./parts.js";
import { dot, label, line, linear, look, plot, WIDE } from "./plot.js";

const NOTICEABLE = 0.005;

/**
 * @param {import("./view.js").Cancel} cancel
 * @param {import("./voice.js").Voice} voice
 */
export function cancel({ errors, colours }, voice) {
  let alike = 0.2;
  let size = 1;
  const says = caption();
  const names = ["first", "second", "blend"].map((name, n) => `${"●○●"[n]} ${voice.say(name)}`);

  const chart = plot((width) => {
    const { share, error } = bestMix(alike, size);
    const isWide = width > WIDE;
    const [right, floor] = isWide ? [width - 250, 250] : [width, 200];
    const reach = Math.max(
      2.4,
      ...errors.flatMap((draws) => errorsOf(draws, alike, size).map(Math.abs)),
    );
    const x = linear([0, errors.length - 1], [14, right - 14]);
    const y = linear([-reach, reach], [floor - 8, 42]);
    const aside = isWide ? 9 : 6; // so that no dot hides another
    const columns = errors.map((draws, n) => {
      const [a, b] = errorsOf(draws, alike, size);
      return [
        line(x(n) - aside, y(a), x(n) + aside, y(b), look("link thin")),
        dot(x(n) - aside, y(a), 4, look("solid", colours[0])),
        dot(x(n) + aside, y(b), 3.6, look("ring", colours[1])),
        dot(x(n), y(a + share * (b - a)), 5.5, look("solid edged", colours[2])),
      ];
    });
    const [left, top, pitch] = isWide ? [right + 40, 12, 56] : [0, floor + 36, 24];
    const long = linear([0, 2], [0, isWide ? 160 : width - 130]);
    const bars = [1, size, error].map((value, n) => {
      const [from, level] = isWide
        ? [left, top + 66 + pitch * n]
        : [left + 92, top + 12 + pitch * n];
      return [
        label(left, isWide ? level - 7 : level + 12, names[n], look("bold tinted", colours[n])),
        svg("rect", {
          x: from,
          y: level,
          width: long(value),
          height: 16,
          rx: 2,
          ...look("solid", colours[n]),
        }),
        label(from + long(value) + 6, level + 12.5, voice.number(value, 2)),
      ];
    });
    const marks = [
      label(0, 12, voice.say("each"), look("bold")),
      label(0, 32, `↑ ${voice.say("high")}`, look("tick")),
      label(0, floor + 10, `↓ ${voice.say("low")}`, look("tick")),
      line(0, y(0), right, y(0), look("dashed")),
      ...columns,
      label(left, top, voice.say("typical"), look("bold")),
      ...bars,
    ];
    return { height: isWide ? floor + 16 : top + 84, marks };
  }, voice.say("alt"));

  function tell() {
    const { share, error } = bestMix(alike, size);
    const part = Math.round(100 * share) / 100;
    const [a, b, gain] = [1 - part, part, 1 - error].map((each) => voice.percent(each));
    says.textContent = voice.say(1 - error < NOTICEABLE ? "futile" : "gains", { a, b, gain });
    chart.redraw();
  }

  const range = { min: 0, max: 1, step: 0.01, value: alike };
  const alikeness = slider(
    voice.say("alike"),
    range,
    (value) => voice.number(value, 2),
    (value) => {
      alike = value;
      tell();
    },
  );
  const sizes = { min: 1, max: 2, step: 0.01, value: size };
  const worse = slider(
    voice.say("worse"),
    sizes,
    (value) => `× ${voice.number(value, 2)}`,
    (value) => {
      size = value;
      tell();
    },
  );
  tell();
  return [chart.element, controls(alikeness.element, worse.element), says];
}
