// Long words get smaller type, so that nothing is ever pushed off a slide.

export const WIDTH = 1280;
export const HEIGHT = 720;
const SMALLEST = 10;

/** @type {(box: Element) => number} */
const typeSize = (box) => Number.parseFloat(getComputedStyle(box).fontSize);

/** @type {(box: Element) => boolean} */
const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @type {(slide: HTMLElement, selector: string) => HTMLElement[]} */
const within = (slide, selector) => [...slide.querySelectorAll(selector)].filter(isHtml);

/** @type {(element: Element) => element is HTMLElement} */
const isHtml = (element) => element instanceof HTMLElement;

/** @param {HTMLElement} box */
function shrink(box) {
  box.style.fontSize = "";
  for (let size = typeSize(box) - 1; size >= SMALLEST && overflows(box); size--) {
    box.style.fontSize = `${size}px`;
  }
}

/** @param {HTMLElement} slide Its boxes of the class `fits` all get one size. */
export function fitWords(slide) {
  const boxes = within(slide, ".fits");
  for (const box of [...within(slide, ".ballot + footer"), slide, ...boxes]) shrink(box);
  const smallest = Math.min(...boxes.map(typeSize));
  for (const box of boxes) box.style.fontSize = `${smallest}px`;
}

/**
 * Says what size a slide's text has shrunk to, and whether some of it is cut off even so.
 * @param {HTMLElement} slide
 */
export function measured(slide) {
  const boxes = [slide, ...within(slide, ".ballot .fits, .plate > div")];
  return { size: Math.min(...boxes.map(typeSize)), is_cut: boxes.some(overflows) };
}
