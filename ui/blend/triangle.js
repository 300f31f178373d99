// All mixes of three models: a hexagon for each, and a line around those as good as the best.

const [WIDTH, HEIGHT, SIDE] = [400, 400, 360];
const BASE = 52 + (SIDE * Math.sqrt(3)) / 2;
const CORNERS = [[(WIDTH - SIDE) / 2, BASE], [WIDTH / 2, 52], [(WIDTH + SIDE) / 2, BASE]];
const NEIGHBOURS = [[-1, 0, 1], [0, -1, 1], [1, -1, 0], [1, 0, -1], [0, 1, -1], [-1, 1, 0]];

const at = (shares) => [0, 1].map((axis) => shares.reduce((total, share, n) => total + (share * CORNERS[n][axis]) / 100, 0));
const moved = (shares, by, ...steps) => shares.map((share, n) => steps.reduce((total, step) => total + by * step[n], share));

export default function ({ parentElement, data, setTriggerValue }) {
  const { cells, step, models } = data;
  const isGood = new Set(cells.filter((cell) => cell.asGood).map((cell) => cell.shares.join()));
  const corner = (shares, n) => at(moved(shares, step / 3, NEIGHBOURS[n % 6], NEIGHBOURS[(n + 1) % 6]));
  const readout = element("p", {}, data.hint);

  const hexagons = cells.map(({ shares, shade, words }) => {
    const d = `${through(NEIGHBOURS.map((_, n) => corner(shares, n)))}Z`;
    const hexagon = element("path", { class: "cell", d, "fill-opacity": shade, "data-shares": shares.join() });
    hexagon.onpointerenter = () => (readout.textContent = words);
    hexagon.onclick = () => setTriggerValue("picked", shares);
    return hexagon;
  });
  const border = cells
    .filter((cell) => cell.asGood)
    .flatMap(({ shares }) =>
      NEIGHBOURS.map((next, n) =>
        isGood.has(moved(shares, step, next).join()) ? "" : through([corner(shares, n + 5), corner(shares, n)]),
      ),
    );
  const names = models.map((name, n) => {
    const [x, y] = [[6, BASE + 30], [WIDTH / 2, 14], [WIDTH - 6, BASE + 30]][n];
    const words = name.length > 20 ? `${name.slice(0, 19)}…` : name;
    return element("text", { x, y, "text-anchor": ["start", "middle", "end"][n] }, words);
  });
  const marks = data.blends.map(({ side, shares, colour }) =>
    element(
      "g",
      { class: "mark", transform: `translate(${at(shares)})` },
      element("path", { d: "M0,0L-8,-16H8Z", fill: colour }),
      element("circle", { cy: -22, r: 10, fill: colour }),
      element("text", { y: -17.5 }, side),
    ),
  );
  const [x, y] = at(data.best);
  const svg = element(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": data.takeaway },
    ...hexagons,
    element("path", { class: "border", d: border.join("") }),
    element("text", { class: "best", x, y: y + 6 }, "★"),
    ...names,
    ...marks,
  );
  svg.onpointerleave = () => (readout.textContent = data.hint);
  const [worst, best] = data.ends;
  const legend = element("div", { class: "legend" }, worst, element("i"), best);
  parentElement.querySelector("figure")?.remove();
  parentElement.append(element("figure", {}, svg, legend, readout));
}
