// Saving a record to a file, loading it, and clearing it.

import { html } from "../../dom.js";
import { save } from "../../saving.js";
import { today } from "../days.js";
import { count } from "../numbers.js";
import { asFile, fromFile, MOST_BYTES, newAmong } from "../record-file.js";
import { forgetAll, keep, savedGames } from "../storage.js";
import { button, paragraph, sheet } from "./parts.js";

/**
 * Make the buttons at the foot of the record.
 * @param {boolean} hasGames
 * @param {(notice: string) => void} redraw
 */
export function keeping(hasGames, redraw) {
  const download = () => {
    const file = new Blob([asFile(savedGames())], { type: "application/json" });
    save(file, `record-${today()}.json`);
  };
  const clear = () => {
    forgetAll();
    redraw("");
  };
  const onchange = async () => {
    const [file] = chooser.files ?? [];
    if (file) redraw(await load(file).catch(String));
  };
  const chooser = html("input", { type: "file", accept: ".json", hidden: true, onchange });
  const sure = [
    paragraph("Every saved game, your record and your streak go for good."),
    button("Clear them", clear, { class: "primary forget" }),
  ];
  return [
    hasGames && button("Save to a file", download),
    button("Load from a file", () => chooser.click()),
    chooser,
    ...(hasGames ? sheet("forget", "Clear my games", sure) : []),
  ];
}

/**
 * Add a file's games to those of this browser, and say how that went.
 * @param {File} file
 */
async function load(file) {
  if (file.size > MOST_BYTES) throw "That file is too large to be a record.";
  const { games, damaged } = fromFile(await file.text());
  const added = newAmong(games, savedGames());
  const lost = added.filter((game) => !keep(game)).length;
  const sentences = [
    added.length
      ? `Added ${count(added.length, "game")}.`
      : "The file has no game that is new here.",
    damaged > 0 && `Left out as damaged: ${count(damaged, "game")}.`,
    lost > 0 && `This browser's storage is full, so ${lost} will go when you close the page.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
