// One model's slider, for a mouse, the keys and a finger.

import { html, svg } from "../dom.js";

/** @import { Model } from "./view.js" */
/**
 * @typedef {object} Hand A slider tells its panel through these what the visitor's hand does.
 * @property {() => void} hold
 * @property {(value: number) => void} move
 * @property {() => void} undo It goes back to the shares at the time of `hold`.
 * @property {() => void} release
 * @property {(() => void) | null} toggleLock
 */

const SLIP = 8; // pixels that a finger goes sideways before it drags
const THUMB = 1.2; // its width in em, as in the style sheet
const LOCK = "M5 9h10v8H5zM7 9V6a3 3 0 0 1 6 0v3";

/**
 * @param {Model} model
 * @param {string} side
 * @param {Hand} hand
 */
export function slider({ label, colour }, side, hand) {
  const input = html("input", {
    type: "range",
    role: "slider",
    min: 0,
    max: 100,
    "aria-label": `${label}, share of blend ${side}`,
  });
  const output = html("span", { class: "share" });
  const words = `Lock ${label} in blend ${side}`;
  const lock =
    hand.toggleLock &&
    html(
      "button",
      {
        class: "lock",
        type: "button",
        "aria-label": words,
        title: words,
        onclick: hand.toggleLock,
      },
      svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: LOCK })),
    );
  const title = html("span", { class: "name", title: label }, label);
  const row = html(
    "div",
    { class: "weight", style: `--model:${colour}` },
    title,
    input,
    output,
    lock,
  );
  let isTouched = false;
  let shown = 0;

  // A browser moves the thumb as soon as a finger lands, though it may have come to scroll.
  // So only a tap or a sideways drag counts, and one that turns into a scroll is taken back.
  /** @type {(down: PointerEvent, signal: AbortSignal) => void} */
  const follow = (down, signal) => {
    const { left, width } = input.getBoundingClientRect();
    const thumb = THUMB * Number.parseFloat(getComputedStyle(input).fontSize);
    /** @param {PointerEvent} event */
    const moveTo = ({ clientX }) => {
      const part = (clientX - left - thumb / 2) / (width - thumb);
      hand.move(Math.round(100 * Math.min(Math.max(part, 0), 1)));
    };
    /** @type {(kind: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) => void} */
    const on = (kind, listener) => input.addEventListener(kind, listener, { signal });
    let isDrag = false;
    let isTap = true;
    isTouched = true;
    on("pointermove", (event) => {
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY].map(
        Math.abs,
      );
      isTap &&= Math.max(across, along) <= SLIP;
      isDrag ||= across > Math.max(along, SLIP);
      if (isDrag) moveTo(event);
    });
    on("pointerup", (event) => {
      isTouched = false;
      if (isTap) moveTo(event);
    });
    on("pointercancel", hand.undo);
  };

  input.addEventListener("input", () => {
    if (isTouched) input.valueAsNumber = shown;
    else hand.move(input.valueAsNumber);
  });
  input.addEventListener("pointerdown", (down) => {
    if (input.disabled) return;
    const ends = new AbortController();
    const end = () => {
      ends.abort();
      hand.release();
    };
    hand.hold();
    if (down.pointerType === "touch") follow(down, ends.signal);
    for (const kind of ["pointerup", "pointercancel"])
      window.addEventListener(kind, end, { signal: ends.signal });
  });
  for (const kind of ["touchend", "touchcancel"]) {
    input.addEventListener(kind, () => {
      isTouched = false;
    });
  }

  /** @type {(share: number, percent: number, isLocked: boolean) => void} */
  const show = (share, percent, isLocked) => {
    input.disabled = isLocked;
    input.valueAsNumber = shown = share;
    row.style.setProperty("--share", String(share / 100));
    lock?.setAttribute("aria-pressed", String(isLocked));
    if (output.textContent === `${percent}%`) return;
    output.textContent = `${percent}%`;
    input.setAttribute("aria-valuetext", `${percent}%`);
  };
  return { row, show };
}
