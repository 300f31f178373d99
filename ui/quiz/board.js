// The browser's half of a game. It keeps the saved games, sends each move, and shows the reply.
const PREFIX = "whichnewer/";
const FIRST_VERSION = "whichnewer-game"; // one game, in sessionStorage
const WITHIN_A_GAME = ["answer", "next", "look", "options"];
const AGAIN_MS = 400;
const SLOW_MS = 700;
const RESEND_MS = 10000;
const SMALLEST_PX = 12;
const boards = new WeakMap();
const unsaved = new Map(); // where the browser refuses to store, games last as long as the page

const attempt = (action) => {
  try {
    return action();
  } catch {
    return undefined;
  }
};
const scroller = () => document.querySelector('[data-testid="stMain"]');
const storedKeys = () => (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
const read = (key) => unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)));

function write(key, game) {
  unsaved.set(key, game);
  attempt(() => {
    localStorage.setItem(key, JSON.stringify(game));
    unsaved.delete(key);
    sessionStorage.removeItem(FIRST_VERSION);
  });
}

function allGames() {
  const first = attempt(() => JSON.parse(sessionStorage.getItem(FIRST_VERSION)));
  return [first, ...[...new Set([...storedKeys(), ...unsaved.keys()])].map(read)];
}

function forgetGames() {
  unsaved.clear();
  storedKeys().forEach((key) => localStorage.removeItem(key));
  attempt(() => sessionStorage.removeItem(FIRST_VERSION));
}

class Board {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.innerHTML = '<p class="waiting">Dealing…</p>';
    this.listening = new AbortController();
    const listen = (target, type, action) => target.addEventListener(type, action, { signal: this.listening.signal });
    listen(this.root, "click", (event) => this.click(event));
    listen(this.root, "input", (event) => this.slide(event.target));
    listen(document, "keydown", (event) => this.press(event));
    listen(window, "resize", () => this.fit());
    listen(window, "popstate", () => {
      this.wentBack = true;
      if (location.pathname === this.path) this.ask({ do: "open" }, this.addressed());
    });
    listen(document, "pointerdown", () => (this.wentBack = false));
    listen(this.root, "pointerdown", ({ target }) => (this.isClosing = this.root.querySelector(":popover-open")?.contains(target) === false));
  }

  // Streamlit calls this whenever the server has something new to say.
  hear({ data, setTriggerValue }) {
    const before = this.data;
    Object.assign(this, { data, setTriggerValue, path: location.pathname });
    if (data.reply && data.reply.id === this.pending?.id) {
      this.show(data.reply);
    } else if (!before || before.name !== data.name) {
      this.ask({ do: "open" }, this.addressed());
    } else if (before.run !== data.run && before.session === data.session) {
      this.ask({ do: "open" }, this.wentBack ? this.addressed() : {}); // else it names the other run's game
    } else if (before.session !== data.session && this.pending) {
      this.send(); // the server has restarted, and did not hear it
    }
  }

  addressed() {
    return Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => this.data.names.includes(name)));
  }

  ask(move, link = this.link ?? {}) {
    const games = WITHIN_A_GAME.includes(move.do) ? [read(PREFIX + this.key)] : allGames();
    this.pending = { id: `${Date.now()}-${Math.random()}`, move, link, games: games.filter(Boolean) };
    const { id } = this.pending;
    setTimeout(() => this.pending?.id === id && move.do !== "look" && (this.root.className = "slow"), SLOW_MS);
    this.send();
  }

  send() {
    this.setTriggerValue("request", this.pending);
    this.later(() => this.send(), RESEND_MS);
  }

  later(action, ms) {
    clearTimeout(this.timer);
    if (action) this.timer = setTimeout(action, ms);
  }

  show(reply) {
    const { move } = this.pending;
    this.pending = null;
    this.root.className = "";
    Object.entries(reply.save).forEach(([key, game]) => write(PREFIX + key, game));
    this.later(reply.is_partial && (() => this.ask({ do: "look" })), AGAIN_MS);
    if (move.do === "look") return this.tint(reply.html);
    this.root.innerHTML = reply.html;
    if (reply.link) this.address(reply);
    for (const link of this.root.querySelectorAll(".link")) {
      link.search = new URLSearchParams({ ...this.data.parameters, ...Object.fromEntries(new URL(link).searchParams) });
    }
    scroller().scrollTo({ top: 0 });
    this.fit();
  }

  // Tints that come late are filled in, and the buttons stay, as a finger may be on one.
  tint(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const parts = (root) => [...root.querySelectorAll("span.words, .reasons, .legend")];
    const shown = parts(this.root);
    parts(fresh).forEach((part, place) => part.isEqualNode(shown[place]) || shown[place]?.replaceWith(part));
  }

  // The address names the game, and replacing it adds nothing to the history.
  address({ link, key }) {
    Object.assign(this, { link, key });
    const url = new URL(location);
    this.data.names.forEach((name) => url.searchParams.delete(name));
    Object.entries({ ...this.data.parameters, ...link }).forEach(([name, value]) => url.searchParams.set(name, value));
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }

  // Shrink the cards' type until all of it is on the screen.
  fit() {
    const table = this.root.querySelector(".table");
    if (!table) return;
    const top = this.root.getBoundingClientRect().top + scroller().scrollTop;
    this.root.style.setProperty("--screen", `calc(100dvh - ${top + 8}px)`);
    table.style.fontSize = "";
    const overflows = () => [...table.querySelectorAll(".words")].some((words) => words.scrollHeight > words.clientHeight + 1);
    for (let size = parseFloat(getComputedStyle(table).fontSize) - 1; size >= SMALLEST_PX && overflows(); size--) {
      table.style.fontSize = `${size}px`;
    }
  }

  click(event) {
    if (this.isClosing && event.detail) return event.preventDefault(); // a tap beside a sheet only closes it
    const button = event.target.closest("button");
    if (event.detail > 1 && !button?.matches(".chip")) return event.preventDefault(); // a double click's second half
    if (event.target.matches(".link")) return this.leave(event);
    if (button?.dataset.share) return this.share(button);
    if (button?.matches(".forget")) forgetGames();
    if (!button?.dataset.move) return;
    const move = JSON.parse(button.dataset.move);
    if (move.do === "answer") {
      if (this.pending?.move.do === "answer") return this.send();
      move.pick ??= this.slide(this.root.querySelector("input"));
      button.classList.add("picked");
    }
    this.ask(move);
  }

  // To another page as Forward would go there: the session lives on, and the history gains one entry.
  leave(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({}, "", event.target.href);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  press(event) {
    const [target] = event.composedPath();
    const isTaken = event.key === "Enter" ? "button, a, textarea, input:not([type=range])" : "input, textarea, [role=radio], [role=menuitem]";
    if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || target.matches(isTaken)) return;
    const button = [...this.root.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === event.key);
    if (event.key.startsWith("Arrow") && !button) this.root.querySelector("input")?.focus();
    button?.click();
  }

  // Shows where a slider stands, and returns its value.
  slide(slider) {
    const [value, words] = JSON.parse(slider.dataset.stops)[slider.value];
    slider.ariaValueText = slider.parentElement.querySelector("output").textContent = words;
    return value;
  }

  // Selecting the text copies it on plain http too, where there is no navigator.clipboard.
  share(button) {
    const field = button.parentElement.querySelector("textarea");
    field.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }

  close() {
    this.listening.abort();
    this.later();
    this.root.remove();
  }
}

export default function (component) {
  const parent = component.parentElement;
  if (!boards.has(parent)) boards.set(parent, new Board(parent));
  boards.get(parent).hear(component);
  return () => {
    boards.get(parent)?.close();
    boards.delete(parent);
  };
}
