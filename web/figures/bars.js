// Bars with their intervals, from a common origin.

import { html, svg } from "../dom.js";
import { label, line, linear, look, plot, shortened, WIDE, widthOf } from "./plot.js";

/**
 * @param {import("./view.js").Bars} bars
 * @param {import("./voice.js").Voice} voice
 */
export function bars({ bars, origin, axis }, voice) {
  const reach = [origin, ...bars.flatMap((bar) => [bar.low, bar.high])];
  const chart = plot((width) => {
    const longest = 16 + Math.max(...bars.map((bar) => widthOf(bar.name)));
    const left = width > WIDE ? Math.min(longest, 0.56 * width) : 0;
    const x = linear([Math.min(...reach), Math.max(...reach)], [left + 1, width - 54]);
    let y = 0;
    const marks = bars.map(({ name, colour, value, low, high, shown, title }, n) => {
      if (title && n > 0) y += 12;
      const heading = title && label(0, y + 12, shortened(title, width), look("bold"));
      if (title) y += 20;
      y += left ? 32 : 44;
      const middle = y - 15;
      const bar = {
        x: Math.min(x(origin), x(value)),
        y: middle - 9,
        width: Math.abs(x(value) - x(origin)),
        height: 18,
      };
      return [
        heading,
        left
          ? label(left - 10, middle + 4.5, shortened(name, left - 10), look("end"))
          : label(0, middle - 15, shortened(name, width)),
        svg("rect", { ...bar, rx: 2, ...look("solid", colour) }),
        line(x(origin), middle - 12, x(origin), middle + 12, look("link thin")),
        svg("path", {
          d: `M${x(low)} ${middle - 4}v8m0 -4H${x(high)}m0 -4v8`,
          ...look("stroke thin", "var(--ink)"),
        }),
        label(Math.max(x(high), x(origin)) + 7, middle + 4.5, shown, look("bold")),
      ];
    });
    return { height: y, marks };
  }, voice.say("alt"));
  return [
    chart.element,
    html("small", { class: "source" }, `${voice.say(axis)} ${voice.say("whiskers")}`),
  ];
}
