// Written from engine/views/dating/view.py by tests/views/declarations.py.

export interface Block {
  name: string;
  ngrams: number;
  number: "int8" | "float16" | "float32";
}

export interface Fit {
  dater: string;
  share: number;
  blocks: Block[];
  intercepts: number[];
  step: number;
  waves: number[][];
  dates: number[];
}

export interface Ends {
  low: number;
  high: number;
  margin: number;
}

export interface Model {
  file: string;
  fits: Fit[];
  shares: Record<string, number>;
  fading: [number, number][];
  sentences: number;
  years: number[];
  ends: Ends | null;
  rules: Rules;
}

export interface Spread {
  dates: number[];
  guesses: number[];
  coefficients: number[][];
  tail: number;
  values: number[];
}

export interface Sides {
  earlier: Side;
  later: Side;
  latest_guess: number;
  most_unseen: number;
}

export interface Reading {
  words: string[];
  amounts: number[];
  guess: number;
  unseen: number;
  cut_at: "sentences" | "characters" | null;
  doubt: "short" | "unknown" | null;
}

export interface Example {
  name: string;
  text: string;
  reading: Reading;
  about: string;
}

export interface Forge {
  originals: Example[];
  goal: number;
}

export interface Box {
  model: Model;
  spread: Spread;
  sides: Sides | null;
  measure: import("../game/view.js").Measure;
  examples: Example[];
  forge: Forge | null;
  words: Record<string, string>;
}

export interface Fetched {
  reference: string;
  text: string;
}

export interface AppBox {
  box: Box;
  text: string | null;
  words_page: string | null;
  fetched: Fetched | null;
}

export interface Rules {
  patterns: Record<string, string>;
  lists: Record<string, string[]>;
  spellings: Record<string, Record<string, string>>;
}

export interface Side {
  pull: number;
  limit: number;
}
