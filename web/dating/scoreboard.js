// The task and the score of Forge it, with the best forgery of each text so far.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { point } from "../game/numbers.js";
import { keptInTab } from "../worksheet.js";
import { giveawayIn, judged } from "./forge.js";

/** @import { Box, Example, Forge, Reading } from "./view.js" */
/**
 * @typedef {object} Attempt
 * @property {Example} original
 * @property {string} text
 * @property {Reading} reading
 * @property {boolean} isFromLink The text came with the address, and has not been touched since.
 */

/**
 * @param {Forge} forge
 * @param {Box} view
 */
export function scoreboard(forge, { words, measure, model }) {
  const task = html("p", { class: "task" });
  const score = html("p", { class: "score", role: "status" });
  /** @type {ReturnType<typeof keptInTab<{count: number, text: string}>>} */
  const records = keptInTab(`forge:${model.file}`);

  /**
   * @param {Attempt} attempt
   * @param {((text: string) => Reading) | null} read Until the model has loaded, there is none.
   */
  function show({ original, text, reading, isFromLink }, read) {
    const { count, isForged } = judged(forge, original, reading);
    const giveaway = isForged && read ? giveawayIn(forge, original, reading, read) : undefined;
    const isFair = isForged && !giveaway;
    const record = records.get(original.name)?.count;
    const isBest = isFair && count <= (record ?? count);
    if (isBest) records.set(original.name, { count, text });

    const said = [isForged && (isFromLink ? words.linked : words.forged), words.changed];
    if (giveaway) said.push(words.giveaway);
    else if (isBest) said.push(isFromLink ? words.beat_it : words.fewer);
    else if (record !== undefined) said.push(words.to_beat);
    const slots = { count, record: record ?? count, word: giveaway ?? "" };
    score.textContent = filledIn(said.filter(Boolean).join(" "), slots);
    score.classList.toggle("is-forged", isFair);
    score.classList.toggle("is-given-away", Boolean(giveaway));
    const goal = point(forge.goal, measure);
    task.textContent = `${original.about} ${filledIn(words.task, { goal })}`;
  }

  /** @param {Example} original */
  const bestForgeryOf = (original) => records.get(original.name)?.text;
  return { task, score, show, bestForgeryOf };
}
