// The two figures that are only accuracy by gap: that of some models, and that of a hall.

import { byGap } from "./by-gap.js";
import { heightWithin } from "./frame.js";
import { plot } from "./plot.js";

/** @import { Series } from "./by-gap.js" */
/** @import { Given } from "./figure.js" */
/** @import { Shape } from "./frame.js" */
/** @import { Voice } from "./voice.js" */

/** @type {Shape[]} */
const SHAPES = ["circle", "square", "diamond", "triangle", "ring"];

/**
 * @param {Voice} voice
 * @param {string} title The name of the word that stands above the plot.
 */
export function gapAxes(voice, title = "y") {
  return {
    x: voice.say("x"),
    y: voice.say(title),
    gap: (/** @type {number} */ gap) => voice.short(Number(gap.toPrecision(3)), 6),
    percent: (/** @type {number} */ share) => voice.percent(share),
  };
}

/**
 * @param {import("./view.js").Gaps} gaps
 * @param {Voice} voice
 * @param {Given} given
 */
export function gaps({ series }, voice, { height }) {
  const chart = plot((width) => {
    const isRoomy = width > 560;
    const apart = Math.min(isRoomy ? 5 : 2.5, 24 / series.length);
    const all = series.map(({ bands, ...model }, n) => ({
      ...model,
      points: bands,
      shape: SHAPES[n % SHAPES.length],
      size: isRoomy ? 3.8 : 2.8,
      aside: apart * (n - (series.length - 1) / 2),
    }));
    return byGap(width, heightWithin(height, 420), all, gapAxes(voice));
  }, voice.say("alt"));
  return [chart.element];
}

/**
 * @param {import("./view.js").Hall} drawing
 * @param {Voice} voice
 * @param {Given} given
 */
export function hall(drawing, voice, { height, votes }) {
  const { sigma, widest, names, room_colour: room, model_colour: model } = drawing;
  /** @type {(key: keyof import("./figure.js").Votes, colour: string, shape: Shape, size: number) => Series} */
  const marked = (key, colour, shape, size) => {
    const points = (votes?.[key] ?? []).map(([gap, accuracy]) => ({ gap, accuracy }));
    return { name: names[key], colour, shape, size, points };
  };
  const all = [
    marked("each_round", `color-mix(in srgb, ${room} 45%, transparent)`, "circle", 4.5),
    marked("member", room, "circle", 7.5),
    marked("majority", room, "ring", 11),
    marked("model_here", model, "square", 5.5),
  ];
  if (sigma) all.push({ name: names.model_curve, colour: model, sigma });
  const layout = { ...gapAxes(voice), widest, lowest: 0 };
  const chart = plot(
    (width) => byGap(width, heightWithin(height, 320), all, layout),
    voice.say("alt"),
  );
  return [chart.element];
}
