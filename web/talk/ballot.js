// A round's slides: the two cards, the count of the votes, and who was right.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { invitation } from "./joining.js";
import { live } from "./live.js";
import { result, roomOf, standing, sum } from "./results.js";
import { countsOf } from "./state.js";

/** @import { Setting } from "./live.js" */

const SIDES = "AB";

/** @param {Setting} setting */
export function ballot(setting) {
  const cards = [0, 1].map((side) => card(setting, side));
  const footer = html("footer");
  if (setting.part === "voting") footer.append(...openVote(setting), handsFields(setting));
  else if (setting.part === "closed") footer.append(handsFields(setting));
  else footer.append(...verdicts(setting));
  return [html("div", { class: "ballot" }, cards), footer];
}

/** @type {(setting: Setting, side: number) => HTMLElement} */
function card(setting, side) {
  const { talk, part, round } = setting;
  const { cards, newer } = talk.rounds[round];
  const { text, when, guess, caption } = cards[side];
  const isRevealed = part === "revealed";
  const header = html("header", {}, html("b", {}, SIDES[side]));
  if (isRevealed) header.append(html("time", {}, when));
  if (isRevealed && guess) header.append(html("span", {}, filledIn(talk.words.guess, { guess })));
  return html(
    "article",
    { class: isRevealed && side === newer ? "answer" : null },
    header,
    html("p", { class: "fits", dir: "auto" }, text),
    isRevealed && caption && html("cite", {}, caption),
    part !== "voting" && tally(setting, side),
  );
}

/** @type {(setting: Setting, side: number) => HTMLElement} */
function tally({ followers, round }, side) {
  const bar = html("i");
  const count = html("output", { "data-side": side });
  followers.push((state) => {
    const { votes, total } = result(state, round);
    count.textContent = String(votes[side]);
    bar.style.width = `${(100 * votes[side]) / (total || 1)}%`;
  });
  return html("div", { class: "tally" }, html("span", {}, bar), count);
}

/** @param {Setting} setting */
function openVote(setting) {
  const { words } = setting.talk;
  const { square, address, code } = invitation(setting);
  const voted = live(setting, "span", "voted", (state) => {
    const room = roomOf(state);
    const count = sum(room?.phones[setting.round] ?? []);
    return filledIn(words.voted, { count, joined: room?.joined ?? 0 });
  });
  return [
    html("p", { class: "with-phones turnout" }, voted),
    html("div", { class: "with-phones latecomers" }, html("p", {}, address, code), square),
    html("p", { class: "by-hands turnout" }, words.raise_hands),
  ];
}

/** @param {Setting} setting */
function handsFields({ talk, part, round, followers, onHands }) {
  const fields = [...SIDES].map((letter, side) => {
    const input = html("input", {
      "data-hands": side,
      inputmode: "numeric",
      maxlength: 5,
      placeholder: "0",
      autocomplete: "off",
    });
    input.oninput = () => {
      input.value = input.value.replace(/\D/g, "");
      onHands(side, Number(input.value));
    };
    followers.push((state) => {
      const count = countsOf(state).hands[round][side];
      if (Number(input.value) !== count) input.value = count ? String(count) : "";
      input.classList.toggle("typing", state.typing?.side === side);
    });
    return html("label", {}, filledIn(talk.words.hands_for, { side: letter }), " ", input);
  });
  const element = html("div", { class: "hands" }, fields);
  followers.push((state) => {
    // While phones vote, the fields stay away until the speaker types a count.
    const isCounting = state.typing !== null || countsOf(state).hands[round].some(Boolean);
    const wasAway = element.classList.contains("by-hands");
    return element.classList.toggle("by-hands", part === "voting" && !isCounting) !== wasAway;
  });
  return element;
}

/** @param {Setting} setting */
function verdicts(setting) {
  const { talk, round } = setting;
  const { words } = talk;
  const { newer, model, sureness } = talk.rounds[round];
  const majority = live(setting, "span", "majority", (state) =>
    mark(result(state, round).majority, newer, words),
  );
  const sure = html("small", {}, filledIn(words.sure, { chance: sureness }));
  const soFar = live(setting, "p", "standing", (state) => {
    const { played, room, model } = standing(state, round);
    return played.length > 0 && `${words.room} ${room} : ${model} ${words.model}`;
  });
  const ofRoom = html("span", { class: "with-votes" }, words.room, " ", majority);
  const ofModel = html("span", {}, words.model, " ", mark(model, newer, words), " ", sure);
  return [html("p", { class: "verdicts" }, ofRoom, ofModel), soFar];
}

/**
 * @param {number | null} side
 * @param {number} newer
 * @param {Record<string, string>} words
 * @param {boolean} namesSide A mark that names its side gives the answer away.
 */
export function mark(side, newer, words, namesSide = true) {
  if (side === null) return html("b", { class: "tick-mark tie" }, words.undecided);
  const [look, sign] = side === newer ? ["right", "✓"] : ["wrong", "✗"];
  return html("b", { class: `tick-mark ${look}` }, namesSide ? `${SIDES[side]} ${sign}` : sign);
}
