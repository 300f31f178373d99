// Which tab this is, so that the app can let one tab alone lead a room.

/**
 * What a tab keeps through a reload.
 * @typedef {{get(what: string): any, set(what: string, value: unknown): void}} Kept
 */

/**
 * A duplicated tab gets a copy of all that is kept. So the name is kept only while the page is
 * away: a reload finds it, and a duplicate does not.
 * @param {Kept} kept
 * @param {EventTarget} page
 * @returns {{id: string, led: boolean}}
 */
export function tabOf(kept, page) {
  const tab = kept.get("tab") ?? { id: `${Date.now()}-${Math.random()}`, led: false };
  kept.set("tab", null);
  page.addEventListener("pagehide", () => kept.set("tab", tab));
  page.addEventListener("pageshow", () => kept.set("tab", null));
  return tab;
}
