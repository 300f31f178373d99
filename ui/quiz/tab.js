// Keeps the game in the tab's sessionStorage, and offers it to a new session after a refresh.
const KEY = "whichnewer-game";

export default function ({ data, setTriggerValue }) {
  const saved = JSON.parse(sessionStorage.getItem(KEY));
  if (saved && saved.session !== data.game.session && !data.heard) {
    setTriggerValue("saved", saved);
    return;
  }
  sessionStorage.setItem(KEY, JSON.stringify(data.game));
  if (saved && saved.current !== data.game.current) {
    document.querySelector('[data-testid="stMain"]')?.scrollTo({ top: 0 });
  }
}
