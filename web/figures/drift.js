// Words along the scale, each where it is most typical.

import { label, linear, plot, rail, WIDE } from "./plot.js";

const SMALLEST = 13;

/**
 * @param {import("./view.js").Drift} drift
 * @param {import("./voice.js").Voice} voice
 */
export function drift({ terms, span }, voice) {
  const along = linear(span, [0, 100]);
  const drawn = plot((width) => {
    const [lanes, largest] = width > WIDE ? [7, 30] : [9, 22];
    const x = linear(span, [18, width - 18]);
    const pitch = 1.1 * largest;
    /** @type {number[][][]} */
    const taken = Array.from({ length: lanes }, () => []);
    const marks = terms.map(([term, at], rank) => {
      const size = largest * (SMALLEST / largest) ** ((rank / terms.length) ** 0.7);
      const half = 0.26 * size * term.length + 6;
      const centre = Math.min(Math.max(x(at), half), width - half);
      const lane = taken
        .map((_, n) => (3 + 4 * rank + n) % lanes)
        .find((n) => taken[n].every(([other, reach]) => Math.abs(other - centre) > half + reach));
      if (lane === undefined) return null;
      taken[lane].push([centre, half]);
      const hue = `color-mix(in oklch, var(--newer) ${along(at).toFixed()}%, var(--older))`;
      const style = `--hue:${hue};font-size:${size}px`;
      return label(centre, pitch * (lane + 0.8), term, { class: "term middle tinted", style });
    });
    const floor = pitch * lanes + 10;
    return { height: floor + 24, marks: [marks, rail(x, span, floor, voice.tick)] };
  }, voice.say("alt"));
  return [drawn.element];
}
