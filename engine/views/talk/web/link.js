// The line to the app, through `ui/room/bridge.js`. An exported talk has none.
// A wish is sent until it is answered, so the slides go on while the app is down, and it catches up.
const link = {
  room: null,
  trouble: "",
  leads: null, // whether this tab leads the room; null if none does
  pending: {},
  sent: new Map(),
  silentSince: null,
  timer: null,
  standing: () => ({}), // what goes with every wish
  isNeeded: () => false,
  onReply: () => {},

  get exists() {
    return host !== window && Boolean(host.document.querySelector(".st-key-bridge"));
  },
  get isLost() {
    return this.silentSince !== null && Date.now() - this.silentSince > 6000;
  },

  wish(wishes) {
    Object.assign(this.pending, wishes);
    this.send();
  },

  send() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.send(), changed()), 2000);
    if (!this.exists || !this.isNeeded()) return void (this.silentSince = null);
    const id = `${Date.now()}-${Math.random()}`;
    this.sent.set(id, { ...this.pending });
    this.silentSince ??= Date.now();
    host.dispatchEvent(new host.CustomEvent("room-wish", { detail: { id, ...this.standing(), ...this.pending } }));
  },

  hear({ id, room, trouble, leads = this.leads }) {
    if (!this.sent.has(id)) return;
    for (const [name, value] of Object.entries(this.sent.get(id))) if (this.pending[name] === value) delete this.pending[name];
    for (const earlier of this.sent.keys()) if (this.sent.delete(earlier) && earlier === id) break;
    const wasLooking = this.leads === false;
    Object.assign(this, { room, trouble, leads, silentSince: null });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), TALK.slides[current].part && !trouble ? 250 : 2000);
    this.onReply(wasLooking);
  },
};

// While the app is down, Streamlit's dialog about it would keep the mouse from the slides.
if (host !== window) {
  const dismiss = () => host.document.querySelector('[data-testid="stDialog"] [aria-label="Close"]')?.click();
  const watcher = new MutationObserver(dismiss);
  watcher.observe(host.document.body, { childList: true, subtree: true });
  addEventListener("pagehide", () => watcher.disconnect());
}
