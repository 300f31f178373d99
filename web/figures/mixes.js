// A panel for each two of the run's models: the accuracy of all their mixes, and what it gains.

import { html } from "../dom.js";
import { caption, controls, slider } from "./parts.js";
import {
  around,
  dot,
  grid,
  label,
  line,
  linear,
  look,
  path,
  plot,
  shortened,
  ticks,
  WIDE,
} from "./plot.js";

/** @import { Arch } from "./view.js" */

const SHOWS = 0.0005; // the least gain that is not written as 0.0
const FLOOR = 210;

/**
 * @param {import("./view.js").Mixes} mixes
 * @param {import("./voice.js").Voice} voice
 */
export function mixes({ arches, colour }, voice) {
  const stops = arches[0].accuracies.length;
  const best = arches.reduce((one, other) => (other.gain > one.gain ? other : one));
  let shown = best;
  let stop = best.chosen;
  const says = caption();
  const heights = around(
    arches.flatMap((arch) => arch.accuracies),
    0.12,
  );
  const y = linear(heights, [FLOOR, 26]);
  /** @param {Arch} arch */
  const ends = ({ accuracies }) => [accuracies[0], accuracies[stops - 1]];
  /** @param {Arch} arch */
  const mayBeLuck = (arch) => !arch.is_clear && Math.abs(arch.gain) >= SHOWS;
  /** @type {[string, (arch: Arch) => string][]} */
  const rows = [
    ["gain", (arch) => voice.signed(100 * arch.gain, 1) + (mayBeLuck(arch) ? "*" : "")],
    ["alike", (arch) => voice.number(arch.alike, 2)],
    ["apart", (arch) => voice.number(100 * Math.abs(ends(arch)[0] - ends(arch)[1]), 1)],
  ];

  /**
   * @param {Arch} arch
   * @param {number[]} across
   * @param {number} drop How much lower the second name stands, where both do not fit on a line.
   */
  function panel(arch, [left, right], drop) {
    const x = linear([0, stops - 1], [left, right]);
    const bar = y(Math.max(...ends(arch)));
    const points = arch.accuracies.map((value, n) => [x(n), y(value)]);
    const posts = [arch.first, arch.second].flatMap(({ name, colour: hue }, n) => {
      const at = n ? right : left;
      const level = y(ends(arch)[n]);
      const cut = shortened(name, (right - left + 12) / (drop ? 1 : 2));
      return [
        line(at, level, at, FLOOR, look("stroke", hue)),
        dot(at, level, 5.5, look("solid edged", hue)),
        label(
          at + (n ? 6 : -6),
          FLOOR + 16 + n * drop,
          cut,
          look(`bold tinted ${n ? "end" : ""}`, hue),
        ),
      ];
    });
    return [
      path(
        points.map(([at, level]) => [at, Math.min(level, bar)]),
        look("solid pale", colour),
      ),
      line(left, bar, right, bar, look("dashed thin")),
      path(points, look("stroke", colour)),
      ...posts,
      arch === shown && dot(x(stop), y(arch.accuracies[stop]), 7.5, look("solid edged", colour)),
    ];
  }

  const chart = plot((width) => {
    const isWide = width > WIDE;
    const isInline = isWide || arches.length === 1; // a row's name, beside its values or above
    const [left, gutter] = isWide ? [190, 48] : [50, 24];
    const each = (width - 6 - left + gutter) / arches.length;
    const drop = each < 210 ? 17 : 0;
    const pitch = isInline ? 26 : 42;
    const top = (/** @type {number} */ row) => FLOOR + 28 + drop + pitch * row;
    const panels = arches.map((arch, n) => {
      const across = [left + each * n, left + each * (n + 1) - gutter];
      const values = rows.map(([, value], row) => {
        const looks = row ? look("middle") : look("middle bold tinted", colour);
        return label((across[0] + across[1]) / 2, top(row + 1) - 8, value(arch), looks);
      });
      return [...panel(arch, across, drop), ...values];
    });
    const names = rows.map(([name], row) => [
      line(0, top(row), width, top(row), look("grid")),
      label(0, top(row) + (isInline ? 18 : 15), voice.say(name), look(isInline ? "" : "tick")),
    ]);
    const values = ticks(heights, 5);
    const areWhole = values.every(
      (value) => Math.abs(100 * value - Math.round(100 * value)) < 1e-6,
    );
    const marks = [
      label(0, 12, voice.say("y"), look("bold")),
      grid(y, values, [left - 8, width], (value) => voice.percent(value, areWhole ? 0 : 1)),
      ...names,
      ...panels,
    ];
    return { height: top(rows.length) + 2, marks };
  }, voice.say("alt"));

  /** @param {number} place */
  function mixAt(place) {
    const { first, second } = arches[Math.floor(place / stops)];
    const share = (place % stops) / (stops - 1);
    const parts = [first, second].map((model, n) => {
      const part = n ? share : 1 - share;
      return part && `${voice.percent(part)} ${model.name}`;
    });
    return parts.filter(Boolean).join(" + ");
  }

  const start = arches.indexOf(best) * stops + stop;
  const range = { min: 0, max: arches.length * stops - 1, step: 1, value: start };
  const mix = slider(voice.say("mix"), range, mixAt, (place) => {
    shown = arches[Math.floor(place / stops)];
    stop = place % stops;
    says.textContent = voice.say("says", { accuracy: voice.percent(shown.accuracies[stop], 1) });
    chart.redraw();
  });
  mix.set(start);
  const note = arches.some(mayBeLuck) && html("small", { class: "source" }, voice.say("luck"));
  return [chart.element, note, controls(mix.element, says)];
}
