// Where a talk stands, and how each key and each piece of news changes that.
// Every function here is pure. The slide on show says where the room stands, so Back undoes a step.

/** @import { News, Presentation, RoomState, Slide, Wish } from "./view.js" */
/** @typedef {RoomState["at"]} Position */

/**
 * @typedef {object} Counts
 * @property {[number, number][]} hands The hands for A and for B in each round.
 * @property {boolean[]} shown Whether each round's answer has been on screen.
 */

/**
 * A tab keeps this much through a reload, or a visit to another page.
 * @typedef {object} Kept
 * @property {number} slide
 * @property {boolean} isBlank
 * @property {Counts} counts
 * @property {Counts | null} rehearsal A rehearsal has counts of its own.
 * @property {boolean} hasEnded The last slide has been reached.
 * @property {boolean} isRewound The speaker has gone back to the start, as for another class.
 * @property {{code: string | null, counts: Counts} | null} earlier What a fresh start put aside.
 * @property {string | null} code
 * @property {string | null} address
 * @property {boolean} hasLed
 * @property {Partial<Wish> | null} unsent The app has still to be told this.
 */

/**
 * A reload forgets this much.
 * @typedef {object} Passing
 * @property {Presentation} talk
 * @property {boolean} showsNotes
 * @property {{side: number, digits: string} | null} typing
 * @property {"none" | "connecting" | "open" | "lost"} line
 * @property {Partial<Wish> | null} sent The app has been told this, and has not answered yet.
 * @property {boolean} isPlaced It is false until the Room page knows where its room stands.
 * @property {RoomState | null} room
 * @property {string} trouble
 * @property {News["leader"]} leader
 */

/** @typedef {Kept & Passing} State */

const MOST_HANDS = 99999;

/** The controls ask for these by name, so that the presenter's window can ask for them too. */
export const CHANGES = {
  typed,
  rehearsing,
  closing,
  take_lead: takingTheLead,
  earlier_votes: withEarlierVotes,
  /** @type {(state: State) => State} */
  open_room: (state) => ({ ...afresh(state), earlier: null }),
  /** @type {(state: State, address: string) => State} */
  address: (state, address) => wishing({ ...state, address }, {}),
  /** @type {(state: State, areShown: boolean) => State} */
  names: (state, areShown) => wishing(state, { shows_names: areShown }),
};

/** @typedef {(name: keyof typeof CHANGES, value?: unknown) => void} Ask */

/** @type {(talk: Presentation, part: string) => number} It is -1 if there is no such slide. */
export const firstOf = (talk, part) => talk.slides.findIndex((slide) => slide.part === part);

/** @type {(slide: Slide) => boolean} */
export const takesHands = ({ part }) => part === "voting" || part === "closed";

/** @type {(state: State) => Counts} */
export const countsOf = (state) => state.rehearsal ?? state.counts;

/** @type {(state: State) => Partial<Wish>} Gives all that the app has not confirmed yet. */
export const pending = (state) => merged(state.sent, state.unsent);

/** @param {State} state */
export function isPastJoin({ talk, slide }) {
  return firstOf(talk, "join") >= 0 && slide >= firstOf(talk, "join");
}

/**
 * Gives the round and the phase that the game is in while this slide shows.
 * @param {Presentation} talk
 * @param {number} number
 * @returns {Position}
 */
export function positionAt(talk, number) {
  /** @type {Position} */
  let position = [0, "lobby"];
  for (const { part, round } of talk.slides.slice(0, number + 1)) {
    if (part === "voting" || part === "closed" || part === "revealed") position = [round, part];
    else if (part === "score" || part === "hall") position = [position[0], "over"];
  }
  return position;
}

/**
 * @param {Presentation} talk
 * @param {Partial<Kept>} kept
 * @param {number | null} asked The address names this slide.
 * @returns {State}
 */
export function started(talk, kept, asked) {
  /** @type {State} */
  const state = {
    slide: 0,
    isBlank: false,
    counts: noCounts(talk),
    rehearsal: null,
    hasEnded: false,
    isRewound: true,
    earlier: null,
    code: null,
    address: null,
    hasLed: false,
    unsent: null,
    ...kept,
    talk,
    showsNotes: false,
    typing: null,
    line: talk.line ? "connecting" : "none",
    sent: null,
    isPlaced: !talk.is_room || !talk.line,
    room: null,
    trouble: "",
    leader: "nobody",
  };
  const slide = within(talk, asked ?? state.slide);
  return arrived(state, slide, slide === state.slide ? "load" : "link");
}

/** @type {(state: State, steps: 1 | -1) => State} */
export function stepped(state, steps) {
  return turned(state, state.slide + steps, steps > 0 ? "on" : "back");
}

/** @type {(state: State, number: number) => State} */
export function jumped(state, number) {
  return turned(state, number, "jump");
}

/**
 * Counts hands by keys alone: digits for A, Enter, and digits for B.
 * Backspace takes the last digit off the count that is on show.
 * @param {State} state
 * @param {string} key
 * @returns {State}
 */
export function typed(state, key) {
  const slide = state.talk.slides[state.slide];
  if (!takesHands(slide)) return state; // a key from the presenter's window may come a slide late
  const { side, digits } = state.typing ?? { side: 0, digits: "" };
  if (key === "Enter") return { ...state, typing: { side: 1 - side, digits: "" } };
  const shown = String(countsOf(state).hands[slide.round][side]);
  const typing = { side, digits: key === "Backspace" ? shown.slice(0, -1) : digits + key };
  return { ...withHands(state, side, Number(typing.digits)), typing };
}

/** @type {(state: State, side: number, count: number) => State} */
export function withHands(state, side, count) {
  const { round } = state.talk.slides[state.slide];
  const counts = structuredClone(countsOf(state));
  counts.hands[round][side] = Math.min(count, MOST_HANDS);
  if (state.rehearsal) return { ...state, rehearsal: counts };
  const counted = { ...state, counts, isRewound: false, earlier: null };
  return wishing(counted, { hands: counts.hands, at: positionAt(state.talk, state.slide) });
}

/** @type {(state: State, isWanted: boolean) => State} */
export function rehearsing(state, isWanted) {
  const rehearsal = isWanted ? noCounts(state.talk) : null;
  return arrived({ ...state, rehearsal, unsent: null }, state.slide, "load");
}

/** @type {(state: State) => State} */
export function takingTheLead(state) {
  return wishing(state, { takes_lead: true, at: positionAt(state.talk, state.slide) });
}

/** @type {(state: State) => State} Closes the room. Without a room, it clears the hands. */
export function closing(state) {
  return state.room ? wishing(state, { closes: true }) : { ...state, counts: noCounts(state.talk) };
}

/** @type {(state: State) => State} Starts a game with no votes, and puts the last one aside. */
function afresh(state) {
  const earlier = { code: state.code, counts: state.counts };
  const counts = noCounts(state.talk);
  const fresh = { ...state, earlier, counts, isRewound: false, hasEnded: false };
  const wish = { starts_afresh: true, at: positionAt(state.talk, state.slide) };
  return wishing({ ...fresh, room: null, leader: "nobody", unsent: null }, wish);
}

/** @type {(state: State) => State} Undoes a fresh start. */
export function withEarlierVotes(state) {
  if (!state.earlier || state.sent) return state;
  const restored = { ...state, ...state.earlier, earlier: null, unsent: null };
  return wishing(restored, { at: positionAt(state.talk, state.slide) });
}

/**
 * Adds to what the app has to be told. With no changes, it is told only how the slides stand.
 * @type {(state: State, changes: Partial<Wish>) => State}
 */
function wishing(state, changes) {
  return state.talk.line ? { ...state, unsent: merged(state.unsent, changes) } : state;
}

/**
 * Gives the wish to send now, if there is one. Each waits for the answer to the one before.
 * @param {State} state
 * @returns {{wish: Partial<Wish>, state: State} | null}
 */
export function sending(state) {
  if (state.line !== "open" || state.sent || !state.unsent) return null;
  const wish = {
    ...state.unsent,
    code: state.code,
    address: state.address,
    listens: isPastJoin(state) && !state.rehearsal,
    has_led: state.hasLed && !state.rehearsal,
  };
  return { wish, state: { ...state, sent: state.unsent, unsent: null } };
}

/** @type {(state: State) => State} */
export function connected(state) {
  return wishing({ ...state, line: "open" }, {});
}

/** @type {(state: State) => State} What was never answered is sent again when the app is back. */
export function disconnected(state) {
  return { ...state, line: "lost", sent: null, unsent: pending(state) };
}

/** @type {(state: State, news: News) => State} */
export function heard(state, { room, trouble, leader, is_answer: isAnswer }) {
  const sent = isAnswer ? null : state.sent;
  const waiting = merged(sent, state.unsent);
  const isOutdated = waiting.starts_afresh || (sent && room?.code !== state.code);
  if (isOutdated) return { ...state, sent }; // it is about a room that the slides are leaving

  const next = { ...state, sent, room, trouble, leader };
  if (leader !== "nobody") next.hasLed = leader === "you";
  if (room?.joined) next.earlier = null;
  if (room) {
    next.code = room.code;
    next.counts = {
      hands: waiting.hands ? state.counts.hands : room.hands,
      shown: room.shown.map((isShown, n) => isShown || Boolean(waiting.shown?.includes(n))),
    };
  }
  return state.isPlaced ? afreshIfDue(next) : placed(next);
}

/** @type {(state: State) => Kept} */
export function keptOf(state) {
  const { slide, isBlank, counts, rehearsal, hasEnded, isRewound, earlier, code, address } = state;
  const kept = { slide, isBlank, counts, rehearsal, hasEnded, isRewound, earlier, code, address };
  return { ...kept, hasLed: state.hasLed, unsent: pending(state) };
}

/**
 * Tells whether a round's answer must stay covered: phones may still be voting in it, and this tab
 * cannot stop them.
 * @type {(state: State, round: number) => boolean}
 */
export function isWithheld(state, round) {
  const { room, leader } = state;
  if (state.rehearsal || !room?.is_open || !room.joined || room.shown[round]) return false;
  return leader === "another" || (leader === "nobody" && !pending(state).at);
}

/**
 * A slide is reached by a step on or back, by a jump, by a link to it, or by loading the page on it.
 * @typedef {"on" | "back" | "jump" | "link" | "load"} Way
 */

/** @type {(state: State, number: number, way: Way) => State} */
function turned(state, number, way) {
  if (state.isBlank) return { ...state, isBlank: false };
  if (!state.isPlaced && state.line !== "lost") return state;
  return arrived({ ...state, isPlaced: true }, within(state.talk, number), way);
}

/**
 * Shows a slide, and works out what that means for the votes and the room.
 * @type {(before: State, slide: number, way: Way) => State}
 */
function arrived(before, slide, way) {
  const { talk } = before;
  const state = { ...before, slide, typing: null };
  if (!talk.rounds.length || !state.isPlaced) return state;
  const { part, round } = talk.slides[slide];
  const shown = part === "revealed" && state.leader !== "another" ? [round] : [];
  if (state.rehearsal) return wishing({ ...state, rehearsal: showing(state.rehearsal, shown) }, {});

  state.counts = showing(state.counts, shown);
  state.hasEnded ||= slide === talk.slides.length - 1;
  const hasSteppedToTheFirst = way === "back" && slide === 0 && state.hasEnded;
  if (slide > startOfTheGame(talk)) state.isRewound = false;
  else if (way === "jump" || way === "link" || hasSteppedToTheFirst) state.isRewound = true;

  const isLoaded = way === "load" || way === "link";
  // A new tab that is opened at a slide without a vote leaves the room where it is.
  const isNewTab = isLoaded && !state.code;
  /** @type {Partial<Wish>} */
  const changes = isNewTab && !part ? {} : { at: positionAt(talk, slide), shown };
  if (needsARoom(state, isLoaded || slide > before.slide)) changes.opens = true;
  else if (!isPastJoin(state)) changes.opens = false;
  return afreshIfDue(wishing(state, changes));
}

/**
 * Tells whether the slide on show opens the room: at the game's start, or if the speaker skipped it.
 * @type {(state: State, isForward: boolean) => boolean}
 */
function needsARoom(state, isForward) {
  const { talk, slide, room, code } = state;
  const { part } = talk.slides[slide];
  const isStart = slide === startOfTheGame(talk) && (part === "join" || room !== null);
  const hasSkippedJoin = part === "voting" && isPastJoin(state) && !code;
  return (isForward && isStart) || hasSkippedJoin;
}

/**
 * A talk by hands that is given again starts with no votes. A room that phones have joined goes on.
 * @type {(state: State) => State}
 */
function afreshIfDue(state) {
  const { talk, room, counts } = state;
  const isAtStart = state.isRewound && state.slide === startOfTheGame(talk);
  const isByHands = talk.line && state.code ? room?.joined === 0 : true;
  const hasHands = counts.hands.flat().some(Boolean);
  const isDue = isAtStart && isByHands && hasHands && !talk.is_room && !state.rehearsal;
  return isDue ? afresh(state) : state;
}

/** @type {(state: State) => State} Turns the Room page to the slide at which its room stands. */
function placed(state) {
  const { talk, room } = state;
  const isThere = (/** @type {number} */ n) => String(positionAt(talk, n)) === String(room?.at);
  const slide = isThere(state.slide) ? state.slide : talk.slides.findIndex((_, n) => isThere(n));
  return arrived({ ...state, isPlaced: true }, within(talk, slide), "load");
}

/** @type {(talk: Presentation) => number} Gives the join slide, or else the first vote. */
function startOfTheGame(talk) {
  return talk.slides.findIndex(({ part }) => part === "join" || part === "voting");
}

/** @type {(talk: Presentation, number: number) => number} */
function within(talk, number) {
  return Math.min(Math.max(number, 0), talk.slides.length - 1);
}

/** @type {(talk: Presentation) => Counts} */
function noCounts(talk) {
  return { hands: talk.rounds.map(() => [0, 0]), shown: talk.rounds.map(() => false) };
}

/** @type {(counts: Counts, rounds: number[]) => Counts} */
function showing(counts, rounds) {
  return { ...counts, shown: counts.shown.map((isShown, n) => isShown || rounds.includes(n)) };
}

/** @type {(earlier: Partial<Wish> | null, later: Partial<Wish> | null) => Partial<Wish>} */
function merged(earlier, later) {
  const shown = [...new Set([...(earlier?.shown ?? []), ...(later?.shown ?? [])])];
  return { ...earlier, ...later, shown };
}
