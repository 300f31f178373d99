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
  measure: Measure;
  smallest_gap: number;
  sizes: number[];
  partner: string;
  about_the_texts: string;
  about_the_partner: string;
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
