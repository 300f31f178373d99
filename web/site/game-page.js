// A game's page on the site. It leaves out the record and the class, to reach the first pair sooner.

import { Board } from "../game/board.js";
import { addressed, Player } from "../game/player.js";
import { upgradeStorage } from "../game/upgrading.js";
import { siteHost } from "./host.js";

/** @param {import("../host.js").Hosted<import("./view.js").GamePage>} hosted */
export default function show({ data, parentElement }) {
  const mode = /** @type {import("../game/play.js").Mode} */ (data.page.screen);
  upgradeStorage(data.page.texts.deck);
  new Player(new Board(parentElement), siteHost(data), mode).start(addressed());
}
