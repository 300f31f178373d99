// One blend: sliders that share 100 %, and a score and two charts that follow them frame by frame.

const QUIET = 150; // milliseconds after the last key, before the server is told
const IN_VIEW = 5; // sliders. More of them scroll, with the heaviest first
const SLIP = 8; // pixels that a finger goes sideways before it drags
const LOCK = "M5 9h10v8H5zM7 9V6a3 3 0 0 1 6 0v3";

class Panel {
  constructor(root, data) {
    Object.assign(this, { data, shares: data.shares, locked: new Set() });
    this.figure = element("strong");
    this.unit = element("span");
    this.cloud = element("canvas");
    this.scatter = element("svg", { role: "img", "aria-label": "Guess against truth, on tune" });
    this.byGap = element("svg", { role: "img", "aria-label": "Pairs right by gap, on tune" });
    this.sliders = data.models.map((model, place) => this.slider(model, place));
    const order = [...data.shares.keys()];
    if (order.length > IN_VIEW) order.sort((a, b) => data.shares[b] - data.shares[a]);
    this.node = element(
      "div",
      { class: "panel", style: `--blend:${data.colour}` },
      element("header", {}, element("h3", {}, `Blend ${data.side}`), this.figure, this.unit),
      element("div", { class: "sliders" }, ...order.map((place) => this.sliders[place].row)),
      element("div", { class: "charts" }, element("div", {}, this.cloud, this.scatter), element("div", {}, this.byGap)),
    );
    root.append(this.node);
    new ResizeObserver(() => this.layOut()).observe(this.scatter);
  }

  slider({ label, colour }, place) {
    const name = `${label}, share of blend ${this.data.side}`;
    const input = element("input", { type: "range", min: 0, max: 100, "aria-label": name });
    const output = element("span", { class: "share" });
    const title = element("span", { class: "name", title: label }, label);
    const row = element("div", { class: "row", style: `--model:${colour}` }, title, input, output);
    input.oninput = () => (this.isTouched ? this.draw() : this.move(place, input.valueAsNumber));
    input.onpointerdown = (down) => {
      if (input.disabled) return;
      this.isHeld = true;
      const ends = new AbortController();
      if (down.pointerType === "touch") this.follow(down, input, place, ends.signal);
      for (const kind of ["pointerup", "pointercancel"]) {
        window.addEventListener(kind, () => (ends.abort(), this.release()), { signal: ends.signal });
      }
    };
    for (const kind of ["touchend", "touchcancel"]) input.addEventListener(kind, () => (this.isTouched = false));
    if (this.data.models.length > 3) row.append(this.lock(label, place, input));
    return { row, input, output };
  }

  // A browser moves the thumb as soon as a finger lands, though it may have come to scroll.
  // So only a tap or a sideways drag counts, and one that turns into a scroll is taken back.
  follow(down, input, place, signal) {
    const { shares, from, isUnsent } = this;
    const { left, width } = input.getBoundingClientRect();
    const thumb = 1.1 * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const moveTo = ({ clientX }) => {
      const part = (clientX - left - thumb / 2) / (width - thumb);
      this.move(place, Math.round(100 * Math.min(Math.max(part, 0), 1)));
    };
    const on = (kind, listener) => input.addEventListener(kind, listener, { signal });
    let [isDrag, isTap] = [false, true];
    this.isTouched = true;
    on("pointermove", (event) => {
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY].map(Math.abs);
      isTap &&= Math.max(across, along) <= SLIP;
      isDrag ||= across > Math.max(along, SLIP);
      if (isDrag) moveTo(event);
    });
    on("pointerup", (event) => {
      this.isTouched = false;
      if (isTap) moveTo(event);
    });
    on("pointercancel", () => Object.assign(this, { shares, from, isUnsent }).draw());
  }

  lock(label, place, input) {
    const icon = element("svg", { viewBox: "0 0 20 20" }, element("path", { d: LOCK }));
    const words = `Lock ${label} in blend ${this.data.side}`;
    const button = element("button", { "aria-pressed": false, "aria-label": words, title: words }, icon);
    button.onclick = () => {
      input.disabled = !this.locked.delete(place);
      if (input.disabled) this.locked.add(place);
      button.setAttribute("aria-pressed", input.disabled);
      this.from = null;
    };
    return button;
  }

  move(place, value) {
    // From where this slider began, so that a trip to 100 % and back loses no proportions.
    if (this.from?.place !== place) this.from = { place, shares: this.shares };
    this.shares = withShare(this.from.shares, place, value, this.locked);
    this.isUnsent = true;
    this.frame ??= requestAnimationFrame(() => this.draw());
    clearTimeout(this.timer);
    if (!this.isHeld) this.timer = setTimeout(() => this.release(), QUIET);
  }

  release() {
    this.isHeld = false;
    if (!this.isUnsent) return;
    [this.isUnsent, this.sent] = [false, Date.now()];
    this.tell("moved", { shares: this.shares, at: this.sent });
  }

  get isAhead() {
    return Boolean(this.isUnsent || (this.sent && this.sent !== this.data.heard));
  }

  update(data, tell) {
    Object.assign(this, { data, tell });
    if (!this.isAhead && data.shares.some((share, model) => Math.abs(share - this.shares[model]) > 1e-6)) {
      [this.shares, this.from] = [data.shares, null];
    }
    this.layOut();
  }

  layOut() {
    const rows = window.blendRows;
    if (rows?.stamp !== this.data.stamp || !this.scatter.clientWidth) return;
    const plain = (value) => value.toLocaleString("en", { maximumSignificantDigits: 6 });
    const format = rows.isDate ? (value) => plain(value).replace(",", "") : plain;
    const { truth, guess } = rows.limits;
    const dots = axes(this.scatter, { limits: truth, title: rows.titles.truth, format }, { limits: guess, title: "Guess", format });
    this.scatter.append(element("path", { class: "guide", d: through(truth.map((end) => [dots.toX(end), dots.toY(end)])) }));
    [this.cloud.width, this.cloud.height] = [dots.width, dots.height].map((size) => size * devicePixelRatio);

    const other = scored(rows, this.data.other.shares).byGap;
    const own = scored(rows, this.shares).byGap;
    const lowest = [...own, ...other].some(([, right]) => right < 0.5) ? 0 : 0.5;
    const gaps = axes(
      this.byGap,
      { limits: [0, 1.03 * own.at(-1)[0]], title: rows.titles.gap, format: plain },
      { limits: [lowest, 1], title: "Pairs right", format: (value) => `${Math.round(100 * value)}%` },
    );
    const placed = (points) => through(points.map(([gap, right]) => [gaps.toX(gap), gaps.toY(Math.max(right, lowest))]));
    const line = element("path", { class: "own" });
    const pips = element("path", { class: "pips" });
    this.byGap.append(element("path", { class: "other", stroke: this.data.other.colour, d: placed(other) }), line, pips);
    this.view = { rows, dots, placed, line, pips };
    this.draw();
  }

  draw() {
    this.frame = null;
    const percents = apportioned(this.shares, 100);
    this.sliders.forEach(({ row, input, output }, model) => {
      input.value = this.shares[model];
      output.textContent = input.ariaValueText = `${percents[model]}%`;
      row.style.setProperty("--share", this.shares[model] / 100);
    });
    document.body.classList.toggle(`blend-${this.data.side}-is-ahead`, this.isAhead);
    if (!this.view) return;
    const { rows, dots, placed, line, pips } = this.view;
    const { blend, ...figures } = scored(rows, this.shares);
    this.write(figures);
    line.setAttribute("d", placed(figures.byGap));
    pips.setAttribute("d", figures.byGap.map((point) => `${placed([point])}h0`).join(""));

    const pen = this.cloud.getContext("2d");
    const size = blend.length > 500 ? 2 : 4;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, dots.width, dots.height);
    pen.fillStyle = this.data.colour;
    pen.globalAlpha = Math.min(0.8, 22 / Math.sqrt(blend.length));
    blend.forEach((guess, row) => {
      const y = Math.min(Math.max(dots.toY(guess), dots.top), dots.bottom);
      pen.fillRect(dots.toX(rows.truth[row]) - size / 2, y - size / 2, size, size);
    });
  }

  write(figures) {
    const { metric, exact, unit } = this.data;
    const isRough = exact !== null && this.isAhead;
    const value = exact === null || isRough ? figures[metric] : exact;
    const digits = metric === "pairs" ? 2 : this.data.digits;
    const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    const words = value.toLocaleString("en", { ...options, style: metric === "pairs" ? "percent" : "decimal" });
    this.figure.textContent = (isRough ? "≈ " : "") + words;
    this.unit.textContent = unit;
    this.node.dataset.figures = JSON.stringify({ ...figures, shares: this.shares });
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const panel = (parentElement.panel ??= new Panel(parentElement, data));
  const layOut = () => panel.layOut();
  panel.update(data, setStateValue);
  window.addEventListener("blend-rows", layOut);
  return () => window.removeEventListener("blend-rows", layOut);
}
