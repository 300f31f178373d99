// The box that dates a text as one types. The site, the app and the story all draw this.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { point } from "../game/numbers.js";
import { afterAPause, chip, choice, rewriteAddress, row, worksheet } from "../worksheet.js";
import { dial, isAtTheEdge } from "./dial.js";
import { field } from "./field.js";
import { asFragment, fromFragment, judged } from "./forge.js";
import { reader } from "./model.js";
import { strongest } from "./reasons.js";

/** @import { Load } from "../files.js" */
/** @import { Sheet } from "./forge.js" */
/** @import { Box, Example, Reading } from "./view.js" */
/**
 * @typedef {object} Host
 * @property {Load} load
 * @property {boolean} [ownsAddress] Whether the page's fragment carries the text.
 * @property {string | null} [wordsPage] The address of the page with the words' curves.
 * @property {(text: string) => void} [onPause] Hears the text. With this, the box is not private.
 */

/**
 * @param {Box} view
 * @param {Host} host
 */
export function box(view, host) {
  const { words, forge, measure } = view;
  const gauge = dial(view);
  const paper = field({ name: words.text, prompt: words.prompt, smallestGap: measure.min_gap });
  const { input } = paper;
  const stopping = new AbortController();
  const known = [...view.examples, ...(forge?.originals ?? [])];
  /** @type {Example | null} This is the text that is being forged. */
  let original = null;
  /** @type {Map<Example, number>} This holds the fewest changes that have forged each text. */
  const best = new Map();
  let ownText = view.examples[0]?.text ?? "";
  /** @type {((text: string) => Reading) | null} */
  let read = null;
  /** @type {"unwanted" | "loading" | "failed"} */
  let modelState = "unwanted";

  const modes = choice(words.title, { type: words.type, forge: words.forge }, (mode) => {
    if (mode === "type") open({ text: original ? ownText : input.value, original: null });
    else if (!original) forgeNext();
  });
  const task = html("p", { class: "task" });
  const score = html("p", { class: "score", role: "status" });
  const notes = html("p", { class: "aside", role: "status" });
  const reasons = html("div", { class: "reasons" });
  const retry = chip(words.retry, wantModel);
  const copy = chip(words.copy, copyLink);
  const toTry = row(
    view.examples.length > 0 && html("span", { class: "aside" }, words.try),
    view.examples.map(({ name, text }) => chip(name, () => open({ text, original: null }))),
    chip(words.clear, () => {
      open({ text: "", original: null });
      input.focus();
    }),
  );
  const toForge = row(
    chip(words.restart, () => open({ text: original?.text ?? "", original })),
    (forge?.originals.length ?? 0) > 1 && chip(words.another, forgeNext),
  );

  function forgeNext() {
    const originals = forge?.originals ?? [];
    if (!original) ownText = input.value;
    const next = originals[original ? (originals.indexOf(original) + 1) % originals.length : 0];
    open({ text: next.text, original: next });
  }

  async function wantModel() {
    if (read || modelState === "loading") return;
    modelState = "loading";
    draw();
    try {
      read = reader(view.model, await host.load(view.model.file));
      read(known[0]?.text ?? ""); // the first reading compiles the patterns, and is slow
    } catch {
      modelState = "failed";
    }
    draw();
  }

  function draw() {
    const example = known.find(({ text }) => text === input.value);
    const reading = read?.(input.value) ?? example?.reading ?? null;
    const guess = reading?.words.length ? reading.guess : null;
    gauge.show({ guess, goal: original && forge ? forge.goal : null });
    paper.show(reading);
    reasons.replaceChildren(...(reading ? strongest(reading, view, host.wordsPage) : []));
    notes.textContent = remarks(reading, original ? undefined : example).join(" ");
    modes.show(original ? "forge" : "type");
    retry.hidden = modelState !== "failed";
    copy.textContent = words.copy;
    toTry.hidden = original !== null;
    for (const part of [toForge, task, score]) part.hidden = original === null;
    if (original && forge && reading) drawForging(original, judged(forge, original, reading));
  }

  /** @type {(reading: Reading | null, example?: Example) => string[]} */
  function remarks(reading, example) {
    if (!input.value.trim() || reading?.words.length === 0) return [words.empty];
    if (!reading) return [modelState === "failed" ? words.failed : words.loading];
    const said = example ? [example.about] : [];
    if (reading.doubt) said.push(words[reading.doubt]);
    else if (!original && isAtTheEdge(view, reading.guess)) said.push(words.edge);
    if (reading.is_cut) said.push(words.cut);
    return said;
  }

  /** @type {(text: Example, result: ReturnType<typeof judged>) => void} */
  function drawForging(text, { count, isForged }) {
    if (isForged) best.set(text, Math.min(count, best.get(text) ?? count));
    const goal = point(forge?.goal ?? 0, measure);
    task.textContent = `${text.about} ${filledIn(words.task, { goal })}`;
    const record = best.get(text);
    const said = [filledIn(isForged ? words.forged : words.changed, { count })];
    if (record !== undefined && !(isForged && count === record)) {
      said.push(filledIn(words.to_beat, { count: record }));
    }
    score.textContent = said.join(" · ");
    score.classList.toggle("is-forged", isForged);
  }

  function keepInAddress() {
    rewriteAddress((address) => {
      address.hash = asFragment({ text: input.value, original });
    });
  }

  async function copyLink() {
    keepInAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      copy.textContent = words.copied;
    } catch {
      copy.textContent = words.not_copied; // a page that is not on https has no clipboard
    }
  }

  const announce = afterAPause(() => {
    if (host.ownsAddress) keepInAddress();
    host.onPause?.(input.value);
  });

  /** @param {Sheet} sheet */
  function show(sheet) {
    input.value = sheet.text;
    original = sheet.original;
    if (sheet.text && !known.some(({ text }) => text === sheet.text)) wantModel();
    draw();
  }

  /** @param {Sheet} sheet */
  function open(sheet) {
    show(sheet);
    announce();
  }

  input.addEventListener("focus", wantModel);
  input.addEventListener("input", () => {
    if (modelState === "unwanted") wantModel();
    draw();
    announce();
  });
  const about = html("p", { class: "aside" }, words.about, !host.onPause && ` ${words.private}`);
  const buttons = row(toTry, toForge, retry, host.ownsAddress && copy);
  const element = worksheet("dating", forge && modes.element, [
    task,
    gauge.element,
    paper.element,
    score,
    notes,
    reasons,
    buttons,
    about,
  ]);
  show(fromFragment(host.ownsAddress ? location.hash : "", view));
  if (host.ownsAddress) {
    const follow = () => open(fromFragment(location.hash, view));
    addEventListener("hashchange", follow, { signal: stopping.signal });
    // A link that is followed within the pause must find the text again after Back.
    input.addEventListener("change", keepInAddress);
  }

  return {
    element,
    text: () => input.value,
    /** @param {string} text */
    setText: (text) => open({ text, original: null }),
    stop() {
      stopping.abort();
      announce.cancel();
    },
  };
}
