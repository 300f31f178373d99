// In the app, the slides cover the whole window as a modal dialog. All that Streamlit draws then
// lies beneath them and takes no click, even its own dialog about a server that is down.

import { html } from "../dom.js";

/**
 * @param {HTMLElement} slides
 * @param {ParentNode} parent
 * @param {AbortSignal} signal
 */
export function coverWindow(slides, parent, signal) {
  const cover = html("dialog", { class: "cover", "aria-label": slides.getAttribute("aria-label") });
  cover.append(slides);
  parent.append(cover);

  function raise() {
    if (!cover.isConnected || cover.open) return;
    cover.showModal();
    slides.focus();
  }

  // Escape closes any dialog, but the slides must stay.
  cover.addEventListener("cancel", (event) => event.preventDefault());
  cover.addEventListener("close", raise, { signal });
  // A page that goes full screen may be laid over the dialogs that it had open.
  const raiseAgain = () => {
    cover.close();
    raise();
  };
  document.addEventListener("fullscreenchange", raiseAgain, { signal });
  // A dialog beneath would take a press up here for one outside itself, and swallow the click.
  const hidePress = (/** @type {PointerEvent} */ event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (target.closest("button, a, label, input")) event.stopPropagation();
  };
  addEventListener("pointerdown", hidePress, { capture: true, signal });
  signal.addEventListener("abort", () => cover.remove());
  raise();
}
