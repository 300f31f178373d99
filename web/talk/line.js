// The slides' line to their room, whose other end is engine/room/line.py.
// The slides never wait for it: they go on while the app is down, and it catches up later.

/** @import { Line, News, Wish } from "./view.js" */

const SECOND_TRY = 1000;

/**
 * Keeps a connection open until the signal says to stop. Returns a function that sends a wish.
 * @param {Line} line
 * @param {{onOpen(): void, onNews(news: News): void, onClose(): void}} listeners
 * @param {AbortSignal} signal
 * @returns {(wish: Partial<Wish>) => void}
 */
export function openLine({ path, plan }, { onOpen, onNews, onClose }, signal) {
  const address = new URL(path, location.href.replace(/^http/, "ws"));
  /** @type {WebSocket} */
  let socket;
  let timer = 0;

  function connect() {
    socket = new WebSocket(address);
    const opened = () => {
      socket.send(plan);
      onOpen();
    };
    const closed = () => {
      onClose();
      timer = setTimeout(connect, SECOND_TRY);
    };
    socket.addEventListener("open", opened, { signal });
    socket.addEventListener("message", ({ data }) => onNews(JSON.parse(data)), { signal });
    socket.addEventListener("close", closed, { signal });
  }

  // A browser may keep a page that was left, for Back. It must not keep the lead too.
  addEventListener("pagehide", () => socket.close(), { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    socket.close();
  });
  connect();
  return (wish) => socket.send(JSON.stringify(wish));
}
