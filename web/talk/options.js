// The speaker's options and the status line. The slides have them, and so has the presenter's
// window: each shows its own, so that what is pressed there stays there.

import { html } from "../dom.js";
import { filledIn } from "../figures/voice.js";
import { showsNames, statusOf, sum } from "./results.js";
import { firstOf } from "./state.js";

/** @import { Ask, State } from "./state.js" */
/** @import { Presentation } from "./view.js" */

/**
 * @param {Presentation} talk
 * @param {Ask} ask
 */
export function statusLine({ words }, ask) {
  const text = html("span");
  const button = html("button");
  const element = html("p", { id: "status", role: "status", hidden: true }, text, button);
  return {
    element,
    /** @param {State} state */
    draw(state) {
      const status = statusOf(state);
      const offer = status?.offer;
      element.hidden = !status;
      if (text.textContent !== status?.text) text.textContent = status?.text ?? "";
      button.hidden = !offer;
      if (!offer) return;
      if (button.textContent !== words[offer]) button.textContent = words[offer];
      button.onclick = () => ask(offer);
    },
  };
}

/**
 * @param {Presentation} talk
 * @param {Ask} ask
 */
export function optionsOf(talk, ask) {
  const { words } = talk;
  const about = html("p");
  const address = html("select");
  const names = html("input", { type: "checkbox" });
  const rehearse = html("input", { type: "checkbox" });
  const addressRow = html("label", {}, words.address, " ", address);
  const namesRow = html("label", {}, names, " ", words.show_names);
  const canRehearse = !talk.is_room && talk.rounds.length > 0;
  const close = html("button", { type: "button" });
  const open = html("button", { onclick: () => ask("open_room") }, words.open_room);
  const options = html(
    "dialog",
    { "aria-label": words.options },
    about,
    addressRow,
    namesRow,
    canRehearse && html("label", {}, rehearse, " ", words.rehearse),
    html("ul", {}, ...talk.remarks.map((remark) => html("li", {}, remark))),
    html(
      "form",
      { method: "dialog" },
      close,
      open,
      html("button", { autofocus: true }, words.done),
    ),
  );
  const question = html("p");
  const confirm = html("button", { class: "for-good", onclick: () => ask("closing") });
  const cancel = html("button", { autofocus: true }, words.cancel);
  const buttons = html("form", { method: "dialog" }, confirm, cancel);
  const sure = html("dialog", { "aria-label": words.are_you_sure }, question, buttons);

  address.onchange = () => ask("address", address.value);
  names.onchange = () => ask("names", names.checked);
  rehearse.onchange = () => ask("rehearsing", rehearse.checked);
  close.onclick = () => {
    options.close();
    sure.showModal();
  };

  /** @param {State} state */
  function aboutTheRoom({ room }) {
    if (!room)
      return talk.line && firstOf(talk, "join") >= 0 ? words.about_later : words.about_hands;
    const sentence = room.is_open ? words.about_open : words.about_closed;
    return filledIn(sentence, { code: room.code, count: room.joined });
  }

  return {
    dialogs: [options, sure],
    isOpen: () => options.open || sure.open,
    toggle: () => (options.open ? options.close() : options.showModal()),
    close() {
      options.close();
      sure.close();
    },
    /** @param {State} state */
    draw(state) {
      const { room } = state;
      const addresses = room?.invitation?.addresses ?? [];
      const maySteer = !state.rehearsal && state.leader !== "another";
      const hasHands = sum(state.counts.hands.flat()) > 0;
      about.textContent = aboutTheRoom(state);
      addressRow.hidden = addresses.length < 2;
      if (address.textContent !== addresses.join("")) {
        const choice = (/** @type {string} */ each) =>
          html("option", { selected: each === state.address }, each);
        address.replaceChildren(...addresses.map(choice));
      }
      namesRow.hidden = !room;
      names.checked = showsNames(state);
      rehearse.checked = state.rehearsal !== null;
      close.hidden = !maySteer || (room ? !room.is_open : !hasHands);
      open.hidden = !maySteer || talk.is_room || room?.is_open !== false;
      close.textContent = room ? words.close_room : words.clear_votes;
      confirm.textContent = close.textContent;
      question.textContent = room ? words.sure_to_close : words.sure_to_clear;
    },
  };
}
