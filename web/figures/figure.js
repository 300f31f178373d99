// Any figure, from its view. The story, the slides and the pages all draw them through this.

import { html } from "../dom.js";
import { bars } from "./bars.js";
import { bells } from "./bells.js";
import { cancel } from "./cancel.js";
import { cloud } from "./cloud.js";
import { drift } from "./drift.js";
import { gaps, hall } from "./gaps.js";
import { graph } from "./graph.js";
import { lookalikes } from "./lookalikes.js";
import { luck } from "./luck.js";
import { mixes } from "./mixes.js";
import { network } from "./network.js";
import { pair } from "./pair.js";
import { pushes } from "./pushes.js";
import { readers } from "./readers.js";
import { slider } from "./slider.js";
import { teacher } from "./teacher.js";
import { voiceOf } from "./voice.js";
import { waterfall } from "./waterfall.js";

/** @import { Figure } from "./view.js" */
/** @typedef {Record<"each_round" | "member" | "majority" | "model_here", number[][]>} Votes */
/**
 * @typedef {object} Given Only the host knows these things.
 * @property {number | null} [ownSigma] The reader's own σ, from their games.
 * @property {number} [height] The height that the figure may fill, in em.
 * @property {Votes} [votes] A hall's results, each as a gap and the share of right answers.
 */

const DRAWERS = {
  bars,
  bells,
  cancel,
  cloud,
  drift,
  gaps,
  graph,
  hall,
  lookalikes,
  luck,
  mixes,
  network,
  pair,
  pushes,
  readers,
  slider,
  teacher,
  waterfall,
};

/**
 * Draws a figure. It is sized in em, and is as wide as its parent.
 * @param {Figure} view
 * @param {Given} given
 */
export function drawn(view, given = {}) {
  const { kind } = view.drawing;
  const parts = DRAWERS[kind](/** @type {never} */ (view.drawing), voiceOf(view), given);
  const names = view.is_still ? "live still" : "live";
  return html("figure", { class: names, "data-kind": kind, "aria-label": view.words.alt }, parts);
}
