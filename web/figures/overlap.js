// The bells of two noisy guesses, and under them the bell of their difference.

import { svg } from "../dom.js";
import { bell } from "../normal.js";
import { inside, label, line, linear, look, path } from "./plot.js";

/** @import { Axis } from "./plot.js" */

const REACH = 3;
const ROOM = 0.7; // for the labels beside narrow bells, as a share of the gap

/**
 * @param {number} width
 * @param {{gap: number, sigma: number, chance: string}} now
 * @param {{span: number, tall: number, widerName: string}} layout The span is the least to show.
 * @param {import("./voice.js").Voice} voice
 */
export function overlap(width, { gap, sigma, chance }, { span, tall, widerName }, voice) {
  const wider = Math.SQRT2 * sigma;
  const least = Math.min(-REACH * sigma, gap - REACH * wider, -ROOM * gap);
  const most = gap + Math.max(REACH * wider, ROOM * gap);
  const spare = Math.max(0, span - (most - least)) / 2;
  const x = linear([least - spare, most + spare], [2, width - 2]);
  const upper = tall + 58;
  const lower = 2 * tall + 92;
  const shapes = [
    { centre: 0, hue: "var(--older)", words: voice.say("first"), side: -1 },
    { centre: gap, hue: "var(--newer)", words: voice.say("second"), side: 1 },
  ].map(({ centre, hue, words, side }) => [
    path(outline(x, centre, sigma, upper, tall), look("area", hue)),
    line(x(centre), upper - tall - 10, x(centre), upper, look("stroke thin", hue)),
    label(
      inside(x(centre) + side * (10 + 3.4 * words.length), words, width),
      upper - tall - 8,
      words,
      look("middle bold tinted", hue),
    ),
  ]);
  const low = tall / Math.SQRT2;
  const whole = outline(x, gap, wider, lower, low);
  const cut = [x(0), lower - (low * bell(gap / wider)) / bell(0)];
  const before = whole.filter(([at]) => at < cut[0]);
  const after = whole.filter(([at]) => at > cut[0]);
  const right = `${voice.say("right")}: ${chance}`;
  const marks = [
    label(0, 12, voice.say("guesses"), look("bold")),
    ...shapes,
    line(0, upper, width, upper, look("rule")),
    measure(x(0), x(gap), upper - tall - 10, "Δ"),
    measure(x(gap), x(gap + sigma), upper - tall * Math.exp(-0.5), "σ", true),
    label(0, upper + 30, voice.say("difference"), look("bold")),
    path([...before, cut, [x(0), lower]], look("area faint", "var(--soft)")),
    path([[x(0), lower], cut, ...after], look("area strong", "var(--accent)")),
    line(0, lower, width, lower, look("rule")),
    line(x(0), lower - low - 4, x(0), lower + 5, look("stroke thin", "var(--ink)")),
    label(x(0), lower + 18, "0", look("tick middle")),
    measure(x(gap), x(gap + wider), lower - low * Math.exp(-0.5), widerName, true),
    label(x(0) - 12, lower + 18, voice.say("wrong"), look("end soft")),
    label(x(0) + 12, lower + 18, right, look("bold tinted", "var(--accent)")),
  ];
  return { height: lower + 26, marks };
}

/**
 * Traces a bell's edge, from the floor at its left to the floor at its right.
 * @param {Axis} x
 * @param {number} centre
 * @param {number} spread
 * @param {number} floor
 * @param {number} tall
 */
function outline(x, centre, spread, floor, tall) {
  const left = x(centre - REACH * spread);
  const right = x(centre + REACH * spread);
  const edge = Array.from({ length: 81 }, (_, n) => [
    left + ((right - left) * n) / 80,
    floor - (tall * bell(REACH * (n / 40 - 1))) / bell(0),
  ]);
  return [[left, floor], ...edge, [right, floor]];
}

/**
 * Draws a length between two ticks, with its name above it or after it.
 * @param {number} from
 * @param {number} to
 * @param {number} y
 * @param {string} name
 */
function measure(from, to, y, name, isAfter = false) {
  const d = `M${from} ${y - 4}v8m0 -4H${to}m0 -4v8`;
  return [
    svg("path", { d, ...look("stroke thin", "var(--ink)") }),
    isAfter
      ? label(to + 6, y + 2, name, look("bold"))
      : label((from + to) / 2, y - 7, name, look("bold middle")),
  ];
}
