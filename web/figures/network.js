// A sketch of a transformer: words, two layers in which each sees all others, and one number.

import { heightWithin } from "./frame.js";
import { dot, label, line, linear, look, plot, shortened } from "./plot.js";

const LAYERS = [0, 1, 2];

/**
 * @param {import("./view.js").Network} network
 * @param {import("./voice.js").Voice} voice
 * @param {import("./figure.js").Given} given
 */
export function network({ words, output, colour }, voice, given) {
  const height = heightWithin(given.height, 260);
  const chart = plot((width) => {
    const pitch = Math.min(110, width / words.length);
    const places = words.map((_, n) => width / 2 + pitch * (n - (words.length - 1) / 2));
    const y = linear([0, LAYERS.length], [height - 32, 32]);
    const middle = width / 2;
    const summit = y(LAYERS.length);
    const links = LAYERS.flatMap((layer) => {
      const above = layer + 1 < LAYERS.length ? places : [middle];
      return places.flatMap((from) =>
        above.map((to) => line(from, y(layer), to, y(layer + 1), look("link thin pale"))),
      );
    });
    const nodes = LAYERS.flatMap((layer) =>
      places.map((at) => dot(at, y(layer), 6.5, look("solid edged", "var(--soft)"))),
    );
    const marks = [
      links,
      nodes,
      words.map((word, n) =>
        label(places[n], height - 6, shortened(word, pitch), look("term middle")),
      ),
      dot(middle, summit, 9, look("solid edged", colour)),
      label(middle, 14, output, look("bold middle")),
    ];
    return { height, marks };
  }, voice.say("alt"));
  return [chart.element];
}
