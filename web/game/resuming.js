// From a dealt game and a link to the game on the screen, with what the player has saved of it.

import { friendIn, isOwn } from "./challenge.js";
import { today } from "./days.js";
import { wasDealt, withResults } from "./judging.js";
import { placeOf } from "./ladder.js";
import { COMPANY, only } from "./links.js";
import { begun } from "./saved.js";

/** @import { Link, Play, Saved } from "./play.js" */
/** @import { Game, Texts } from "./view.js" */

/**
 * Join a dealt game with what the player has saved of it. One that was begun keeps its opponent.
 * @param {Texts} texts
 * @param {Game} game
 * @param {Link} asked
 * @param {Saved | null} found The saved game of this link.
 * @returns {{play: Play, notice: string, outdated: Saved | null}} `outdated` is a saved game of
 *   this link, but on other cards.
 */
export function resumed(texts, game, asked, found) {
  const fresh = begun(texts.deck, game.mode, game.link, game.rounds.length, today());
  const kept = found && wasDealt(found, game) ? found : null;
  const opponent = placeOf(game.opponents, kept?.link ?? asked);
  const isNamed = game.opponents.length > 1 && (kept?.link ?? asked).opponent;
  const isChallenge = asked.answers && !(kept && isOwn(asked, kept));
  const company = only((isChallenge ? asked : kept?.link) ?? {}, ["name", "answers"]);
  const friend = friendIn(company, game, texts.stops);
  const link = {
    ...game.link,
    ...only(
      {
        opponent: isNamed ? game.opponents[opponent].key : "",
        class: asked.class ?? kept?.link.class ?? "",
        ...(friend && company),
      },
      COMPANY,
    ),
  };
  const saved = withResults({ game, opponent, saved: { ...(kept ?? fresh), link } });
  const lost = "The answers in the link do not fit this game, so there is no score to beat.";
  return {
    play: {
      texts,
      game,
      saved,
      opponent,
      friend: friend && { ...friend, name: friend.name || "Your friend" },
    },
    notice: isChallenge && !friend ? lost : "",
    outdated: kept ? null : found,
  };
}
