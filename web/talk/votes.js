// The parts of a slide that show the vote. Each is drawn once, and follows the state from then on.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { result, roomOf, showsNames, standing, sum } from "./results.js";
import { countsOf } from "./state.js";

/** @import { Child } from "../dom.js" */
/** @import { Standing } from "./results.js" */
/** @import { State } from "./state.js" */
/** @import { Live, Presentation, Slide } from "./view.js" */

/**
 * A follower brings an element up to date. It returns true if the slide's type may need refitting.
 * @typedef {(state: State) => boolean | void} Follower
 *
 * @typedef {object} Setting
 * @property {Presentation} talk
 * @property {Slide["part"]} part
 * @property {number} round On a slide that sums up, this is the last round before it.
 * @property {Follower[]} followers
 * @property {(side: number, count: number) => void} onHands
 */

const SIDES = "AB";
const MOST_WINNERS = 150;
const MOST_RUNNERS_UP = 12;

/** @type {Record<Live["kind"] | "tiles", (setting: Setting) => HTMLElement[]>} */
export const LIVE = { join_title: joinTitle, join, cards: ballot, score, tiles };

/**
 * Makes an element whose content is drawn from the state, and replaced when it would differ.
 * @param {Setting} setting
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} name
 * @param {(state: State) => Child | Child[]} content
 */
function live({ followers }, tag, name, content) {
  const attributes = { "data-live": name };
  const element = html(tag, attributes);
  followers.push((state) => {
    const wanted = html(tag, attributes, content(state));
    if (wanted.innerHTML === element.innerHTML) return false;
    element.replaceChildren(...wanted.childNodes);
    return name !== "voted" && name !== "joined"; // these change often, and have room to grow
  });
  return element;
}

/** @param {Setting} setting */
function invitation(setting) {
  const square = html("img", { "data-live": "square", alt: "QR" });
  setting.followers.push((state) => {
    const source = roomOf(state)?.invitation?.square;
    square.classList.toggle("awaited", !source);
    if (source && square.src !== source) square.src = source;
  });
  /** @param {State} state */
  const code = (state) => (roomOf(state)?.invitation ? roomOf(state)?.code : "…");
  return {
    square,
    address: live(setting, "b", "address", (state) => roomOf(state)?.invitation?.address ?? "…"),
    code: live(setting, "b", "code", code),
  };
}

/** @param {Setting} setting */
function joinTitle({ talk: { words } }) {
  const withPhones = html("span", { class: "with-phones" }, words.join_title);
  return [html("h1", {}, withPhones, html("span", { class: "by-hands" }, words.hands_title))];
}

/** @param {Setting} setting */
function join(setting) {
  const { words } = setting.talk;
  const { square, address, code } = invitation(setting);
  const how = html("p", {}, words.scan, " ", address, " ", words.type_code, " ", code);
  const joined = live(setting, "p", "joined", (state) =>
    filledIn(words.joined, { count: roomOf(state)?.joined ?? 0 }),
  );
  return [
    html("div", { class: "join with-phones" }, square, html("div", {}, how, joined)),
    html("div", { class: "join by-hands" }, html("p", {}, words.hands_only)),
  ];
}

/** @param {Setting} setting */
function ballot(setting) {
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
  const [bar, count] = [html("i"), html("output", { "data-side": side })];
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
function mark(side, newer, words, namesSide = true) {
  if (side === null) return html("b", { class: "tick-mark tie" }, words.undecided);
  const [look, sign] = side === newer ? ["right", "✓"] : ["wrong", "✗"];
  return html("b", { class: `tick-mark ${look}` }, namesSide ? `${SIDES[side]} ${sign}` : sign);
}

/** @param {Setting} setting */
function score(setting) {
  const { talk, round } = setting;
  const final = live(setting, "p", "final", (state) => outcome(standing(state, round), talk.words));
  const rounds = live(setting, "div", "rounds", (state) =>
    roundsTable(standing(state, round), talk.words),
  );
  const best = live(setting, "div", "podium", podium);
  best.className = "fits";
  return [html("div", { class: "final-score" }, final, rounds, best)];
}

/** @type {(standing: Standing, words: Record<string, string>) => string} */
function outcome({ all, played, room, model }, words) {
  if (!played.length) return filledIn(words.model_alone, { right: model, rounds: all.length });
  if (room === model) return filledIn(words.draw, { room, model });
  return filledIn(room > model ? words.room_wins : words.model_wins, { room, model });
}

/** @type {(standing: Standing, words: Record<string, string>) => HTMLElement[]} */
function roundsTable({ all, played, judged }, words) {
  /** @type {(title: string, who: "majority" | "model") => HTMLElement} */
  function row(title, who) {
    const marks = all.map((round) =>
      judged.includes(round) ? mark(round[who], round.newer, words, played.length > 0) : "–",
    );
    const cells = marks.map((each) => html("td", {}, each));
    return html("tr", {}, html("th", {}, title), cells);
  }
  const model = row(words.model, "model");
  if (!played.length) return [html("table", {}, model), html("p", {}, words.no_votes)];
  return [html("table", {}, row(words.room, "majority"), model)];
}

/** @param {State} state */
function podium(state) {
  const { words } = state.talk;
  const rows = (roomOf(state)?.podium ?? []).map(({ place, score, count, names }) => {
    const most = place === 1 ? MOST_WINNERS : MOST_RUNNERS_UP;
    const named = showsNames(state) ? names.slice(0, most) : [];
    const rest = filledIn(named.length ? words.more : words.voters, {
      count: count - named.length,
    });
    const who = named.map((name) => html("bdi", {}, name));
    if (count > named.length) who.push(html("i", {}, rest));
    return html("tr", {}, html("th", {}, place), html("td", {}, who), html("th", {}, score));
  });
  const caption = html("caption", {}, words.most_right);
  return rows.length > 0 && html("table", { class: "leaders" }, caption, rows);
}

/** @param {Setting} setting */
function tiles(setting) {
  const { words, language } = setting.talk;
  const locale = language.match(/^[a-z]{2,3}\b/i)?.[0];
  const row = live(setting, "div", "tiles", (state) => {
    const { played, shares, room, model } = standing(state, setting.round);
    if (!played.length) return html("p", {}, words.no_votes);
    const member = sum(shares).toLocaleString(locale, { maximumFractionDigits: 1 });
    return Object.entries({ majority: room, model_here: model, member }).map(([name, right]) =>
      html("p", { class: name }, html("b", {}, `${right} / ${played.length}`), words[name]),
    );
  });
  return [row];
}
