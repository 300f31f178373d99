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

export interface Series {
  mode: "pairs" | "lives" | "guess" | "words";
  kind: Record<string, string>;
  first: string;
  last: string;
  is_offered: boolean;
  file: string;
  place: number;
}

export interface Catalogue {
  series: Series[];
  last_day: string;
  cycle: number;
}

export interface Deal {
  check: string;
  keys: string[][];
  packs: number[][];
  sureness: string[];
}

export interface DealtSeries {
  common: import("../game/view.js").Game;
  deals: Record<string, Deal>;
}

export interface GameList {
  packs: string[];
  series: DealtSeries[];
}

export interface PackedCard {
  card: import("../game/view.js").Card;
  spread: import("../game/view.js").Spread | null;
  why_keywords: string | null;
}

export interface GamePage {
  page: import("../game/view.js").Page;
  catalogues: Record<string, Catalogue>;
  pages: Record<string, Record<string, string>>;
}

export interface OneFile {
  texts: import("../game/view.js").Texts;
  catalogue: Catalogue;
  files: Record<string, string>;
  frame: Frame;
}
