// Sending a result: its squares, and a link that carries the player's answers.

import { html } from "../../dom.js";
import { fileButton, whyAFile } from "../as-a-file.js";
import { challenge, tidy } from "../challenge.js";
import { resultLine } from "../codes.js";
import { sharedLines } from "../shared-text.js";
import { hasRoomFor, keepName, ownName } from "../storage.js";
import { nameField } from "./naming.js";
import { button, copyButton, paragraph, sheet } from "./parts.js";

/** @import { Host, Moves, Play } from "../play.js" */

const ABOUT_A_LINK = "The link deals the same game, and carries your answers as the score to beat.";
const ABOUT_A_CODE = "Send this to your teacher. The code in its last line carries your answers.";
const NOT_SENT =
  "You have not sent your result yet. If you hand over, you can still send it from Your record.";
const NOT_SENT_NOR_STORED =
  "You have not sent your result yet, and this browser cannot store it. If you hand over, it may be lost.";
const NO_NAME_YET = "Type your name above, and your result will appear here.";

/** @type {(play: Play, host: Host) => boolean} */
export const goesToATeacher = ({ saved }, host) => Boolean(saved.link.class || host.isOneFile);

/**
 * Make the button at a game's end, and the sheet that it opens.
 * @param {Play} play
 * @param {Moves} moves
 * @param {Host} host
 */
export function sharing(play, moves, host) {
  let isSafe = false;
  const warning = html("p", { class: "notice", role: "alert", hidden: true });
  const handOver = button("Hand over to the next player", () => {
    if (isSafe) return moves.handOver();
    isSafe = true;
    warning.hidden = false;
    warning.textContent = hasRoomFor(play.saved) ? NOT_SENT : NOT_SENT_NOR_STORED;
    handOver.textContent = "Hand over anyway";
  });
  const isForAClass = goesToATeacher(play, host);
  const onSent = () => {
    isSafe = true;
  };
  return sheet(
    "share",
    isForAClass ? "Send your result" : "Challenge a friend",
    [
      ...resultToSend(play, host, ownName(), { onName: keepName, onSent }),
      paragraph("Is somebody else to play this game on this device?", "aside"),
      warning,
      html("div", { class: "buttons" }, handOver),
    ],
    isForAClass ? "primary" : "",
  );
}

/**
 * Make the fields for a name and the result, and the buttons that send it.
 * @param {Play} play
 * @param {Host} host
 * @param {string} player
 * @param {{onName?: (name: string) => void, onSent?: () => void}} listeners
 */
export function resultToSend(play, host, player, { onName, onSent } = {}) {
  const { game, texts } = play;
  const result = html("textarea", { readonly: true, rows: 6, "aria-label": "Your result" });
  const name = nameField(player);
  const copy = copyButton(result);
  const send = () => navigator.share({ text: result.value }).then(onSent, () => {}); // it was cancelled
  const share = button("Share…", send);
  const write = () => {
    const needsName = goesToATeacher(play, host) && !tidy(name.value);
    const address = resultLine(host, game.mode, challenge(play, name.value), texts.run);
    const lines = host.isPrivate ? sharedLines(play) : [...sharedLines(play), address];
    result.value = needsName ? NO_NAME_YET : lines.join("\n");
    copy.textContent = "Copy";
    for (const each of [copy, share]) each.toggleAttribute("disabled", needsName);
  };
  name.addEventListener("input", () => {
    onName?.(name.value);
    write();
  });
  result.addEventListener("copy", () => onSent?.());
  write();
  const fields = [result, html("div", { class: "buttons" }, copy, "share" in navigator && share)];
  if (host.isPrivate) return [...fields, ...forOthers(host)]; // only a link would carry a name
  return [
    paragraph(host.isOneFile ? ABOUT_A_CODE : ABOUT_A_LINK),
    html("label", {}, "Your name", name),
    ...fields,
    ...forOthers(host),
  ];
}

/**
 * Offer the game as a file, if nobody else could open a link to it.
 * @param {Host} host
 */
function forOthers(host) {
  const reason = whyAFile(host);
  if (!reason) return [];
  const advice = `${reason}, so a link would not open for others. Send them the game as a file.`;
  return [paragraph(advice, "aside"), ...fileButton(host, "")];
}
