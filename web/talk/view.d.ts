// Written from engine/views/talk/view.py by tests/views/declarations.py.

export interface Heading {
  level: 1 | 6;
  text: string;
  kind: "heading";
}

export interface Plate {
  figure: import("../figures/view.js").Figure;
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
