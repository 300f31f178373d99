// The vote. The slide on show says where the room stands, so Back undoes any step.
const PHASES = ["voting", "closed", "revealed"];
const firstOf = (part) => TALK.slides.findIndex((slide) => slide.part === part);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const word = (name, slots = {}) => TALK.words[name].replace(/\{(\w+)\}/g, (slot, key) => slots[key] ?? slot);
const noHands = () => TALK.rounds.map(() => [0, 0]);
let hands = kept.get("hands") ?? noHands();
const tab = parts.tabOf(kept, window);
let isRehearsal = false;
let hasFoundRoom = !TALK.isRoom;

function position(number) {
  const before = TALK.slides.slice(0, number + 1);
  const round = before.findLast((slide) => PHASES.includes(slide.part));
  const last = before.findLast((slide) => slide.part && slide.part !== "join");
  return round ? [round.round, last === round ? round.part : "over"] : [0, "lobby"];
}

const isPastJoin = () => firstOf("join") >= 0 && current >= firstOf("join");
const room = () => (isRehearsal ? madeUpRoom() : link.room);
const showsNames = () => link.pending.names ?? link.room?.names ?? true;

function madeUpRoom() {
  const phones = TALK.rounds.map(({ newer }, n) => (newer === n % 2 ? [23, 14] : [12, 25]));
  const podium = [{ place: 1, score: TALK.rounds.length, count: 2, names: [1, 2].map((number) => word("voter", { number })) }];
  const corners = [[2, 2], [16, 2], [2, 16]].map(([x, y]) => `M${x} ${y}h7v7h-7zm1 1v5h5v-5zm1 1h3v3h-3z`).join("");
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 25 25"><path fill="#f0ede4" d="M0 0h25v25H0z"/><path fill="#5d5b66" d="${corners}"/></svg>`;
  const invitation = { address: "example.org:8600", addresses: [], square: `data:image/svg+xml,${encodeURIComponent(drawing)}` };
  return { code: "SAMPLE", open: true, joined: 40, phones, podium, invitation };
}

function result(n) {
  const votes = [0, 1].map((side) => (room()?.phones[n][side] ?? 0) + hands[n][side]);
  const majority = votes[0] === votes[1] ? null : Number(votes[1] > votes[0]);
  return { ...TALK.rounds[n], votes, total: sum(votes), majority };
}

// Room and model are compared on the rounds that had votes.
function standing(through) {
  const all = TALK.rounds.slice(0, through + 1).map((_, n) => result(n));
  const played = all.filter((round) => round.total);
  const right = (rounds, who) => rounds.filter((round) => round[who] === round.newer).length;
  const shares = played.map((round) => round.votes[round.newer] / round.total);
  return { all, played, shares, room: right(played, "majority"), model: right(played.length ? played : all, "model") };
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function mark(side, newer) {
  if (side === null) return element("b", "tie", word("undecided"));
  return element("b", side === newer ? "right" : "wrong", `${"AB"[side]} ${side === newer ? "✓" : "✗"}`);
}

function verdict({ all, played, room, model }) {
  if (!played.length) return word("model_alone", { right: model, rounds: all.length });
  return word(room > model ? "room_wins" : model > room ? "model_wins" : "draw", { room, model });
}

function roundsTable({ all, played }) {
  const row = (name, cell) => element("tr", "", element("th", "", word(name)), ...all.map((round) => element("td", "", cell(round))));
  const model = row("model", (round) => (round.total || !played.length ? mark(round.model, round.newer) : "–"));
  if (!played.length) return [element("table", "", model), element("p", "", word("no_votes"))];
  return [element("table", "", row("room", (round) => (round.total ? mark(round.majority, round.newer) : "–")), model)];
}

function podium() {
  const rows = (room()?.podium ?? []).map(({ place, score, count, names }) => {
    const shown = showsNames() ? names.slice(0, place === 1 ? 150 : 12) : [];
    const rest = count - shown.length;
    const who = shown.map((name) => element("bdi", "", name));
    if (rest) who.push(element("i", "", word(shown.length ? "more" : "voters", { count: rest })));
    return element("tr", "", element("th", "", place), element("td", "", ...who), element("th", "", score));
  });
  return rows.length ? [element("table", "leaders", element("caption", "", word("most_right")), ...rows)] : [];
}

function tiles({ played, shares, room, model }) {
  if (!played.length) return [element("p", "", word("no_votes"))];
  const member = sum(shares).toLocaleString(TALK.words.language.match(/^[a-z]{2,3}\b/i)?.[0], { maximumFractionDigits: 1 });
  const scores = { majority: room, model_here: model, member };
  return Object.entries(scores).map(([name, score]) => element("p", name, element("b", "", `${score} / ${played.length}`), word(name)));
}

function plotHall(chart, { all, played, shares, room, model }) {
  const rounds = played.length ? played : all;
  const gap = sum(rounds.map((round) => round.gap)) / rounds.length;
  const shareOf = (right) => (played.length ? [right / played.length] : []);
  const x = [played.map((round) => round.gap), [gap], [gap], [gap]];
  const y = [shares, shareOf(sum(shares)), shareOf(room), [model / rounds.length]];
  if (chart.firstChild && chart.dataset.plotted !== JSON.stringify(y)) {
    chart.dataset.plotted = JSON.stringify(y);
    const [each_round, member, majority, model_here] = y.map((shares, n) => shares.map((share, k) => [x[n][k], share]));
    const { figures } = TALK.slides[sections.indexOf(chart.closest("section"))];
    parts.mountFigure(chart, figures[0], TALK.figureStyle, { each_round, member, majority, model_here });
  }
}

// What each `data-live` element of a slide holds.
const LIVE = {
  address: () => [room()?.invitation?.address ?? "…"],
  code: () => [room()?.invitation ? room().code : "…"],
  joined: () => [word("joined", { count: room()?.joined ?? 0 })],
  voted: (n) => [word("voted", { count: sum(room()?.phones[n] ?? []), joined: room()?.joined ?? 0 })],
  majority: (n) => [mark(result(n).majority, TALK.rounds[n].newer)],
  pick: (n) => [mark(TALK.rounds[n].model, TALK.rounds[n].newer)],
  standing: (n) => (standing(n).played.length ? [`${word("room")} ${standing(n).room} : ${standing(n).model} ${word("model")}`] : []),
  final: (n) => [verdict(standing(n))],
  rounds: (n) => roundsTable(standing(n)),
  podium,
  tiles: (n) => tiles(standing(n)),
};

function drawVote(section, number) {
  const [n] = position(number);
  const [open, phase] = position(current);
  const isSecret = phase === "voting" && n === open; // its counts would sway the hall
  const { votes, total } = result(n);
  section.classList.toggle("no-votes", isSecret || !(section.dataset.part === "hall" ? standing(n).played.length : total));
  for (const box of section.querySelectorAll("[data-live]")) {
    const name = box.dataset.live;
    if (name === "square") {
      const square = room()?.invitation?.square;
      box.style.visibility = square ? "" : "hidden";
      if (square && box.src !== square) box.src = square;
      continue;
    }
    const content = element("div", "", ...(isSecret && number > current ? [] : LIVE[name](n)));
    if (content.innerHTML === box.innerHTML) continue;
    box.replaceChildren(...content.childNodes);
    if (["final", "rounds", "podium", "majority", "standing"].includes(name)) fitWords(section);
  }
  for (const output of section.querySelectorAll("output")) {
    const count = isSecret ? 0 : votes[output.dataset.side];
    output.textContent = count;
    output.parentElement.querySelector("i").style.width = `${(100 * count) / (total || 1)}%`;
  }
  for (const input of section.querySelectorAll("[data-hands]")) {
    const count = hands[n][input.dataset.hands];
    if (Number(input.value) !== count) input.value = count || "";
  }
  const { figures } = TALK.slides[number];
  section.querySelectorAll("figure").forEach((chart, k) => figures[k].drawing.kind === "hall" && !isSecret && plotHall(chart, standing(n)));
}

function drawVotes() {
  const isAwaited = link.exists && (link.pending.open || link.silentSince) && !link.room && isPastJoin();
  const hasPhones = isRehearsal || Boolean((link.room?.invitation || isAwaited) && !link.isLost);
  document.body.classList.toggle("phones", hasPhones);
  document.body.classList.toggle("nobody", !room()?.joined);
  sections.forEach((section, number) => TALK.slides[number].part && drawVote(section, number));
}

function setHands(side, count) {
  hands[position(current)[0]][side] = Math.min(count, 99999);
  if (!isRehearsal) {
    kept.set("hands", hands);
    link.wish({ hands: Object.fromEntries(hands.map((pair, n) => [n, [...pair]])), at: position(current) });
  }
  changed();
}

const takeLead = () => link.wish({ lead: true, at: position(current) });

function closeRoom() {
  if (link.room) link.wish({ close: link.room.code });
  else kept.set("hands", (hands = noHands()));
  changed();
}

function rehearse(wanted) {
  isRehearsal = wanted && !TALK.isRoom;
  kept.set("rehearsal", isRehearsal);
  hands = (!isRehearsal && kept.get("hands")) || noHands();
  link.pending = {};
}

function steerRoom(before) {
  if (!TALK.rounds.length || isRehearsal) return;
  if (!hasFoundRoom) return link.send();
  const { part } = TALK.slides[current];
  // A new tab, opened at some other slide, leaves the room where it is.
  const wishes = before !== null || part || kept.get("room") ? { at: position(current) } : {};
  const isForward = before === null || before < current;
  const isFirst = firstOf("join") < 0 && current === firstOf("voting") && link.room;
  const isLate = part === "voting" && isPastJoin() && !kept.get("room");
  if ((isForward && (part === "join" || isFirst)) || isLate) wishes.open = true;
  else if (link.pending.open && !isPastJoin()) delete link.pending.open;
  link.wish(wishes);
}

link.isNeeded = () => !isRehearsal && TALK.rounds.length > 0;
link.standing = () => ({ talk: TALK.key, code: kept.get("room"), listen: isPastJoin(), address: kept.get("address"), tab: { ...tab, hidden: document.hidden } });
link.onReply = (wasLooking) => {
  if (isRehearsal) return;
  tab.led = link.leads === true;
  if (link.leads === null && wasLooking && document.hasFocus() && TALK.slides[current].part) takeLead(); // its leader has gone
  kept.set("room", link.room?.code ?? null);
  if (link.room && !link.pending.hands) kept.set("hands", (hands = link.room.hands));
  const isThere = (number) => String(position(number)) === String(link.room?.at);
  const isElsewhere = !hasFoundRoom && link.room && !isThere(current);
  hasFoundRoom = true;
  if (isElsewhere) return show(TALK.slides.findIndex((_, number) => isThere(number)));
  changed();
};
if (host !== window) {
  const hear = (event) => link.hear(event.detail);
  host.addEventListener("room-reply", hear);
  addEventListener("pagehide", () => host.removeEventListener("room-reply", hear));
}
document.addEventListener("visibilitychange", () => link.send()); // a hidden tab keeps the lead for longer
onTurn.push(steerRoom);
onChange.push(drawVotes);
