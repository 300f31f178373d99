// Two noisy guesses, their difference, and the chance that it has the right sign.

import { html } from "../dom.js";
import { chanceRight } from "../normal.js";
import { misfit } from "./arithmetic.js";
import { byGap } from "./by-gap.js";
import { gapAxes } from "./gaps.js";
import { overlap } from "./overlap.js";
import { button, caption, controls, slider } from "./parts.js";
import { dot, label, line, look, plot } from "./plot.js";

const ROOMY = 380;

/**
 * @param {import("./view.js").Bells} bells
 * @param {import("./voice.js").Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function bells(
  { bands, model, is_fitted: isFitted, has_curve: hasCurve, ...start },
  voice,
  { ownSigma: own },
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
    /** @type {import("./by-gap.js").Series[]} */
    const all = [
      { name: voice.say("formula"), colour: "var(--accent)", sigma },
      { name: voice.say("measured"), colour: model.colour, points: bands },
    ];
    if (own)
      all.push({ name: voice.say("yours"), colour: "var(--ink)", sigma: own, isDotted: true });
    const layout = gapAxes(voice, "curve");
    const { x, y, floor, ...drawn } = byGap(width, width > ROOMY ? 298 : 218, all, layout);
    const atX = x(gap);
    const atY = y(chanceRight(gap, sigma));
    const marks = [
      drawn.marks,
      line(atX, atY, atX, floor, look("link thin")),
      dot(atX, atY, 7.5, look("solid edged", "var(--accent)")),
      label(
        Math.min(atX + 11, width - 40),
        atY + (atY < floor - 30 ? 20 : -12),
        chance(),
        look("bold tinted", "var(--accent)"),
      ),
    ];
    return { height: drawn.height, marks };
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
  const min = Math.min(sigma / 5, own ?? sigma);
  const max = Math.max(3 * sigma, own ?? 0);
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
