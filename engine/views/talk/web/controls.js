// Keys, buttons and the options. Whatever has the focus, the clicker's keys turn the slides.
const byId = (id) => document.getElementById(id);
const notes = document.querySelector("aside");
let typing = null; // the side whose hands are being typed, and the digits so far

function turn(number) {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.activeElement?.blur();
  if (!byId("blank").hidden) actions.blank();
  else if (hasFoundRoom || link.isLost) {
    hasFoundRoom = true;
    show(number);
  }
}

const nudge = (steps) => parts.nudgeSlider(sections[current], steps);

// The parent goes full screen, not the frame, so that it stays so if the app is restarted.
function toggleFullScreen() {
  if (host.document.fullscreenElement) host.document.exitFullscreen();
  else host.document.documentElement.requestFullscreen?.().catch(console.error);
}

// It outlasts a reload, and covers the app's links, which otherwise lie over the frame.
function setBlank(isBlank) {
  byId("blank").hidden = !isBlank;
  kept.set("blank", isBlank);
  if (window.frameElement) window.frameElement.style.zIndex = isBlank ? 1000 : "";
}
setBlank(kept.get("blank") ?? false);

const actions = {
  on: () => turn(current + 1),
  back: () => turn(current - 1),
  notes: () => (notes.hidden = !notes.hidden),
  presenter: () => presenter.open(),
  menu: () => (byId("options").open ? byId("options").close() : byId("options").showModal()),
  full: toggleFullScreen,
  blank: () => (setBlank(byId("blank").hidden), changed()),
  lead: () => link.leads === false && takeLead(),
};
const keys = {
  ...Object.fromEntries(["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, actions.on])),
  ...Object.fromEntries(["ArrowLeft", "ArrowUp", "PageUp"].map((key) => [key, actions.back])),
  Home: () => turn(0),
  End: () => turn(sections.length),
  F5: actions.full, // a clicker's "start" button, which would otherwise reload the page
  f: actions.full,
  n: actions.notes,
  p: actions.presenter,
  m: actions.menu,
  l: actions.lead,
  b: actions.blank,
  ".": actions.blank, // a clicker's "blank" button
  "+": () => nudge(1),
  "=": () => nudge(1),
  "-": () => nudge(-1),
};

// Digits count hands with no click on a field, also from the presenter's window. Enter changes sides.
function typeHands({ key, target }) {
  const fields = sections[current].querySelectorAll("[data-hands]");
  if (!fields.length) return false;
  if (target?.dataset?.hands) {
    if (key === "Enter") fields[1 - target.dataset.hands].select();
    return key === "Enter";
  }
  if (!/^(\d|Backspace)$/.test(key) && !(key === "Enter" && !target?.closest?.("button, a"))) return false;
  typing ??= { side: 0, digits: "" };
  if (key === "Enter") typing = { side: 1 - typing.side, digits: "" };
  else setHands(typing.side, Number((typing.digits = key === "Backspace" ? typing.digits.slice(0, -1) : typing.digits + key)));
  fields.forEach((field, side) => field.classList.toggle("typing", side === typing.side));
  changed();
  return true;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]") && !/^(Page|m$)/.test(event.key)) return;
  if (typeHands(event)) return event.preventDefault();
  // On a keyboard of another alphabet, the letter is that of the key's place.
  const letter = /^[^\0-~]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
  const action = keys[event.key] ?? keys[letter.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && TALK.slides[current].part)) action(); // a held key must not run through a vote
}

function status() {
  if (isRehearsal) return word("rehearsal");
  if (link.leads === false && !link.isLost) return word("only_looks");
  if (!TALK.slides[current].part) return "";
  if (link.isLost) return word("app_lost");
  if (link.trouble) return link.trouble;
  if (!link.room?.open || TALK.slides[current].part !== "join" || link.pending.at) return "";
  if (!link.room.invitation) return word("no_network");
  const hasVotes = sum([...link.room.phones, ...hands].flat()) > 0;
  return hasVotes ? word("has_votes") : "";
}

function drawControls() {
  const { room } = link;
  const addresses = room?.invitation?.addresses ?? [];
  byId("status").textContent = status();
  byId("status").hidden = !status();
  byId("lead").hidden = link.leads !== false || isRehearsal;
  notes.textContent = TALK.slides[current].notes;
  byId("about").textContent = room
    ? word(room.open ? "about_open" : "about_closed", { code: room.code, count: room.joined })
    : link.exists && firstOf("join") >= 0
      ? word("about_later")
      : word("about_hands");
  byId("address-row").hidden = addresses.length < 2;
  if (byId("address").textContent !== addresses.join("")) {
    byId("address").replaceChildren(...addresses.map((each) => new Option(each, each, false, each === kept.get("address"))));
  }
  byId("names-row").hidden = !room;
  byId("names").checked = showsNames();
  byId("rehearse-row").hidden = TALK.isRoom || !TALK.rounds.length;
  byId("rehearse").checked = isRehearsal;
  byId("close").hidden = isRehearsal || link.leads === false || (room ? !room.open : !sum(hands.flat()));
  byId("close").textContent = byId("close-for-good").textContent = word(room ? "close_room" : "clear_votes");
  byId("sure").querySelector("p").textContent = word(room ? "sure_to_close" : "sure_to_clear");
}

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = (event) => (event.detail && event.target.blur(), action());
}
byId("notes").hidden = TALK.slides.every((slide) => !slide.notes);
byId("left-out").append(...TALK.leftOut.map((why) => element("li", "", why)));
byId("address").onchange = ({ target }) => kept.set("address", target.value);
byId("names").onchange = ({ target }) => (link.wish({ names: target.checked }), changed());
byId("rehearse").onchange = ({ target }) => (rehearse(target.checked), show(current, true));
byId("close").onclick = () => (byId("options").close(), byId("sure").showModal());
byId("close-for-good").onclick = closeRoom;
for (const field of document.querySelectorAll("[data-hands]")) {
  field.oninput = () => setHands(field.dataset.hands, Number((field.value = field.value.replace(/\D/g, ""))));
}
for (const target of new Set([window, host])) target.addEventListener("keydown", onKey, true);
addEventListener("pagehide", () => host === window || host.removeEventListener("keydown", onKey, true));
for (const box of document.querySelectorAll(".drawn")) box.oninput = box.onclick = changed;
addEventListener("hashchange", () => show(slideAsked()));
host.document.onfullscreenchange = () => document.body.classList.toggle("full", Boolean(host.document.fullscreenElement));
onTurn.push(() => {
  typing = null;
  document.querySelectorAll(".typing").forEach((field) => field.classList.remove("typing"));
});
const presenter = parts.presenterWindow({
  ...{ host, kept, actions, onKey, words: TALK.words, deskScript: TALK.deskScript },
  scene: () => ({
    now: sections[current],
    next: sections[current + 1],
    notes: TALK.slides[current].notes,
    news: status() || (room() ? word("joined", { count: room().joined }) : ""),
    isBlank: !byId("blank").hidden,
  }),
});
onChange.push(drawControls, presenter.draw);
