// The slides as a whole: their numbers in print, and the size of their type.

/**
 * Without votes, a tally and the hall's chart are not printed, so pages have their own numbers.
 * @param {HTMLElement[]} sections
 */
export function numberPrintedPages(sections) {
  /** @param {HTMLElement[]} pages */
  function number(pages) {
    for (const [n, page] of pages.entries()) {
      page.querySelector(".number")?.replaceChildren(`${n + 1} / ${pages.length}`);
    }
  }
  const isPrinted = (/** @type {HTMLElement} */ section) =>
    !section.matches(':is([data-part="closed"], [data-part="hall"]).no-votes:not(:has(.credit))');
  addEventListener("beforeprint", () => number(sections.filter(isPrinted)));
  addEventListener("afterprint", () => number(sections));
}

/**
 * For each slide, the size that its text has shrunk to, and whether some is cut off even so.
 * @param {HTMLElement[]} sections
 */
export function typeSizes(sections) {
  return sections.map((section) => {
    const boxes = [section, ...section.querySelectorAll(".cards .fits, .drawn > div")];
    return {
      size: Math.min(...boxes.map((box) => Number.parseFloat(getComputedStyle(box).fontSize))),
      is_cut: boxes.some(
        (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
      ),
    };
  });
}
