// Written from engine/views/game/view.py by tests/views/declarations.py.

export interface Measure {
  item: string;
  items: string;
  label: string;
  unit: string;
  comparative: string;
  opposite: string;
  min_gap: number;
  digits: number;
  is_date: boolean;
  in_whole_years: boolean;
  values: number[];
  half_points: number;
}

export interface GapPoint {
  gap: number;
  accuracy: number;
  low: number;
  high: number;
}

export interface Opponent {
  key: string;
  name: string;
  in_a_sentence: string;
  colour: string;
  experience: string;
  accuracy: string;
  strength: string;
  beats_a_coin: boolean;
  sigma: number | null;
  by_gap: GapPoint[];
}

export interface Part {
  label: string;
  amount: number;
  said: string;
}

export interface Account {
  start: string;
  parts: Part[];
  guess: string;
}

export interface Lookalike {
  when: string;
  caption: string;
  address: string | null;
  phrases: string[];
}

export interface Similar {
  said: string;
  in_short: string;
  vote: string;
  guess: number;
  texts: Lookalike[];
}

export interface Reading {
  tints: number[];
  curves: number[];
  account: Account | null;
  members: (number | null)[];
  similar: Similar | null;
}

export interface Clue {
  phrase: string;
  places: number[];
  term: string;
  said: string;
  start: number;
  end: number;
  slope: number;
  use: number[];
  worth: number;
}

export interface Card {
  key: string;
  words: string[];
  when: string;
  truth: number;
  markup: Record<string, string>;
  is_keywords: boolean;
  field_name: string;
  caption: string;
  address: string | null;
  guesses: Record<string, number>;
  reading: Reading | null;
  clues: Clue[];
  use: number[];
}

export interface Spread {
  heights: number[];
  note: string;
}

export interface Round {
  cards: Card[];
  sureness: string;
  spread: Spread | null;
  why_keywords: string | null;
}

export interface Member {
  label: string;
  colour: string;
}

export interface Ends {
  low: number;
  high: number;
  labels: string[];
}

export interface Game {
  mode: "pairs" | "lives" | "guess" | "words";
  link: Record<string, string>;
  check: string;
  title: string;
  lead: string;
  about: string;
  is_picked: boolean;
  opponents: Opponent[];
  members: Member[];
  ends: Ends | null;
  rounds: Round[];
}

export interface Choice {
  name: string;
  heading: string;
  usual: string;
  labels: Record<string, string>;
}

export interface Offers {
  link: Record<string, string>;
  possible: Record<string, string[]>;
}

export interface Texts {
  run: string;
  title: string;
  deck: string;
  measure: Measure;
  titles: Record<string, string>;
  stops: number[];
  usual: Record<string, string>;
  choices: Choice[];
  opponents: Opponent[];
}

export interface Page {
  screen: "pairs" | "lives" | "guess" | "words" | "record" | "classroom";
  texts: Texts;
  others: Texts[];
  notice: string;
}

export interface Reply {
  id: string;
  game: Game | null;
  offers: Offers | null;
  one_file: string | null;
  error: string;
}

export interface AppPage {
  page: Page;
  reply: Reply | null;
  is_private: boolean;
}
