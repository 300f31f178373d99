// What the player's parts hand each other. view.d.ts has what Python hands the player.

import type { Child } from "../dom.js";
import type { Game, Offers, Page, Texts } from "./view.js";

export type Mode = Game["mode"];
export type Link = Record<string, string>;

/**
 * A pair's result is its gap, and then 1 or 0 for the player and for the opponent.
 * A guess's result is the truth, and then what the player and the opponent said.
 */
export type Result = [number, number, number];

/** A game as the browser keeps it. */
export interface Saved {
  version: 2;
  /** A fingerprint of the run's deck: on another, the link would deal other texts. */
  deck: string;
  mode: Mode;
  link: Link;
  /** With three lives, the last miss cuts this short. */
  rounds: number;
  /** The day of the first answer, on the player's calendar. */
  day: string;
  picks: number[];
  /** The round on show. */
  current: number;
  results: Result[];
  keyword_rounds: number[];
  /** The time of the last move, in seconds. */
  played: number;
  /** Who played it, if the device has been handed over since. */
  player?: string;
}

/** Somebody's answers, from a link. */
export interface Friend {
  name: string;
  picks: number[];
}

/** A game from a host, which may bring the rounds after the first one later. */
export interface Dealt extends Game {
  /** Fill in `rounds`. It may be called many times, and tries again after a failure. */
  rest?(): Promise<void>;
}

/** A game on the screen. */
export interface Play {
  texts: Texts;
  game: Dealt;
  saved: Saved;
  /** The opponent has this place among the game's. With none, it is -1. */
  opponent: number;
  friend: Friend | null;
}

export interface Wanted {
  run: string;
  mode: Mode;
  /** Without a seed, it asks for a new game. */
  link: Link;
  keyword_rounds: number[];
  /** A new game should avoid the cards with these keys. */
  seen?: string[];
}

/** The app or the site. Its promises fail with a sentence for the player. */
export interface Host {
  page: Page;
  /** It is true if texts that a deal lacked may come later. */
  awaitsTexts: boolean;
  /** Whether the games are one file, which has no address. Results then travel as codes. */
  isOneFile?: boolean;
  /** Whether the texts are a game that this visitor made, which a link shows to nobody else. */
  isPrivate?: boolean;
  /** The games as one file of HTML, if the host can make that. */
  oneFile?(): Promise<string>;
  deal(wanted: Wanted): Promise<Dealt>;
  offers(link: Link): Promise<Offers>;
  /** Give the address of a mode, or of a page such as "story" or "terms", if there is one. */
  address(page: string, link?: Link, run?: string): string | null;
  /** Follow a tap on a link to that address. */
  follow(event: MouseEvent, address: string): void;
}

/** What a screen can ask of the player. */
export interface Moves {
  answer(pick: number): void;
  next(): void;
  another(): void;
  daily(): void;
  options(): void;
  /** Start the same game afresh, for the next player at this device. */
  handOver(): void;
}

/** A mode's own part of a round's screen. */
export interface Table {
  cards: Child[];
  verdict?: string;
  remark?: string;
  buttons?: Child[];
  legend?: Child;
  clue?: Child;
}

/** The screens of one mode. */
export interface Screens {
  ask(play: Play, moves: Moves): Table;
  reveal(play: Play, host: Host): Table;
  ending(play: Play, games: Saved[]): Child[];
  lessons?(play: Play, host: Host): Child;
}
