// Two noisy guesses, their difference, and the chance that it has the right sign.

import { html, svg } from "../dom.js";
import { bell, chanceRight } from "../normal.js";
import { misfit } from "./arithmetic.js";
import { button, caption, controls, slider } from "./parts.js";
import { dot, grid, inside, label, line, linear, look, path, plot, rail } from "./plot.js";

/** @import { Axis } from "./plot.js" */

const REACH = 3;
const ROOMY = 380;

/**
 * @param {import("./view.js").Bells} bells
 * @param {import("./voice.js").Voice} voice
 * @param {number | null} own The reader's σ, if they have a record.
 */
export function bells({ bands, model, is_fitted: isFitted, ...start }, voice, own) {
  let { sigma, gap } = start;
  const widest = bands[bands.length - 1].gap;
  const says = caption();
  const chance = () => {
    const share = chanceRight(gap, sigma);
    return share > 0.995 ? `>${voice.percent(0.99)}` : voice.percent(share);
  };
  const working = html("p", { class: "working" });

  /** @param {number} width */
  function drawBells(width) {
    const wider = Math.SQRT2 * sigma;
    const [least, most] = [Math.min(-REACH * sigma, gap - REACH * wider), gap + REACH * wider];
    const spare = Math.max(0, 9.5 * start.sigma - (most - least)) / 2;
    const x = linear([least - spare, most + spare], [2, width - 2]);
    const tall = width > ROOMY ? 92 : 62;
    const [upper, lower] = [tall + 58, 2 * tall + 92];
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
    const [before, after] = [
      whole.filter(([at]) => at < cut[0]),
      whole.filter(([at]) => at > cut[0]),
    ];
    const right = `${voice.say("right")}: ${chance()}`;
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
      measure(x(gap), x(gap + wider), lower - low * Math.exp(-0.5), "√2σ", true),
      label(x(0) - 12, lower + 18, voice.say("wrong"), look("end soft")),
      label(x(0) + 12, lower + 18, right, look("bold tinted", "var(--accent)")),
    ];
    return { height: lower + 26, marks };
  }

  /** @param {number} width */
  function drawCurve(width) {
    const floor = width > ROOMY ? 256 : 176;
    const lowest = Math.min(0.5, ...bands.map((band) => band.accuracy));
    const span = [0, 1.03 * widest];
    const [x, y] = [linear(span, [42, width - 12]), linear([lowest, 1], [floor, 48])];
    /** @param {number} noise */
    const along = (noise) =>
      Array.from({ length: 81 }, (_, n) => (span[1] * n) / 80).map((at) => [
        x(at),
        y(chanceRight(at, noise)),
      ]);
    const [atX, atY] = [x(gap), y(chanceRight(gap, sigma))];
    /** @type {(words: string, hue: string, dx?: number) => SVGElement} */
    const key = (words, hue, dx = 0) => svg("tspan", { dx, ...look("tinted", hue) }, words);
    const marks = [
      label(0, 12, voice.say("curve"), look("bold")),
      grid(y, lowest < 0.25 ? [0.25, 0.5, 0.75, 1] : [0.5, 0.75, 1], [42, width - 12], (v) =>
        voice.percent(v),
      ),
      rail(x, span, floor, (value) => voice.short(value, 6)),
      label(width - 12, floor + 36, voice.say("x"), look("end")),
      bands.map(({ gap: at, low, high }) =>
        line(
          x(at),
          y(Math.max(lowest, low)),
          x(at),
          y(high),
          look("stroke thin pale", model.colour),
        ),
      ),
      own && path(along(own), look("stroke dotted", "var(--ink)")),
      path(along(sigma), look("stroke", "var(--accent)")),
      bands.map((band) => dot(x(band.gap), y(band.accuracy), 3.6, look("solid", model.colour))),
      line(atX, atY, atX, floor, look("link thin")),
      dot(atX, atY, 7.5, look("solid edged", "var(--accent)")),
      label(
        Math.min(atX + 11, width - 40),
        atY + (atY < floor - 30 ? 20 : -12),
        chance(),
        look("bold tinted", "var(--accent)"),
      ),
      svg(
        "text",
        { x: 0, y: 32 },
        key(`— ${voice.say("formula")}`, "var(--accent)"),
        key(`● ${voice.say("measured")}`, model.colour, 14),
        own && key(`┄ ${voice.say("yours")}`, "var(--ink)", 14),
      ),
    ];
    return { height: floor + 42, marks };
  }

  const shapes = plot(drawBells, voice.say("alt"));
  const curve = plot(drawCurve, voice.say("curve"));
  const both = html("div", { class: "abreast even" }, shapes.element, curve.element);

  function tell() {
    const values = { sigma: voice.amount(sigma), gap: voice.amount(gap), chance: chance() };
    const missed = voice.say("misses", { misfit: voice.number(100 * misfit(bands, sigma), 1) });
    says.textContent = `${voice.say("says", values)} ${missed}`;
    const widths = voice.number(gap / (Math.SQRT2 * sigma), 2);
    working.textContent = voice.say("working", { ...values, widths });
    shapes.redraw();
    curve.redraw();
  }

  /** @param {number} value */
  const amount = (value) => voice.say("amount", { value: voice.amount(value) });
  const gaps = slider(
    voice.say("gap"),
    { min: 0, max: widest, step: "any", value: gap },
    amount,
    (value) => {
      gap = value;
      tell();
    },
  );
  const [min, max] = [Math.min(sigma / 5, own ?? sigma), Math.max(3 * sigma, own ?? 0)];
  const noise = slider(
    voice.say("sigma"),
    { min, max, step: "any", value: sigma },
    amount,
    (value) => {
      sigma = value;
      tell();
    },
  );
  const presets = [
    isFitted &&
      button(voice.say("model", { value: voice.amount(start.sigma) }), () =>
        noise.set(start.sigma),
      ),
    own && button(voice.say("you", { value: voice.amount(own) }), () => noise.set(own)),
  ];
  tell();
  return [both, controls(gaps.element, noise.element), working, controls(says, presets)];
}

/**
 * A bell's edge, from the floor at its left to the floor at its right.
 * @param {Axis} x
 * @param {number} centre
 * @param {number} spread
 * @param {number} floor
 * @param {number} tall
 */
function outline(x, centre, spread, floor, tall) {
  const [left, right] = [x(centre - REACH * spread), x(centre + REACH * spread)];
  const edge = Array.from({ length: 81 }, (_, n) => [
    left + ((right - left) * n) / 80,
    floor - (tall * bell(REACH * (n / 40 - 1))) / bell(0),
  ]);
  return [[left, floor], ...edge, [right, floor]];
}

/**
 * A length between two ticks, with its name above it or after it.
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
