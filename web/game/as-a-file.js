// The app's game as a file, for where a link to the app would reach nobody.

import { html } from "../dom.js";
import { save } from "../saving.js";
import { button } from "./screens/parts.js";

/** @import { Host } from "./play.js" */

const THIS_COMPUTER = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export const isOnThisComputer = () => THIS_COMPUTER.test(location.hostname);

/**
 * Say why others need a file. It is empty if a link will do, or if the host has no file to give.
 * @param {Host} host
 */
export function whyAFile(host) {
  if (!host.oneFile) return "";
  if (isOnThisComputer()) return "This app runs only on your computer";
  return host.isPrivate ? "Only you can see this game" : "";
}

/**
 * Make the button that downloads the file, and the place for its news.
 * @param {Host} host
 */
export function fileButton(host, kind = "primary") {
  const status = html("div", { role: "status" });
  const download = button("Download the game", make, { class: kind });

  async function make() {
    download.toggleAttribute("disabled", true);
    status.replaceChildren(html("p", { class: "aside" }, "Dealing the file's games…"));
    try {
      const file = new Blob([(await host.oneFile?.()) ?? ""], { type: "text/html" });
      save(file, "game.html");
      status.replaceChildren();
    } catch (error) {
      status.replaceChildren(html("p", { class: "notice" }, String(error)));
    }
    download.toggleAttribute("disabled", false);
  }

  return [html("div", { class: "buttons" }, download), status];
}
