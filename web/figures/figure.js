// Any live figure, from its view. The story, the slides and the pages all draw them through this.

import { html } from "../dom.js";
import { bars } from "./bars.js";
import { bells } from "./bells.js";
import { cancel } from "./cancel.js";
import { cloud } from "./cloud.js";
import { drift } from "./drift.js";
import { luck } from "./luck.js";
import { mixes } from "./mixes.js";
import { pair } from "./pair.js";
import { readers } from "./readers.js";
import { teacher } from "./teacher.js";
import { voiceOf } from "./voice.js";
import { waterfall } from "./waterfall.js";

/** @import { Figure } from "./view.js" */

const DRAWERS = {
  bars,
  bells,
  cancel,
  cloud,
  drift,
  luck,
  mixes,
  pair,
  readers,
  teacher,
  waterfall,
};

/**
 * It is sized in em, and as wide as its parent.
 * @param {Figure} view
 * @param {number | null} ownSigma The reader's own, from their games.
 */
export function drawn(view, ownSigma = null) {
  const { kind } = view.drawing;
  const parts = DRAWERS[kind](/** @type {never} */ (view.drawing), voiceOf(view), ownSigma);
  return html("figure", { class: "live", "data-kind": kind, "aria-label": view.words.alt }, parts);
}
