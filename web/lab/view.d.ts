// Written from engine/views/lab/view.py by tests/views/declarations.py.

export interface Specimen {
  text: string;
  truth: number;
  when: string;
  group: number;
  partner: number;
}

export interface Shelves {
  training: Specimen[];
  unseen: Specimen[];
}

export interface Lab {
  title: string;
  file: string;
  measure: import("../game/view.js").Measure;
  smallest_gap: number;
  sizes: number[];
  partner: string;
  about_the_texts: string;
  about_the_partner: string;
}
