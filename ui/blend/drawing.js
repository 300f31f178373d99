// Elements and small charts. Lines and words are SVG in the text's colour, so they follow the theme.

const SVG_TAGS = new Set(["svg", "g", "path", "line", "text", "circle", "title", "clipPath"]);

function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const through = (points) => `M${points.map((point) => point.map((n) => n.toFixed(1))).join("L")}`;

function ticks([low, high], most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = power * [1, 2, 2.5, 5, 10].find((n) => (high - low) / (n * power) <= most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, n) => (first + n) * step + 0);
}

// Draws the axes into `svg`, and returns the functions from values to pixels.
function axes(svg, x, y) {
  const { width, height } = svg.getBoundingClientRect();
  const yTicks = ticks(y.limits, 4);
  const left = 24 + 6.6 * Math.max(...yTicks.map((value) => y.format(value).length));
  const [right, top, bottom] = [width - 6, 6, height - 34];
  const scale = ([low, high], from, to) => (value) => from + ((to - from) * (value - low)) / (high - low);
  const [toX, toY] = [scale(x.limits, left, right), scale(y.limits, bottom, top)];
  const label = (words, attributes) => element("text", { "text-anchor": "middle", ...attributes }, words);
  const room = Math.max(2, Math.floor((right - left) / (22 + 7 * x.format(Math.round(x.limits[1])).length)));
  svg.replaceChildren(
    ...yTicks.flatMap((value) => [
      element("path", { class: "grid", d: `M${left},${toY(value)}H${right}` }),
      label(y.format(value), { x: left - 4, y: toY(value) + 4, "text-anchor": "end" }),
    ]),
    ...ticks(x.limits, room)
      .filter((value) => toX(value) + 3.3 * x.format(value).length < width)
      .map((value) => label(x.format(value), { x: toX(value), y: bottom + 14 })),
    label(x.title, { x: (left + right) / 2, y: height - 4 }),
    label(y.title, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }),
  );
  return { toX, toY, width, height, top, bottom };
}
