// Written from engine/views/site/view.py by tests/views/declarations.py.

export interface Destination {
  label: string;
  address: string;
  is_current: boolean;
}

export interface Frame {
  title: string;
  pages: Destination[];
  runs: Destination[];
  foot: string[];
  addresses: Record<string, string>;
}

export interface Signpost {
  runs: Destination[];
}
