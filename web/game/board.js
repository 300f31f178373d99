// Where the screens are shown. It fits them to the window, and tells a move from a slip.

import { html } from "../dom.js";

const SLOW_MS = 500;
const REST_MS = 600;
const NEAR_PX = 60;
/**
 * With less room, round.css leaves out the legend, then the title or the clue's curve, then the
 * texts' sources, and last the clue. At each step the type may shrink to its `smallest` size.
 */
const SQUEEZES = [
  { room: "enough", smallest: 14 },
  { room: "little", smallest: 12 },
  { room: "less", smallest: 12 },
  { room: "least", smallest: 12 },
  { room: "none", smallest: 12 },
];

export class Board {
  root = html("div", { class: "board" }, html("p", { class: "waiting" }, "Dealing…"));
  #closing = new AbortController();
  #last = { time: -REST_MS, x: 0, y: 0, key: "" };
  #key = "";
  #isCovered = false;

  /** @param {ParentNode} parent */
  constructor(parent) {
    parent.append(this.root);
    this.listen(window, "resize", () => this.#fit());
    this.listen(document, "keydown", (event) => this.#press(event));
    this.listen(this.root, "pointerdown", (event) => this.#touch(event));
    this.listen(this.root, "click", (event) => this.#click(event));
    this.listen(window, "popstate", () => this.#rest());
  }

  /**
   * Listen until the board is closed.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} action
   */
  listen(target, type, action) {
    target.addEventListener(type, action, { capture: true, signal: this.#closing.signal });
  }

  get isClosed() {
    return this.#closing.signal.aborted;
  }

  close() {
    this.#closing.abort();
    this.root.remove();
  }

  /**
   * @param {HTMLElement} screen
   * @param {string} [focus] What takes the focus and stays in view, if not the screen's top.
   */
  show(screen, focus) {
    const hadFocus = this.root.matches(":focus-within");
    this.root.replaceChildren(screen);
    if (!focus) for (const each of this.#ancestors()) each.scrollTop = 0;
    this.#fit();
    const first = screen.querySelector(focus ?? ".verdict") ?? screen.querySelector("[tabindex]");
    if (hadFocus && first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  /**
   * Wait for something, and pale the board if that takes long.
   * @template T
   * @param {Promise<T>} promise
   */
  waitFor(promise) {
    const timer = setTimeout(() => this.root.classList.add("slow"), SLOW_MS);
    return promise.finally(() => {
      clearTimeout(timer);
      this.root.classList.remove("slow");
    });
  }

  get #hasOpenSheet() {
    return this.root.querySelector("dialog[open]") !== null;
  }

  /** @returns {Generator<Element>} */
  *#ancestors() {
    for (let node = this.root.parentNode; node; ) {
      if (node instanceof Element) yield node;
      node = node instanceof ShadowRoot ? node.host : node.parentNode;
    }
  }

  /** Shrink the cards' type until all of it is on the screen. */
  #fit() {
    const table = this.root.querySelector(".round .table");
    if (!(table instanceof HTMLElement)) return;
    const scrolled = [...this.#ancestors()].reduce((sum, each) => sum + each.scrollTop, 0);
    const top = this.root.getBoundingClientRect().top + scrolled;
    this.root.style.setProperty("--screen", `calc(100dvh - ${top + 8}px)`);
    const overflows = (/** @type {Element} */ words) =>
      words.scrollHeight > words.clientHeight + 1 || words.scrollWidth > words.clientWidth + 1;
    const isTooLarge = () => [...table.querySelectorAll(".words")].some(overflows);
    for (const { room, smallest } of SQUEEZES) {
      this.root.dataset.room = room;
      table.style.fontSize = "";
      let size = Number.parseFloat(getComputedStyle(table).fontSize);
      while (size > smallest && isTooLarge()) table.style.fontSize = `${--size}px`;
      if (!isTooLarge()) return;
    }
  }

  /** The player has done something else, so the next click repeats nothing. */
  #rest() {
    this.#last.time = -REST_MS;
  }

  /**
   * Note whether the host's menu lies over the board. A tap beside that menu only closes it.
   * @param {PointerEvent} event
   */
  #touch({ clientX, clientY }) {
    if (Math.hypot(clientX - this.#last.x, clientY - this.#last.y) >= NEAR_PX) this.#rest();
    const atTheEdge = document.elementFromPoint(
      this.root.getBoundingClientRect().left + 2,
      clientY,
    );
    const isOurs =
      this.root.contains(atTheEdge) || [...this.#ancestors()].some((a) => a === atTheEdge);
    this.#isCovered = !isOurs && !this.#hasOpenSheet;
  }

  /**
   * Swallow the second half of a double tap, which would spend the next round unseen.
   * @param {MouseEvent} event
   */
  #click(event) {
    if (!(event.target instanceof Element) || !event.target.closest("button, a")) return;
    const last = this.#last;
    const isByPointer = event.detail > 0;
    const key = isByPointer ? "" : this.#key;
    const now = { time: event.timeStamp, x: event.clientX, y: event.clientY, key };
    const isRepeated =
      key === last.key && now.time - last.time < REST_MS && !event.target.closest(".chip");
    if (isRepeated || (this.#isCovered && !key)) {
      event.preventDefault();
      event.stopPropagation();
    } else this.#last = now;
    this.#isCovered = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [target] = event.composedPath();
    const { key } = event;
    if (key !== this.#key) this.#rest();
    this.#key = key;
    const isTaken =
      key === "Enter"
        ? "button, a, summary, textarea, input:not([type=range])"
        : "input, textarea, [role=radio], [role=menuitem]";
    if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || this.#hasOpenSheet)
      return;
    if (target instanceof Element && target.matches(isTaken)) return;
    const shortcut = this.root.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    const slider = this.root.querySelector("[type=range]");
    if (shortcut instanceof HTMLElement) shortcut.click();
    else if (slider instanceof HTMLInputElement && /^Arrow(Left|Right)/.test(key)) {
      event.preventDefault();
      slider.focus();
      slider.stepUp(key === "ArrowLeft" ? -1 : 1);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}
