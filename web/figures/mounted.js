// One figure on a page of the app.

import { ownSigma } from "../game/own-sigma.js";
import { drawn } from "./figure.js";

/** @type {WeakMap<Element, string>} What each figure shows. The app calls again on every rerun. */
const keys = new WeakMap();

/** @param {import("../host.js").Hosted<{figure: import("./view.js").Figure, deck: string}>} host */
export default function show({ data, parentElement }) {
  const before = parentElement.querySelector(".live");
  const key = JSON.stringify(data);
  if (before && keys.get(before) === key) return;
  const figure = drawn(data.figure, { ownSigma: ownSigma(data.deck) });
  keys.set(figure, key);
  before?.remove();
  parentElement.append(figure);
}
