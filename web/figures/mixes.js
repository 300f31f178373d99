// The run's own models as posts, and between each two the accuracy of all their mixes.

import { html } from "../dom.js";
import { caption, controls, slider } from "./parts.js";
import {
  around,
  dot,
  grid,
  inside,
  label,
  line,
  linear,
  look,
  path,
  plot,
  ticks,
  WIDE,
} from "./plot.js";

/** @import { Arch } from "./view.js" */

/**
 * @param {import("./view.js").Mixes} mixes
 * @param {import("./voice.js").Voice} voice
 */
export function mixes({ arches, colour }, voice) {
  const stops = arches[0].accuracies.length - 1;
  const best = arches.reduce((one, other) => (other.gain > one.gain ? other : one));
  let at = arches.indexOf(best) * stops + best.chosen;
  const says = caption();
  const heights = around(
    arches.flatMap((arch) => arch.accuracies),
    0.18,
  );
  /** @param {Arch} arch */
  const ends = ({ accuracies }) => [accuracies[0], accuracies[stops]];
  /** @param {number} place */
  const located = (place) => {
    const n = Math.min(arches.length - 1, Math.floor(place / stops));
    return { arch: arches[n], stop: place - n * stops };
  };
  /** @type {[string, (arch: Arch) => string][]} */
  const rows = [
    ["gain", (arch) => voice.signed(100 * arch.gain, 1) + (arch.is_clear ? "" : "*")],
    ["alike", (arch) => voice.number(arch.alike, 2)],
    ["apart", (arch) => voice.number(100 * Math.abs(ends(arch)[0] - ends(arch)[1]), 1)],
  ];

  const chart = plot((width) => {
    const isWide = width > WIDE;
    const isInline = isWide || arches.length === 1; // a row's name, beside its values or above
    const [left, floor] = isWide ? [150, 230] : [44, 200];
    const pitch = isInline ? 24 : 42;
    const [x, y] = [
      linear([0, arches.length * stops], [left, width - (isWide ? 40 : 10)]),
      linear(heights, [floor, 26]),
    ];
    const posts = [...arches.map((arch) => arch.first), arches[arches.length - 1].second].map(
      (model, n) => {
        const { arch, stop } = located(n * stops);
        const [across, level] = [x(n * stops), y(arch.accuracies[stop])];
        const name = model.name.length > 14 ? `${model.name.slice(0, 13)}…` : model.name;
        return [
          line(across, level, across, floor, look("stroke", model.colour)),
          dot(across, level, 6, look("solid edged", model.colour)),
          label(
            inside(across, name, width),
            floor + 18,
            name,
            look("middle bold tinted", model.colour),
          ),
        ];
      },
    );
    const curves = arches.map((arch, n) => {
      const bar = Math.max(...ends(arch));
      const points = arch.accuracies.map((value, stop) => [x(n * stops + stop), y(value)]);
      const above = points.map(([across, level]) => [across, Math.min(level, y(bar))]);
      const middle = x((n + 0.5) * stops);
      return [
        path(above, look("solid pale", colour)),
        line(points[0][0], y(bar), points[stops][0], y(bar), look("dashed thin")),
        path(points, look("stroke", colour)),
        ...rows.map(([, value], row) =>
          label(
            middle,
            floor + (isInline ? 48 : 65) + pitch * row,
            value(arch),
            row ? look("middle") : look("middle bold tinted", colour),
          ),
        ),
      ];
    });
    const names = rows.map(([name], row) => {
      const top = floor + 31 + pitch * row;
      return [
        line(0, top, width, top, look("grid")),
        label(0, top + (isInline ? 17 : 15), voice.say(name), look(isInline ? "" : "tick")),
      ];
    });
    const { arch, stop } = located(at);
    const values = ticks(heights, 5);
    const decimals = values.every((value) => Math.abs(100 * value - Math.round(100 * value)) < 1e-6)
      ? 0
      : 1;
    const marks = [
      label(0, 12, voice.say("y"), look("bold")),
      grid(y, values, [left, x(arches.length * stops)], (value) => voice.percent(value, decimals)),
      ...names,
      ...curves,
      ...posts,
      dot(x(at), y(arch.accuracies[stop]), 7.5, look("solid edged", colour)),
    ];
    return { height: floor + 34 + pitch * rows.length, marks };
  }, voice.say("alt"));

  /** @param {number} place */
  function mixAt(place) {
    const { arch, stop } = located(place);
    const shares = [1 - stop / stops, stop / stops];
    const parts = [arch.first, arch.second].map(
      (model, n) => shares[n] && `${voice.percent(shares[n])} ${model.name}`,
    );
    return parts.filter(Boolean).join(" + ");
  }

  const range = { min: 0, max: arches.length * stops, step: 1, value: at };
  const mix = slider(voice.say("mix"), range, mixAt, (place) => {
    at = place;
    const { arch, stop } = located(at);
    says.textContent = voice.say("says", {
      accuracy: voice.percent(arch.accuracies[stop], 1),
    });
    chart.redraw();
  });
  mix.set(at);
  const note =
    arches.some((arch) => !arch.is_clear) && html("small", { class: "source" }, voice.say("luck"));
  return [chart.element, note, controls(mix.element, says)];
}
