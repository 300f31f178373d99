// Challenge a friend: the result, and a link that carries the player's answers.

import { html } from "../../dom.js";
import { challenge, LONGEST_NAME } from "../challenge.js";
import { resultLine } from "../codes.js";
import { marks } from "../judging.js";
import { sum } from "../numbers.js";
import { keepName, ownName } from "../storage.js";
import { button, copyButton, paragraph, sheet } from "./parts.js";

/** @import { Host, Moves, Play } from "../play.js" */

/**
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 */
export function sharing(play, moves, host) {
  const { game, saved, texts } = play;
  const names = ["me", game.opponents[play.opponent]?.in_a_sentence].filter(Boolean);
  const lines = names.map((name, who) => {
    const rights = marks(saved, texts.measure)[who];
    const squares = rights.map((isRight) => (isRight ? "✅" : "❌")).join("");
    return `${squares} ${sum(rights)}/${saved.rounds} ${name}`;
  });
  const result = html("textarea", { readonly: true, rows: 6, "aria-label": "Your result" });
  const name = html("input", {
    value: ownName(),
    maxlength: 2 * LONGEST_NAME,
    autocomplete: "nickname",
  });
  const copy = copyButton(result);
  const write = () => {
    const address = resultLine(host, game.mode, challenge(play, name.value));
    result.value = [game.title, ...lines, address].join("\n");
    copy.textContent = "Copy";
  };
  name.addEventListener("input", () => {
    keepName(name.value);
    write();
  });
  write();
  const share = () => navigator.share({ text: result.value }).catch(() => {}); // the player cancelled
  return sheet("share", "Challenge a friend", [
    paragraph("The link deals the same game, and carries your answers as the score to beat."),
    html("label", {}, "Your name, for a friend or your teacher", name),
    result,
    html("div", { class: "buttons" }, copy, "share" in navigator && button("Share…", share)),
    paragraph("Sharing this device? Send your result first. Then:", "aside"),
    html("div", { class: "buttons" }, button("Hand over to the next player", moves.handOver)),
  ]);
}
