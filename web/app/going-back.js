// Streamlit misses a Back that is pressed while it is cut off from its server, as around a restart.
// It then keeps the page that it had, and pushes that page's address again. So the step is repeated
// here until the wanted page has come.

const RETRY_MS = 2000;

/** @type {string | null} */
let shownPath = null;
/** @type {string | null} */
let wantedPath = null;
let timer = 0;

/** Note that the server has drawn a page. */
export function pageHasCome() {
  if (shownPath === null) window.addEventListener("popstate", watch);
  if (wantedPath !== null && isBounced()) return;
  shownPath = location.pathname;
  wantedPath = null;
  clearTimeout(timer);
}

const isBounced = () => location.pathname === shownPath;

function watch() {
  clearTimeout(timer);
  wantedPath = location.pathname === shownPath ? null : location.pathname;
  if (wantedPath !== null) timer = setTimeout(repeat, RETRY_MS);
}

function repeat() {
  if (isBounced()) history.back();
  else if (location.pathname === wantedPath) dispatchEvent(new PopStateEvent("popstate"));
}
