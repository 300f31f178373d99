// The box that dates a text as one types. The site, the app and the story all draw this.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { rewriteAddress } from "../keeping.js";
import { afterAPause, chip, choice, row, worksheet } from "../worksheet.js";
import { dial, isAtTheEdge } from "./dial.js";
import { field } from "./field.js";
import { asFragment, fromFragment } from "./forge.js";
import { MOST_CHARACTERS, reader } from "./model.js";
import { rangeOf } from "./range.js";
import { strongest } from "./reasons.js";
import { scoreboard } from "./scoreboard.js";

/** @import { Load } from "../files.js" */
/** @import { Sheet } from "./forge.js" */
/** @import { Range } from "./range.js" */
/** @import { Box, Example, Reading } from "./view.js" */
/**
 * @typedef {object} Host A host is the site, the app or the story, and it adds these.
 * @property {Load} load
 * @property {boolean} [ownsAddress] If so, the page's fragment carries the text.
 * @property {string | null} [wordsPage] This is the address of the page with the words' curves.
 * @property {(text: string) => void} [onPause] It hears the text, which is then not private.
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
  /** This is the text that came with the address. */
  let linkedText = "";
  let ownText = view.examples[0]?.text ?? "";
  /** @type {((text: string) => Reading) | null} */
  let read = null;
  /** @type {"unwanted" | "loading" | "failed"} */
  let modelState = "unwanted";

  const modes = choice(words.title, { type: words.type, forge: words.forge }, (mode) => {
    if (mode === "forge") {
      if (!original) forgeNext();
    } else if (original) open({ text: ownText, original: null });
    else input.focus();
  });
  const board = forge && scoreboard(forge, view);
  const notes = html("p", { class: "aside", role: "status" });
  const reasons = html("div", { class: "reasons" });
  const key = html("p", { class: "aside" }, words.key, host.wordsPage && ` ${words.curves}`);
  const retry = chip(words.retry, wantModel);
  const copy = chip(words.copy, copyLink);
  const toTry = row(
    view.examples.length > 0 && html("span", { class: "aside" }, words.examples),
    view.examples.map(({ name, text }) => chip(name, () => open({ text, original: null }))),
  );
  const toWrite = chip(words.write, startAfresh);
  const toForge = row(
    chip(words.restart, () => open({ text: original?.text ?? "", original })),
    (forge?.originals.length ?? 0) > 1 && chip(words.another, forgeNext),
  );

  function startAfresh() {
    open({ text: "", original: null });
    input.focus();
  }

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
    const range = reading?.words.length ? rangeOf(view, reading) : null;
    gauge.show({ range, goal: original && forge ? forge.goal : null });
    paper.show(reading);
    reasons.replaceChildren(...(reading ? strongest(reading, view, host.wordsPage) : []));
    key.hidden = !reasons.childElementCount;
    notes.textContent = remarks(reading, range, example).join(" ");
    modes.show(original ? "forge" : "type");
    retry.hidden = modelState !== "failed";
    copy.textContent = words.copy;
    for (const part of [toTry, toWrite]) part.hidden = original !== null;
    for (const part of [toForge, board?.task, board?.score]) if (part) part.hidden = !original;
    if (original && reading) {
      const text = input.value;
      board?.show({ original, text, reading, isFromLink: text === linkedText }, read);
    }
  }

  /** @type {(reading: Reading | null, range: Range | null, example?: Example) => string[]} */
  function remarks(reading, range, example) {
    if (!input.value.trim() || reading?.words.length === 0) return [words.empty];
    if (!reading || !range) return [modelState === "failed" ? words.failed : words.loading];
    if (example && original) return [words.tip];
    const said = example ? [example.about, words.edit] : [];
    if (reading.cut_at) {
      const most = MOST_CHARACTERS.toLocaleString("en-US");
      said.push(filledIn(words[`cut_at_${reading.cut_at}`], { most }));
    }
    if (reading.doubt) said.push(words[reading.doubt]);
    if (reading.doubt || original || example) return said;
    if (range.low === -Infinity || range.high === Infinity) said.push(words.open);
    else if (!view.sides && isAtTheEdge(view, range.guess)) said.push(words.edge);
    return said;
  }

  function keepInAddress() {
    rewriteAddress((address) => {
      address.hash = asFragment({ text: input.value, original });
    });
  }

  async function copyLink() {
    const best = original && board?.bestForgeryOf(original);
    const link = new URL(location.href);
    link.hash = asFragment({ text: best ?? input.value, original });
    try {
      await navigator.clipboard.writeText(link.href);
      copy.textContent = words.copied;
    } catch {
      // A page that is not on https has no clipboard.
      rewriteAddress((address) => {
        address.hash = link.hash;
      });
      copy.textContent = words.not_copied;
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

  function fromAddress() {
    const sheet = fromFragment(host.ownsAddress ? location.hash : "", view);
    linkedText = sheet.text;
    return sheet;
  }

  input.addEventListener("focus", wantModel);
  input.addEventListener("input", () => {
    linkedText = "";
    if (modelState === "unwanted") wantModel();
    draw();
    announce();
  });
  const about = html("p", { class: "aside" }, words.about, !host.onPause && ` ${words.private}`);
  const buttons = row(toWrite, toForge, retry, host.ownsAddress && copy);
  const element = worksheet("dating", forge && modes.element, [
    board?.task,
    gauge.element,
    paper.element,
    board?.score,
    notes,
    buttons,
    toTry,
    reasons,
    key,
    about,
  ]);
  show(fromAddress());
  if (host.ownsAddress) {
    const follow = () => open(fromAddress());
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
