// Plays one mode: asks the host for a game, keeps each move, and names the game in the address.

import { html } from "../dom.js";
import { attempt } from "../keeping.js";
import { dailySeed, today } from "./days.js";
import { withAnswer } from "./judging.js";
import { nextOpponent } from "./ladder.js";
import { COMPANY, DEALING, ofTheSameKind, only } from "./links.js";
import { resumed } from "./resuming.js";
import { advanced, isOver, keyOf, movesMade, unfinished } from "./saved.js";
import { ending } from "./screens/ending.js";
import { naming } from "./screens/naming.js";
import { options } from "./screens/options.js";
import { button, paragraph } from "./screens/parts.js";
import { round } from "./screens/round.js";
import {
  fileAway,
  keep,
  keepName,
  keepSeen,
  ownName,
  savedGame,
  savedGames,
  seenCards,
} from "./storage.js";

/** @import { Board } from "./board.js" */
/** @import { Dealt, Host, Link, Mode, Moves, Play, Saved } from "./play.js" */

const NAMES = [...DEALING, ...COMPANY];
const LATE_TEXTS_MS = 15_000;
const NOT_SAVED = "This game is not being saved: the browser's storage is full or switched off.";

export const addressed = () => only(new URLSearchParams(location.search), NAMES);

export class Player {
  /** @type {Play | null} */
  #play = null;
  /** This counts the requests to the host, so that only the last one's reply is shown. */
  #turn = 0;

  /**
   * @param {Board} board
   * @param {Host} host
   * @param {Mode} mode
   */
  constructor(board, host, mode) {
    this.board = board;
    this.host = host;
    this.mode = mode;
    this.texts = host.page.texts;
    const { pathname } = location;
    board.listen(window, "popstate", () => {
      const run = new URLSearchParams(location.search).get("run") ?? this.texts.run;
      if (location.pathname === pathname && run === this.texts.run) this.#return();
    });
  }

  /**
   * Open a link's game. With no link, the last game goes on, unless it is over.
   * @param {Link} link
   */
  start(link, notice = "") {
    const going = !Object.keys(link).length && unfinished(savedGames(), this.texts.deck, this.mode);
    const asked = going ? going.link : link;
    return this.#open(asked.seed ? asked : { opponent: this.#nextOpponent(), ...asked }, notice);
  }

  /** @type {Moves} */
  #moves = {
    answer: (pick) => this.#move((play) => withAnswer(play, pick)),
    next: () => this.#goOn(),
    another: () => this.#open({ ...this.#kind(), opponent: this.#nextOpponent() }),
    daily: () =>
      this.#open({ ...this.texts.usual, seed: dailySeed(today()), opponent: this.#nextOpponent() }),
    handOver: () => {
      const { saved } = this.#play ?? {};
      if (!saved) return;
      fileAway({ ...saved, player: ownName() });
      keepName("");
      this.#open(saved.link);
    },
    options: () => {
      attempt(() => history.pushState({ isOptions: true }, ""));
      this.#offer({ ...this.#kind(), opponent: this.#nextOpponent() });
    },
  };

  /** A new game is of the kind on show, unless that kind only serves earlier links. */
  #kind() {
    if (!this.#play) return {};
    const { deck, ...others } = ofTheSameKind(this.#play.game.link);
    const offered = Object.keys(
      this.texts.choices.find(({ name }) => name === "deck")?.labels ?? {},
    );
    const successor = offered.find((each) => each.split("-")[0] === deck.split("-")[0]);
    return successor && this.mode !== "words" ? { ...others, deck: successor } : others;
  }

  #nextOpponent() {
    return nextOpponent(this.texts, this.mode, savedGames(), this.#play?.saved ?? null)?.key ?? "";
  }

  #leaveOptions() {
    if (history.state?.isOptions) history.back();
    else if (this.#play) this.#show(this.#play);
  }

  /** Show what the history's entry stands for. */
  #return() {
    this.#turn++; // a game or offers that are still on their way are no longer wanted
    const link = addressed();
    const play = this.#play;
    if (history.state?.isOptions) this.#offer({ ...this.#kind(), opponent: this.#nextOpponent() });
    else if (play && keyOf({ ...play.saved, link }) === keyOf(play.saved)) this.#show(play);
    else this.start(link);
  }

  /**
   * Show Options, with what the host can deal beside the link's choices.
   * @param {Link} link
   * @param {string} [focus]
   */
  async #offer(link, focus) {
    const turn = ++this.#turn;
    const offers = await this.board.waitFor(this.host.offers(only(link, DEALING))).catch(String);
    if (turn !== this.#turn || this.board.isClosed) return;
    if (typeof offers === "string") return this.#fail(offers, link);
    const choose = (/** @type {Link} */ chosen) => {
      /** @type {Link} */
      const before = { ...offers.link, opponent: link.opponent };
      const name = NAMES.find((each) => chosen[each] !== before[each]);
      this.#offer(chosen, name ? `[name=${name}][aria-pressed=true]` : focus);
    };
    const moves = { choose, deal: this.#open.bind(this), back: () => this.#leaveOptions() };
    this.board.show(options(this.texts, offers, link.opponent, moves), focus);
  }

  /**
   * Have a link's game dealt, and show it from where the player left it.
   * @param {Link} link
   * @returns {Promise<void>}
   */
  async #open(link, notice = "") {
    const turn = ++this.#turn;
    const game = await this.board.waitFor(this.#deal(link)).catch(String);
    if (turn !== this.#turn || this.board.isClosed) return;
    if (typeof game === "string") return this.#fail(`That game cannot be dealt. ${game}`, link);
    const found = resumed(this.texts, game, link, this.#saved(game.link));
    const { play, outdated } = found;
    if (outdated) fileAway(outdated);
    const isGoingOn = play.saved.picks.length > 0 && !isOver(play.saved);
    if (isGoingOn) play.saved.played = Date.now() / 1000;
    if (play.saved.picks.length) keep(play.saved);
    this.#show(play, notice || found.notice);
    game.rest?.().catch(() => {}); // Next asks again, and says why if that fails too
    if (this.host.awaitsTexts && game.rounds.some((each) => each.why_keywords)) {
      setTimeout(() => this.#takeUpLateTexts(turn), LATE_TEXTS_MS);
    }
  }

  /** @param {Link} link */
  #saved(link) {
    return savedGame(keyOf({ deck: this.texts.deck, mode: this.mode, link }));
  }

  /**
   * Ask the host for a game. Answers that were given before need all of its rounds at once.
   * @param {Link} link
   * @returns {Promise<Dealt>}
   */
  async #deal(link) {
    const { run, deck } = this.texts;
    const game = await this.host.deal({
      run,
      mode: this.mode,
      link: only(link, DEALING),
      keyword_rounds: this.#saved(link)?.keyword_rounds ?? [],
      seen: link.seed ? [] : seenCards(deck),
    });
    if (link.answers || this.#saved(game.link)) await game.rest?.();
    return game;
  }

  /**
   * Deal the game again, in case texts have come for the keyword cards of the rounds ahead.
   * @param {number} turn
   */
  async #takeUpLateTexts(turn) {
    if (turn !== this.#turn || !this.#play || this.board.isClosed) return;
    const game = await this.#deal(this.#play.game.link).catch(() => null);
    if (!game || turn !== this.#turn) return;
    const unseen = this.#play.saved.current + 1;
    this.#play.game.rounds.splice(unseen, Number.POSITIVE_INFINITY, ...game.rounds.slice(unseen));
  }

  /** Go to the next round, once the host has brought its cards. */
  async #goOn() {
    const play = this.#play;
    if (play?.game.rest) {
      const turn = this.#turn;
      const failure = await this.board.waitFor(play.game.rest()).catch(String);
      if (turn !== this.#turn || play !== this.#play || this.board.isClosed) return;
      if (failure) return this.#show(play, `${failure} Tap Next to try again.`);
    }
    this.#move(({ saved }) => advanced(saved));
  }

  /**
   * Make a move and save it. If another tab has got further, this one catches up instead.
   * @param {(play: Play) => Saved} move
   */
  #move(move) {
    const play = this.#play;
    if (!play) return;
    const kept = this.#saved(play.saved.link);
    if (kept && movesMade(kept) > movesMade(play.saved)) {
      if (play.game.rest) this.#open(kept.link);
      else this.#show(resumed(this.texts, play.game, kept.link, kept).play);
      return;
    }
    const day = play.saved.picks.length ? play.saved.day : today();
    const saved = { ...move(play), day, played: Date.now() / 1000 };
    const isKept = keep(saved);
    const shown = play.game.rounds[play.saved.current]?.cards ?? [];
    keepSeen(
      saved.deck,
      shown.map((card) => card.key),
    );
    this.#show({ ...play, saved }, isKept ? "" : NOT_SAVED);
  }

  /**
   * Show a game. The address names it, and replacing the address adds nothing to the history.
   * @param {Play} play
   */
  #show(play, notice = "") {
    this.#play = play;
    const url = new URL(location.href);
    for (const name of NAMES) url.searchParams.delete(name);
    for (const each of Object.entries(play.saved.link)) url.searchParams.set(...each);
    if (url.href !== location.href || history.state?.isOptions) {
      attempt(() => history.replaceState({}, "", url)); // a file in a frame may have no address
    }
    if (isOver(play.saved)) {
      this.board.show(ending(play, this.#moves, this.host, notice, savedGames()));
    } else if (play.saved.link.class && !ownName()) {
      this.board.show(naming(play.game, () => this.#show(play, notice)));
    } else {
      this.board.show(round(play, this.#moves, this.host, notice));
    }
  }

  /**
   * Say why a game did not come. The address stays, and nobody is moved to another game unasked.
   * @param {string} why
   * @param {Link} link
   */
  #fail(why, link) {
    if (this.#play) return this.#show(this.#play, why);
    const isNamed = Object.keys(only(link, DEALING)).length > 0;
    const buttons = html(
      "div",
      { class: "buttons" },
      button("Try again", () => this.#open(link), { class: "primary" }),
      isNamed && button("Play another game", this.#moves.another),
    );
    this.board.show(html("section", { class: "play failed" }, paragraph(why, "notice"), buttons));
  }
}
