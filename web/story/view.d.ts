// Written from engine/views/story/view.py by tests/views/declarations.py.

export interface Plate {
  name: string;
  heading: string;
  figure: Figure;
}

export interface Chapter {
  anchor: string;
  title: string;
  parts: (string | Plate)[];
}

export interface Story {
  title: string;
  language: string;
  chapters: Chapter[];
  left_out: string[];
  deck: string;
  credit: string;
  words: Record<string, string>;
  colours: Record<string, string>;
  pictures: Record<string, string>;
  pages: Record<string, string>;
}

export interface Figure {
  drawing: Drift | Pair | Waterfall | Readers | Cloud | Bells | Cancel | Mixes | Teacher | Bars | Luck;
  words: Record<string, string>;
  notation: Notation;
}

export interface Drift {
  terms: [string, number][];
  span: [number, number];
  kind: "drift";
}

export interface Pair {
  rounds: [Guessed, Guessed][];
  model: Model;
  span: [number, number];
  kind: "pair";
}

export interface Waterfall {
  sums: Sum[];
  average: number;
  kind: "waterfall";
}

export interface Readers {
  cases: [Text, Reading[]][];
  span: [number, number];
  kind: "readers";
}

export interface Cloud {
  points: [number, number][];
  span: [number, number];
  centre: [number, number];
  slope: number;
  stretches: [number, number][];
  accuracy: number;
  model: Model;
  kind: "cloud";
}

export interface Bells {
  sigma: number;
  is_fitted: boolean;
  gap: number;
  has_curve: boolean;
  bands: Band[];
  model: Model;
  kind: "bells";
}

export interface Cancel {
  errors: [number, number][];
  colours: [string, string, string];
  kind: "cancel";
}

export interface Mixes {
  arches: Arch[];
  colour: string;
  kind: "mixes";
}

export interface Teacher {
  query: Text;
  found: Guessed[];
  expected: number;
  tolerance: number;
  model: Model;
  kind: "teacher";
}

export interface Bars {
  bars: Bar[];
  origin: number;
  axis: string;
  kind: "bars";
}

export interface Luck {
  tries: [number, number][];
  kind: "luck";
}

export interface Notation {
  is_date: boolean;
  whole_years: boolean;
  digits: number;
  amount_digits: number;
  point: string;
  thousands: string;
}

export interface Guessed {
  text: Text;
  guess: number;
}

export interface Model {
  name: string;
  colour: string;
}

export interface Sum {
  text: Text;
  terms: string[];
  marks: number[];
  outcomes: number[][];
}

export interface Text {
  id: string;
  words: string[];
  is_keywords: boolean;
  truth: number;
  when: string;
  caption: string;
  link: string | null;
}

export interface Reading {
  model: Model;
  guess: number;
  amounts: number[];
}

export interface Band {
  gap: number;
  pairs: number;
  accuracy: number;
  low: number;
  high: number;
}

export interface Arch {
  first: Model;
  second: Model;
  accuracies: number[];
  chosen: number;
  gain: number;
  is_clear: boolean;
  alike: number;
}

export interface Bar {
  name: string;
  colour: string;
  value: number;
  low: number;
  high: number;
  shown: string;
  title: string;
}
