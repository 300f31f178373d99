// Plays one mode: asks the host for a game, keeps each move, and names the game in the address.

import { html } from "../dom.js";
import { withAnswer } from "./judging.js";
import { nextOpponent } from "./ladder.js";
import { COMPANY, DEALING, ofTheSameKind, only, today } from "./links.js";
import { resumed } from "./resuming.js";
import { advanced, isOver, keyOf, movesMade, setAside, unfinished } from "./saved.js";
import { ending } from "./screens/ending.js";
import { options } from "./screens/options.js";
import { button, paragraph } from "./screens/parts.js";
import { round } from "./screens/round.js";
import { forget, keep, keepName, savedGames } from "./storage.js";

/** @import { Board } from "./board.js" */
/** @import { Host, Link, Mode, Moves, Play, Saved } from "./play.js" */

const NAMES = [...DEALING, ...COMPANY];
const LATE_TEXTS_MS = 15_000;

export const addressed = () => only(new URLSearchParams(location.search), NAMES);

export class Player {
  /** @type {Play | null} */
  #play = null;
  /** Only the last request is answered. */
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
   * With no link, the last game goes on, unless it is over.
   * @param {Link} link
   */
  start(link, notice = "") {
    const going =
      !Object.keys(link).length && unfinished(this.#games(), this.texts.deck, this.mode);
    const asked = going ? going.link : link;
    return this.#open(asked.seed ? asked : { opponent: this.#nextOpponent(), ...asked }, notice);
  }

  /** @type {Moves} */
  #moves = {
    answer: (pick) => this.#move((play) => withAnswer(play, pick)),
    next: () => this.#move((play) => advanced(play.saved)),
    another: () => this.#open({ ...this.#kind(), opponent: this.#nextOpponent() }),
    daily: () => this.#open({ ...this.texts.usual, seed: today(), opponent: this.#nextOpponent() }),
    handOver: () => {
      const { saved } = this.#play ?? {};
      if (!saved) return;
      if (keep(setAside(saved))) forget(saved);
      keepName("");
      this.#open(saved.link);
    },
    options: () => {
      history.pushState({ isOptions: true }, "");
      this.#return();
    },
  };

  #games() {
    return savedGames(this.texts.deck);
  }

  #kind() {
    return this.#play ? ofTheSameKind(this.#play.game.link) : {};
  }

  #nextOpponent() {
    return nextOpponent(this.texts, this.mode, this.#games(), this.#play?.saved ?? null).key;
  }

  /** Show what the history's entry stands for. */
  #return() {
    const [link, play] = [addressed(), this.#play];
    if (history.state?.isOptions) this.#offer({ ...this.#kind(), opponent: this.#nextOpponent() });
    else if (play && keyOf({ ...play.saved, link }) === keyOf(play.saved)) this.#show(play);
    else this.start(link);
  }

  /**
   * @param {Link} link
   * @param {string} [focus]
   */
  async #offer(link, focus) {
    const turn = ++this.#turn;
    const offers = await this.board.waitFor(this.host.offers(only(link, DEALING))).catch(String);
    if (turn !== this.#turn || this.board.isClosed) return;
    if (typeof offers === "string") return this.#fail(offers);
    const choose = (/** @type {Link} */ chosen) => {
      const name = NAMES.find(
        (each) => chosen[each] !== { ...offers.link, opponent: link.opponent }[each],
      );
      this.#offer(chosen, name ? `[name=${name}][aria-pressed=true]` : focus);
    };
    const moves = { choose, deal: this.#open.bind(this), back: () => history.back() };
    this.board.show(options(this.texts, offers, link.opponent, moves), focus);
  }

  /**
   * @param {Link} link
   * @returns {Promise<void>}
   */
  async #open(link, notice = "") {
    const turn = ++this.#turn;
    const game = await this.board.waitFor(this.#deal(link)).catch(String);
    if (turn !== this.#turn || this.board.isClosed) return;
    if (typeof game === "string") {
      const canFallBack = !this.#play && Object.keys(only(link, DEALING)).length > 0;
      const why = `That game cannot be dealt. ${game}`;
      return canFallBack ? this.#open({ opponent: this.#nextOpponent() }, why) : this.#fail(why);
    }
    const { play, outdated, ...found } = resumed(this.texts, game, link, this.#games());
    if (outdated && keep(setAside(outdated))) forget(outdated);
    const isGoingOn = play.saved.picks.length > 0 && !isOver(play.saved);
    if (isGoingOn) play.saved.played = Date.now() / 1000;
    if (play.saved.picks.length) keep(play.saved);
    this.#show(play, notice || found.notice);
    if (this.host.awaitsTexts && game.rounds.some((each) => each.why_keywords)) {
      setTimeout(() => this.#takeUpLateTexts(turn), LATE_TEXTS_MS);
    }
  }

  /** @param {Link} link */
  #deal(link) {
    const [{ run, deck }, { mode }] = [this.texts, this];
    const kept = this.#games().find((game) => keyOf(game) === keyOf({ deck, mode, link }));
    const keyword_rounds = kept?.keyword_rounds ?? [];
    return this.host.deal({ run, mode, link: only(link, DEALING), keyword_rounds });
  }

  /** @param {number} turn */
  async #takeUpLateTexts(turn) {
    if (turn !== this.#turn || !this.#play || this.board.isClosed) return;
    const game = await this.#deal(this.#play.game.link).catch(() => null);
    if (!game || turn !== this.#turn) return;
    const unseen = this.#play.saved.current + 1;
    this.#play.game.rounds.splice(unseen, Number.POSITIVE_INFINITY, ...game.rounds.slice(unseen));
  }

  /**
   * If another tab has got further, this one catches up instead.
   * @param {(play: Play) => Saved} move
   */
  #move(move) {
    const play = this.#play;
    if (!play) return;
    const kept = this.#games().find((game) => keyOf(game) === keyOf(play.saved));
    if (kept && movesMade(kept) > movesMade(play.saved)) {
      this.#show(resumed(this.texts, play.game, kept.link, [kept]).play);
      return;
    }
    const day = play.saved.picks.length ? play.saved.day : today();
    const saved = { ...move(play), day, played: Date.now() / 1000 };
    keep(saved);
    this.#show({ ...play, saved });
  }

  /**
   * The address names the game, and replacing it adds nothing to the history.
   * @param {Play} play
   */
  #show(play, notice = "") {
    this.#play = play;
    const url = new URL(location.href);
    for (const name of NAMES) url.searchParams.delete(name);
    for (const each of Object.entries(play.saved.link)) url.searchParams.set(...each);
    if (url.href !== location.href || history.state?.isOptions) history.replaceState({}, "", url);
    this.board.show(
      isOver(play.saved)
        ? ending(play, this.#moves, this.host, notice, this.#games())
        : round(play, this.#moves, this.host, notice),
    );
  }

  /** @param {string} why */
  #fail(why) {
    if (this.#play) return this.#show(this.#play, why);
    const retry = html(
      "div",
      { class: "buttons" },
      button("Try again", () => this.start(addressed())),
    );
    this.board.show(html("section", { class: "play failed" }, paragraph(why, "notice"), retry));
  }
}
