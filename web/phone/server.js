// A phone's line to the room's server, which is engine/room/phones.py.

/** @import { Ballot } from "./view.js" */

const LONGEST_SILENCE = 12_000; // the server sends a heartbeat every 5 seconds
const PATIENCE = 30_000; // in a full hall, to ask again early only lengthens the queue

/**
 * Sends a request. The reply's status is 0 if the server did not answer.
 * @param {"join" | "vote"} path
 * @param {object} body
 * @param {string} [token]
 * @returns {Promise<{status: number, error?: string, token?: string}>}
 */
export async function post(path, body, token) {
  try {
    const reply = await fetch(path, {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
      // A vote is safe to repeat, but a second join would take a second seat.
      signal: AbortSignal.timeout(path === "vote" ? LONGEST_SILENCE : PATIENCE),
    });
    return { status: reply.status, ...(await reply.json()) };
  } catch {
    return { status: 0 };
  }
}

/**
 * Listens for ballots until the room closes, and connects again whenever the connection ends.
 * @param {string} token
 * @param {{onBallot(ballot: Ballot): void, onFailure(): void, onStranger(): void}} listeners
 */
export function listen(token, { onBallot, onFailure, onStranger }) {
  const stopped = new AbortController();
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let pause = 1;

  function hangUp() {
    source?.close();
    clearTimeout(timer);
  }

  function connect() {
    hangUp();
    let hasHeard = false;
    const connectLater = () => {
      hangUp();
      if (!hasHeard) onFailure();
      timer = setTimeout(connect, 1000 * pause * (0.5 + Math.random())); // not all phones at once
    };
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(connectLater, LONGEST_SILENCE);
    };
    source = new EventSource(`news?token=${encodeURIComponent(token)}`);
    source.onerror = connectLater;
    source.addEventListener("heartbeat", expectMore);
    source.addEventListener("stranger", () => {
      hangUp();
      onStranger();
    });
    source.onmessage = ({ data }) => {
      /** @type {Ballot} */
      const ballot = JSON.parse(data);
      hasHeard = true;
      pause = ballot.pause;
      expectMore();
      onBallot(ballot);
      if (!ballot.is_open) stopped.abort();
    };
    expectMore();
  }

  // A phone that has slept may hold a dead connection, and its voter will not wait for the timer.
  const onWaking = () => document.hidden || connect();
  document.addEventListener("visibilitychange", onWaking, { signal: stopped.signal });
  stopped.signal.addEventListener("abort", hangUp);
  connect();
}
