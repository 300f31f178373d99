// The lab: train a model, look inside it, blend it, and play against it.

import { html } from "../dom.js";
import { slider } from "../figures/parts.js";
import { asJson } from "../files.js";
import { rewriteAddress } from "../keeping.js";
import { mixed } from "../workbench/rows.js";
import { afterAPause, chip, choice, row, worksheet } from "../worksheet.js";
import { blending } from "./blending.js";
import { duel } from "./duel.js";
import { inside } from "./inside.js";
import { log, panel } from "./marks.js";
import { asFragment, fromFragment, KINDS, PENALTIES, SHARES } from "./settings.js";
import { startWorker } from "./worker.js";

/** @import { Child } from "../dom.js" */
/** @import { Load } from "../files.js" */
/** @import { Choices } from "./settings.js" */
/** @import { Trained } from "./training.js" */
/** @import { Lab, Shelves } from "./view.js" */

/**
 * @param {Lab} view
 * @param {Load} load
 */
export function lab(view, load) {
  const element = worksheet("lab");
  let stop = () => {};

  async function begin() {
    element.replaceChildren(paragraph("Loading the texts…"));
    try {
      const shelves = asJson(await load(view.file));
      stop = bench(element, view, shelves, fail);
    } catch {
      fail();
    }
  }

  function fail() {
    stop();
    element.replaceChildren(
      paragraph("The lab could not be loaded."),
      row(chip("Try again", begin)),
    );
  }

  /** A link with other choices may be opened while the lab is already on the screen. */
  function restart() {
    stop();
    begin();
  }

  begin();
  addEventListener("hashchange", restart);
  return {
    element,
    stop() {
      removeEventListener("hashchange", restart);
      stop();
    },
  };
}

/**
 * Fills the lab, and gives a function that stops its worker.
 * @param {HTMLElement} element
 * @param {Lab} view
 * @param {Shelves} shelves
 * @param {() => void} onFailure
 */
function bench(element, view, shelves, onFailure) {
  const { items, label } = view.measure;
  let choices = fromFragment(location.hash, view.sizes);
  /** @type {Trained | null} */
  let latest = null;
  const truths = [...shelves.training, ...shelves.unseen].map(({ truth }) => truth);
  const ends = [Math.min(...truths), Math.max(...truths)];
  const onTraining = panel("Training texts", shelves.training, ends, view);
  const onUnseen = panel("Unseen texts", shelves.unseen, ends, view);
  const tries = log(view);
  const innards = inside(shelves.unseen, view);
  const blend = blending(view);
  const status = html("p", { class: "aside", role: "status" });
  const worker = startWorker(shelves, view.smallest_gap, show, onFailure);
  const keep = afterAPause(() => {
    if (latest) tries.add(latest);
    rewriteAddress((address) => {
      address.hash = asFragment(choices);
    });
  });

  /** @type {(trained: Trained, isLatest: boolean) => void} */
  function show(trained, isLatest) {
    latest = trained;
    onTraining.show(trained.training);
    onUnseen.show(trained.unseen);
    innards.show(trained);
    blend.show(trained.blends, choices.share);
    if (!isLatest) return;
    element.setAttribute("aria-busy", "false");
    status.textContent = `It learnt ${trained.terms.toLocaleString("en-US")} weights, one for each term.`;
    keep();
  }

  /** @param {Partial<Choices>} change */
  function train(change) {
    choices = { ...choices, ...change };
    kinds.show(choices.kind);
    element.setAttribute("aria-busy", "true");
    status.textContent = "Training…";
    worker.train(choices);
  }

  /** @param {number} share */
  function mix(share) {
    choices = { ...choices, share };
    if (latest) blend.show(latest.blends, share);
    keep();
  }

  const partner = Float64Array.from(shelves.unseen, (each) => each.partner);
  const blended = () =>
    latest && mixed([latest.unseen.guesses, partner], [choices.share, 100 - choices.share]);
  const kinds = choice("What it counts", KINDS, (kind) => train({ kind }));
  const sliders = [
    stepped("Texts it reads", view.sizes, choices.size, "", (size) => train({ size })),
    stepped("Penalty on large weights", PENALTIES, choices.penalty, "", (penalty) =>
      train({ penalty }),
    ),
  ];
  const share = stepped("Your model's share", SHARES, choices.share, "%", mix);
  element.replaceChildren(
    step(
      "1. Train it",
      `Your model counts terms, such as words, in some ${items}, and learns a weight for each term. A penalty keeps the weights small. The model can look perfect on what it has read, but only unseen texts show what it has learnt.`,
      [
        html("div", { class: "halves" }, sliders),
        row(kinds.element, status),
        html("div", { class: "panels" }, onTraining.element, onUnseen.element),
        tries.element,
        html("p", { class: "aside" }, view.about_the_texts),
      ],
    ),
    step(
      "2. Look inside",
      `A term's weight says how it moves the guess of the ${label}. TF (term frequency) grows with a term's count in one text. IDF (inverse document frequency) is large for a term that few training texts have.`,
      [innards.element],
    ),
    step("3. Blend it", view.about_the_partner, [
      html("div", { class: "halves" }, html("section", {}, share, blend.readouts), blend.chart),
    ]),
    step(
      "4. Play against it",
      "Your blend has read none of these texts. To meet your own model alone, move its share to 100% before you play.",
      [duel(shelves.unseen, view, blended)],
    ),
  );
  train({});
  return () => {
    worker.stop();
    keep.cancel();
  };
}

/** @param {string} words */
const paragraph = (words) => html("p", {}, words);

/** @type {(title: string, lead: string, parts: Child[]) => HTMLElement} */
const step = (title, lead, parts) =>
  html("section", {}, html("h2", {}, title), paragraph(lead), parts);

/**
 * Makes a slider that stops at some values.
 * @param {string} name
 * @param {number[]} values
 * @param {number} chosen
 * @param {string} suffix
 * @param {(value: number) => void} onMove
 */
function stepped(name, values, chosen, suffix, onMove) {
  const range = { min: 0, max: values.length - 1, step: 1, value: values.indexOf(chosen) };
  /** @param {number} place */
  const format = (place) => values[place].toLocaleString("en-US") + suffix;
  return slider(name, range, format, (place) => onMove(values[place])).element;
}
