// Two noisy guesses, their difference, and the chance that it has the right sign.

import { html, svg } from "../dom.js";
import { chanceRight } from "../normal.js";
import { misfit } from "./arithmetic.js";
import { overlap } from "./overlap.js";
import { button, caption, controls, slider } from "./parts.js";
import { dot, grid, label, line, linear, look, path, plot, rail } from "./plot.js";

const ROOMY = 380;

/**
 * @param {import("./view.js").Bells} bells
 * @param {import("./voice.js").Voice} voice
 * @param {number | null} own The reader's σ, if they have a record.
 */
export function bells(
  { bands, model, is_fitted: isFitted, has_curve: hasCurve, ...start },
  voice,
  own,
) {
  let { sigma, gap } = start;
  const widest = bands[bands.length - 1].gap;
  const says = caption();
  const chance = () => {
    const share = chanceRight(gap, sigma);
    return share > 0.995 ? `>${voice.percent(0.99)}` : voice.percent(share);
  };
  const working = html("p", { class: "working" });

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

  const shapes = plot((width) => {
    const tall = width > ROOMY ? 92 : hasCurve ? 62 : 80;
    const widerName = hasCurve ? "√2 × σ" : voice.say("wider");
    const layout = { span: 9.5 * start.sigma, tall, widerName };
    return overlap(width, { gap, sigma, chance: chance() }, layout, voice);
  }, voice.say("alt"));
  const curve = plot(drawCurve, voice.say("curve"));

  function tell() {
    const values = { sigma: voice.amount(sigma), gap: voice.amount(gap), chance: chance() };
    const missed = voice.say("misses", { misfit: voice.number(100 * misfit(bands, sigma), 1) });
    says.textContent = voice.say("says", values) + (hasCurve ? ` ${missed}` : "");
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
    isFitted && button(voice.say("model"), () => noise.set(start.sigma)),
    own && button(voice.say("you", { value: voice.amount(own) }), () => noise.set(own)),
  ];
  tell();
  const sliders = controls(gaps.element, noise.element);
  if (!hasCurve) return [shapes.element, sliders, says];
  const both = html("div", { class: "abreast even" }, shapes.element, curve.element);
  return [both, sliders, working, controls(says, presets)];
}
