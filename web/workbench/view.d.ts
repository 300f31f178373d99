// Written from engine/views/workbench/view.py by tests/views/declarations.py.

export interface Axis {
  title: string;
  limits: [number, number];
}

export interface Bands {
  title: string;
  reach: number[];
  counts: number[];
  gaps: number[];
  groups: number[] | null;
}

export interface Rows {
  stamp: string;
  truth: string;
  guesses: string[];
  true_axis: Axis;
  guess_axis: Axis;
  is_date: boolean;
  bands: Bands | null;
}

export interface Model {
  label: string;
  colour: string;
}

export interface Side {
  name: string;
  colour: string;
  shares: number[];
}

export interface Panel {
  stamp: string;
  own: Side;
  other: Side;
  models: Model[];
  locked: number[];
  heard: number | null;
  metric: string;
  unit: string;
  digits: number;
  exact: number | null;
}

export interface Cell {
  shares: number[];
  words: string;
  as_good: boolean;
  shade: number;
}

export interface Triangle {
  models: string[];
  step: number;
  cells: Cell[];
  best: number[];
  ends: string[];
  hint: string;
  takeaway: string;
  blends: Side[];
}

export interface Download {
  stamp: string;
  name: string;
  content: string;
}
