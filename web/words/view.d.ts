// Written from engine/views/words/view.py by tests/views/declarations.py.

export interface Piece {
  first: string;
  file: string;
}

export interface Counts {
  pieces: Piece[];
  terms: number;
  has_short_forms: boolean;
  starts: number[];
  middles: number[];
  totals: number[];
  rules: Rules;
  not_found: Record<string, string>;
}

export interface Ranking {
  title: string;
  terms: [string, number][];
}

export interface WordsPage {
  title: string;
  counts: Counts;
  measure: import("../game/view.js").Measure;
  colours: string[];
  at_first: string[];
  method: string;
  listener: string;
  rankings: Ranking[];
}

export interface Rules {
  patterns: Record<string, string>;
  lists: Record<string, string[]>;
  spellings: Record<string, Record<string, string>>;
}
