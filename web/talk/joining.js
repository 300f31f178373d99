// The slide that invites the phones, and the invitation that latecomers see under a vote.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { live } from "./live.js";
import { roomOf } from "./results.js";

/** @import { Setting } from "./live.js" */
/** @import { State } from "./state.js" */

/** @param {Setting} setting */
export function invitation(setting) {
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
export function joinTitle({ talk: { words } }) {
  const withPhones = html("span", { class: "with-phones" }, words.join_title);
  return [html("h1", {}, withPhones, html("span", { class: "by-hands" }, words.hands_title))];
}

/** @param {Setting} setting */
export function join(setting) {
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
