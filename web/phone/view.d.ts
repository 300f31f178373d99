// Written from engine/views/phone/view.py by tests/views/declarations.py.

export interface PhonePage {
  words: Record<string, string>;
  room: string;
}

export interface Answer {
  newer: number;
  dates: string[];
}

export interface Ballot {
  nickname: string;
  is_open: boolean;
  phase: "lobby" | "voting" | "closed" | "revealed" | "over";
  round: number;
  rounds: number;
  cards: string[];
  answer: Answer | null;
  pick: number | null;
  may_vote: boolean;
  score: number;
  counted: number;
  pause: number;
}
