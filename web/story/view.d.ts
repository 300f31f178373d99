// Written from engine/views/story/view.py by tests/views/declarations.py.

export interface Plate {
  name: string;
  heading: string;
  figure: Figure;
}

export interface TextBox {
  box: Box;
}

export interface Chapter {
  anchor: string;
  title: string;
  parts: (string | Plate | TextBox)[];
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
  drawing: Bars | Bells | Cancel | Cloud | Drift | Gaps | Graph | Hall | Lookalikes | Luck | Mixes | Network | Pair | Pushes | Readers | Slider | Teacher | Waterfall;
  words: Record<string, string>;
  notation: Notation;
  is_still: boolean;
}

export interface Box {
  model: Model;
  spread: Spread;
  measure: Measure;
  examples: Example[];
  forge: Forge | null;
  words: Record<string, string>;
}

export interface Bars {
  bars: Bar[];
  origin: number;
  axis: string;
  kind: "bars";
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

export interface Drift {
  terms: [string, number][];
  span: [number, number];
  kind: "drift";
}

export interface Gaps {
  series: GapSeries[];
  kind: "gaps";
}

export interface Graph {
  x: Axis;
  y: Axis;
  series: Series[];
  kind: "graph";
}

export interface Hall {
  sigma: number | null;
  widest: number;
  names: Record<string, string>;
  room_colour: string;
  model_colour: string;
  kind: "hall";
}

export interface Lookalikes {
  searches: Search[];
  models: Model[];
  span: [number, number];
  kind: "lookalikes";
}

export interface Luck {
  tries: [number, number][];
  kind: "luck";
}

export interface Mixes {
  arches: Arch[];
  colour: string;
  kind: "mixes";
}

export interface Network {
  words: string[];
  output: string;
  colour: string;
  kind: "network";
}

export interface Pair {
  rounds: [Guessed, Guessed][];
  model: Model;
  span: [number, number];
  kind: "pair";
}

export interface Pushes {
  terms: [string, number][];
  kind: "pushes";
}

export interface Readers {
  cases: [Text, Reading[]][];
  span: [number, number];
  kind: "readers";
}

export interface Slider {
  texts: [number, number, number][];
  span: [number, number];
  accuracies: number[];
  lines: string[];
  start: number;
  colour: string;
  kind: "slider";
}

export interface Teacher {
  query: Text;
  found: Guessed[];
  expected: number;
  tolerance: number;
  model: Model;
  kind: "teacher";
}

export interface Waterfall {
  sums: Sum[];
  average: number;
  kind: "waterfall";
}

export interface Notation {
  is_date: boolean;
  whole_years: boolean;
  digits: number;
  amount_digits: number;
  point: string;
  thousands: string;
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

export interface Bar {
  name: string;
  colour: string;
  value: number;
  low: number;
  high: number;
  shown: string;
  title: string;
}

export interface Band {
  gap: number;
  pairs: number;
  accuracy: number;
  low: number;
  high: number;
}

export interface Model {
  name: string;
  colour: string;
}

export interface GapSeries {
  name: string;
  colour: string;
  sigma: number | null;
  bands: Band[];
}

export interface Axis {
  title: string;
  span: [number, number];
  shows: "place" | "number" | "percent";
  names: [number, string][];
}

export interface Series {
  mark: "line" | "dashed" | "linked" | "dots" | "cloud" | "columns";
  colour: string;
  points: [number, number][];
  name: string;
  whiskers: [number, number][];
}

export interface Search {
  text: Text;
  marks: boolean[];
  found: Likeness[];
  guesses: number[];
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

export interface Guessed {
  text: Text;
  guess: number;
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

export interface Sum {
  text: Text;
  terms: string[];
  marks: number[];
  outcomes: number[][];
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

export interface Rules {
  patterns: Record<string, string>;
  lists: Record<string, string[]>;
  spellings: Record<string, Record<string, string>>;
}

export interface Reading {
  words: string[];
  amounts: number[];
  guess: number;
  is_cut: boolean;
  doubt: "short" | "unknown" | null;
}

export interface Likeness {
  truth: number;
  when: string;
  share: number;
  phrases: string[];
  caption: string;
  link: string | null;
}

export interface Block {
  name: string;
  ngrams: number;
  number: "int8" | "float16" | "float32";
}
