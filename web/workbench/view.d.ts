// Written from engine/views/workbench/view.py by tests/views/declarations.py.

export interface Numbers {
  bytes_each: 4 | 8;
  base64: string;
}

export interface Split {
  truth: Numbers;
  guesses: Numbers[];
  groups: Numbers | null;
  folds: Numbers | null;
  student: number;
}

export interface Rows {
  fitted: Split;
  judged: Split | null;
}

export interface Model {
  name: string;
  label: string;
  colour: string;
}

export interface Side {
  name: string;
  colour: string;
}

export interface Axis {
  title: string;
  span: [number, number];
}

export interface Bands {
  title: string;
  edges: number[];
}

export interface Choice {
  metric: string;
  ranks: boolean;
  title: string;
}

export interface Trial {
  choice: Choice;
  mix: "mean" | "logs" | "ranks";
  scored_as: string;
  least_gap: number;
  starts: number[][];
  best: number[];
  without_each_fold: number[][];
  stacked: number[];
  true_axis: Axis;
  guess_axis: Axis;
  bands: Bands | null;
  score_name: string;
  lead_unit: string;
  digits: number;
  is_percent: boolean;
  method: string;
}

export interface Workbench {
  key: string;
  stamp: string;
  models: Model[];
  sides: Side[];
  fitted_on: string;
  is_date: boolean;
  live_rows: number;
  choices: Choice[];
  trials: Trial[];
}

export interface Page {
  title: string;
  introduction: string;
  bench: Workbench;
  rows: Rows | null;
  notes: string[];
}

export interface Setting {
  metric: string;
  ranks: boolean;
  blends: Record<string, Record<string, number>>;
}

export interface Order {
  stamp: string;
  setting: Setting;
  keeps_locks: boolean;
}

export interface InApp {
  bench: Workbench;
  rows: Rows | null;
  resumed: Setting | null;
  order: Order | null;
  own_models: number;
  can_play: boolean;
  is_upload: boolean;
}

export interface Download {
  stamp: string;
  name: string;
  base64: string;
}
