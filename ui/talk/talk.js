// Shows SLIDES. In the app this is a frame, and the keys and the address are also its parent's.
const WIDTH = 1280;
const HEIGHT = 720;
const sections = [...document.querySelectorAll("section")];
const notes = document.querySelector("aside");
const host = window.frameElement ? window.parent : window;
let current = 0;

function slideInAddress() {
  const asked = host === window ? location.hash.slice(1) : new URLSearchParams(host.location.search).get("slide");
  return (parseInt(asked, 10) || 1) - 1;
}

function show(number) {
  current = Math.min(Math.max(number, 0), sections.length - 1);
  sections.forEach((section, n) => section.classList.toggle("shown", n === current));
  notes.textContent = SLIDES[current].notes;
  const address = new URL(host.location.href);
  if (host === window) address.hash = current + 1;
  else address.searchParams.set("slide", current + 1);
  host.history.replaceState(host.history.state, "", address);
}

function fit() {
  const wall = document.getElementById("wall");
  wall.style.setProperty("--scale", Math.min(wall.clientWidth / WIDTH, wall.clientHeight / HEIGHT));
}

async function unpackPlotly() {
  const bytes = Uint8Array.from(atob(document.getElementById("plotly").textContent), (letter) => letter.charCodeAt(0));
  const script = document.createElement("script");
  script.textContent = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  document.head.append(script);
}

async function draw(number) {
  const { figure, slider } = SLIDES[number];
  if (!figure) return;
  const section = sections[number];
  const chart = section.querySelector("figure");
  const size = { width: chart.clientWidth, height: chart.clientHeight };
  await Plotly.newPlot(chart, figure.data, { ...figure.layout, ...size }, { displayModeBar: false, doubleClick: false });
  const input = section.querySelector("input");
  if (!input) return;
  input.oninput = () => {
    const { x, y, line } = slider.stops[input.value];
    section.querySelector("footer p").textContent = line;
    return Plotly.restyle(chart, { x, y }, [0, 1]);
  };
  await input.oninput();
}

function nudge(steps) {
  const input = sections[current].querySelector("input");
  input?.stepUp(steps);
  input?.oninput?.();
}

const actions = {
  on: () => show(current + 1),
  back: () => show(current - 1),
  notes: () => (notes.hidden = !notes.hidden),
  full: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
};
const keys = {
  ...Object.fromEntries(["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, actions.on])),
  ...Object.fromEntries(["ArrowLeft", "ArrowUp", "PageUp"].map((key) => [key, actions.back])),
  Home: () => show(0),
  End: () => show(sections.length),
  F5: actions.full, // a clicker's "start" button, which would otherwise reload the page
  f: actions.full,
  n: actions.notes,
  "+": () => nudge(1),
  "=": () => nudge(1),
  "-": () => nudge(-1),
};

// The arrows turn slides even while the slider has the focus: a clicker must always work.
function onKey(event) {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

for (const [id, action] of Object.entries(actions)) document.getElementById(id).onclick = action;
for (const target of new Set([window, host])) target.addEventListener("keydown", onKey);
addEventListener("pagehide", () => host === window || host.removeEventListener("keydown", onKey));
addEventListener("hashchange", () => show(slideInAddress()));
show(slideInAddress());

// Every chart is drawn at the start, so that turning a slide, or printing, draws nothing.
// Plotly measures type in the screen's pixels, so that happens before the slides are scaled.
(async () => {
  const carryOn = (error) => console.error(error); // on a stage, a missing chart beats a blank screen
  await unpackPlotly().catch(carryOn);
  for (const number of sections.keys()) await draw(number).catch(carryOn);
  new ResizeObserver(fit).observe(document.getElementById("wall"));
  fit();
  document.body.classList.add("ready");
})();
