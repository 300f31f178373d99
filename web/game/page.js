// One of the games' pages, on any host.

import { Board } from "./board.js";
import { classroom } from "./classroom.js";
import { Player } from "./player.js";
import { record } from "./screens/record.js";
import { savedGames } from "./storage.js";
import { upgradeStorage } from "./upgrading.js";

/**
 * @param {ParentNode} parent
 * @param {import("./play.js").Host} host
 * @param {import("./play.js").Link} link The game to open.
 */
export function openPage(parent, host, link) {
  const board = new Board(parent);
  const { screen, texts, notice } = host.page;
  const showRecord = (/** @type {string} */ remark) =>
    board.show(record(host, savedGames(), remark, showRecord));
  upgradeStorage(texts.deck);
  if (screen === "record") showRecord("");
  else if (screen === "classroom") board.show(classroom(host));
  else new Player(board, host, screen).start(link, notice);
  return board;
}
