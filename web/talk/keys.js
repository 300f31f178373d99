// What each key does. Whatever has the focus, a clicker's keys turn the slides.

/**
 * @typedef {"on" | "back" | "first" | "last" | "full" | "notes" | "presenter" | "options"
 *   | "take_lead" | "black" | "more" | "less"} Command
 */

/** @type {Record<string, Command>} */
const COMMANDS = {
  ArrowRight: "on",
  ArrowDown: "on",
  PageDown: "on",
  " ": "on",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
  Home: "first",
  End: "last",
  F5: "full", // a clicker's "start" button, which would otherwise reload the page
  f: "full",
  n: "notes",
  p: "presenter",
  m: "options",
  l: "take_lead",
  b: "black",
  ".": "black", // a clicker's "blank" button
  "+": "more",
  "=": "more",
  "-": "less",
};

/**
 * @param {Pick<KeyboardEvent, "key" | "code">} pressed
 * @param {boolean} isInDialog An open dialog keeps all keys but the clicker's and its own.
 * @returns {Command | undefined}
 */
export function commandOf({ key, code }, isInDialog) {
  // On a keyboard of another alphabet, the letter is that of the key's place.
  const isForeign = key.length === 1 && key > "~";
  const letter = isForeign ? code.replace("Key", "") : key;
  const command = COMMANDS[key] ?? COMMANDS[letter.toLowerCase()];
  return isInDialog && command !== "options" && !key.startsWith("Page") ? undefined : command;
}

/**
 * Tells whether a key belongs to typing a show of hands.
 * @param {string} key
 * @param {boolean} isOnButton Enter presses a button or a link that has the focus.
 */
export function countsHands(key, isOnButton) {
  return /^(\d|Backspace)$/.test(key) || (key === "Enter" && !isOnButton);
}
