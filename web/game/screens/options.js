// The choice of a new game. Only what can be dealt is on offer.

import { html } from "../../dom.js";
import { isTwisted } from "../links.js";
import { button, paragraph } from "./parts.js";

/** @import { Child } from "../../dom.js" */
/** @import { Link } from "../play.js" */
/** @import { Offers, Texts } from "../view.js" */

/**
 * @param {Texts} texts
 * @param {Offers} offers
 * @param {string} opponent
 * @param {{choose(link: Link): void, deal(link: Link): void, back(): void}} moves
 */
export function options(texts, offers, opponent, moves) {
  const isAgainstTheModel = isTwisted(offers.link) || Boolean(offers.link.blend);
  /** @type {Link} */
  const link = { ...offers.link, opponent };
  /** @type {(name: string, value: string, isChosen: boolean, isPossible: boolean, ...inside: Child[]) => HTMLElement} */
  const chip = (name, value, isChosen, isPossible, ...inside) => {
    const onclick = () => moves.choose({ ...link, [name]: value });
    const state = { "aria-pressed": String(isChosen), disabled: !isPossible };
    return html("button", { class: "chip", name, value, onclick, ...state }, inside);
  };
  /** @type {(heading: string, chips: HTMLElement[], kind?: string) => Child} */
  const group = (heading, chips, kind) =>
    chips.length > 1 && html("fieldset", { class: kind }, html("legend", {}, heading), chips);

  const rivals = texts.opponents.map(({ key, name, experience, accuracy }, place) => {
    const isLast = place === texts.opponents.length - 1;
    const facts = [experience, accuracy && `is right in ${accuracy} of pairs`].filter(Boolean);
    const isChosen = isAgainstTheModel ? isLast : key === opponent;
    const words = [html("b", {}, name), html("small", {}, facts.join(" and "))];
    return chip("opponent", key, isChosen, isLast || !isAgainstTheModel, ...words);
  });
  const groups = texts.choices.map(({ name, heading, usual, labels }) => {
    const chips = Object.entries(labels).map(([value, label]) =>
      chip(
        name,
        value,
        value === (link[name] ?? usual),
        offers.possible[name].includes(value),
        label,
      ),
    );
    return (name !== "field" || chips.length > 2) && group(heading, chips);
  });
  const isGreyed = groups.some(
    (each) => each instanceof Element && each.querySelector(":disabled"),
  );
  return html(
    "section",
    { class: "play options" },
    html("header", {}, html("h1", { tabindex: -1 }, "Options")),
    group("Opponent", rivals, "rivals"),
    groups,
    paragraph(isGreyed && "Greyed out: too few such pairs with your other choices.", "aside"),
    html(
      "div",
      { class: "buttons" },
      button("Back", moves.back, { "aria-keyshortcuts": "Escape" }),
      button("Deal a new game", () => moves.deal(link), { class: "primary" }),
    ),
  );
}
