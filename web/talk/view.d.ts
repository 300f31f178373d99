// Written from engine/views/talk/view.py by tests/views/declarations.py.

export interface Heading {
  level: 1 | 6;
  text: string;
  kind: "heading";
}

export interface Plate {
  figure: Figure;
  kind: "figure" | "hall";
}

export interface Live {
  kind: "join_title" | "join" | "cards" | "score";
}

export interface Slide {
  parts: (string | Heading | Plate | Live)[];
  notes: string;
  part: "" | "join" | "voting" | "closed" | "revealed" | "score" | "hall";
  round: number;
  line: number;
}

export interface Face {
  text: string;
  when: string;
  guess: string;
  caption: string;
}

export interface Round {
  cards: Face[];
  newer: number;
  model: number | null;
  sureness: string;
  gap: number | null;
}

export interface Line {
  path: string;
  plan: string;
}

export interface Exit {
  label: string;
  address: string;
  page: string;
}

export interface Presentation {
  key: string;
  language: string;
  words: Record<string, string>;
  slides: Slide[];
  rounds: Round[];
  pictures: Record<string, string>;
  credit: string;
  remarks: string[];
  exits: Exit[];
  line: Line | null;
  is_room: boolean;
}

export interface Wish {
  code: string | null;
  listens: boolean;
  address: string | null;
  has_led: boolean;
  takes_lead: boolean;
  opens: boolean;
  starts_afresh: boolean;
  closes: boolean;
  at: [number, "lobby" | "voting" | "closed" | "revealed" | "over"] | null;
  shown: number[];
  hands: [number, number][] | null;
  shows_names: boolean | null;
}

export interface Place {
  place: number;
  score: number;
  count: number;
  names: string[];
}

export interface Invitation {
  address: string;
  addresses: string[];
  square: string;
}

export interface RoomState {
  code: string;
  is_open: boolean;
  at: [number, "lobby" | "voting" | "closed" | "revealed" | "over"];
  joined: number;
  phones: [number, number][];
  hands: [number, number][];
  shown: boolean[];
  shows_names: boolean;
  podium: Place[];
  invitation: Invitation | null;
}

export interface News {
  room: RoomState | null;
  trouble: string;
  leader: "you" | "another" | "nobody";
  is_answer: boolean;
}

export interface Figure {
  drawing: Bars | Bells | Cancel | Cloud | Drift | Gaps | Graph | Hall | Lookalikes | Luck | Mixes | Network | Pair | Pushes | Readers | Slider | Teacher | Waterfall;
  words: Record<string, string>;
  notation: Notation;
  is_still: boolean;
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

export interface Likeness {
  truth: number;
  when: string;
  share: number;
  phrases: string[];
  caption: string;
  link: string | null;
}
