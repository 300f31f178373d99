// Written from engine/views/story/view.py by tests/views/declarations.py.

export interface Plate {
  name: string;
  heading: string;
  figure: import("../figures/view.js").Figure;
}

export interface TextBox {
  box: import("../dating/view.js").Box;
}

export interface TwoBlends {
  workbench: import("../workbench/view.js").Workbench;
}

export interface Chapter {
  anchor: string;
  title: string;
  parts: (string | Plate | TextBox | TwoBlends)[];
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
