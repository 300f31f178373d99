// Turning and drawing the slides. In the app this is a frame, and the address is its parent's.
const WIDTH = 1280;
const HEIGHT = 720;
const TALK = JSON.parse(document.getElementById("talk").textContent);
const sections = [...document.querySelectorAll("section")];
const host = window.frameElement ? window.parent : window;
const onTurn = []; // each is told the slide before, or null at the start
const onChange = []; // each is called when anything on a slide has changed
let current = 0;

// What this tab keeps of this talk, through a reload or a visit to another page.
const kept = {
  name: (what) => `whichnewer/${TALK.key}/${what}`,
  get(what) {
    try {
      return JSON.parse(sessionStorage.getItem(this.name(what)));
    } catch {
      return null;
    }
  },
  set(what, value) {
    try {
      sessionStorage.setItem(this.name(what), JSON.stringify(value));
    } catch {} // a browser that forbids storage still shows the talk
  },
};

const changed = () => onChange.forEach((listener) => listener());
const parameter = (name) => new URLSearchParams(host.location.search).get(name);

function slideAsked() {
  const inAddress = host === window ? location.hash.slice(1) : parameter("slide");
  return (parseInt(inAddress, 10) || kept.get("slide") || 1) - 1;
}

function show(number, isStart = false) {
  const before = current;
  current = Math.min(Math.max(number, 0), sections.length - 1);
  sections.forEach((section, n) => section.classList.toggle("shown", n === current));
  onTurn.forEach((listener) => listener(isStart ? null : before));
  changed();
  kept.set("slide", current + 1);
  const address = new URL(host.location.href);
  if (host === window) address.hash = current + 1;
  else if (!TALK.isRoom) address.searchParams.set("slide", current + 1);
  host.history.replaceState(host.history.state, "", address);
}

function fitToWindow() {
  const wall = document.getElementById("wall");
  wall.style.setProperty("--scale", Math.min(wall.clientWidth / WIDTH, wall.clientHeight / HEIGHT));
}

// Long words get smaller type, so that nothing is ever pushed off the screen.
function shrink(box) {
  box.style.fontSize = "";
  const overflows = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (let size = parseFloat(getComputedStyle(box).fontSize); overflows() && size > 10; ) box.style.fontSize = `${--size}px`;
}

function fitWords(section) {
  section.querySelectorAll(".cards + footer").forEach(shrink);
  shrink(section);
  const boxes = [...section.querySelectorAll(".fits")];
  boxes.forEach(shrink);
  const smallest = Math.min(...boxes.map((box) => parseFloat(getComputedStyle(box).fontSize)));
  for (const box of boxes) box.style.fontSize = `${smallest}px`;
}

async function drawCharts(section, { figures }) {
  for (const [n, box] of section.querySelectorAll("figure").entries()) parts.mountFigure(box, figures[n], TALK.figureStyle);
}
