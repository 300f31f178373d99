// The presenter's view: a second window that this one draws, so it needs no server.
let presenter = null;

function openPresenter() {
  if (presenter && !presenter.closed) return presenter.focus();
  presenter = window.open("", "_blank", "popup,width=1100,height=680");
  if (!presenter) return;
  const page = presenter.document;
  page.write(`<!doctype html><title>Presenter's view</title><div id="desk">
    <div id="now" class="screen" inert></div>
    <div id="side"><div id="next" class="screen" inert></div>
      <p><button id="elapsed" title="Start again from zero"></button><time></time></p><p id="news"></p></div>
    <div id="script"></div></div>`);
  page.close();
  page.head.append(document.querySelector("style").cloneNode(true));
  page.getElementById("elapsed").onclick = ({ target }) => (kept.set("started", Date.now()), target.blur(), tick());
  if (!kept.get("started")) kept.set("started", Date.now());
  presenter.addEventListener("keydown", onKey);
  presenter.addEventListener("resize", drawPresenter);
  presenter.setInterval(tick, 500);
  tick();
  drawPresenter();
}

function tick() {
  const seconds = Math.floor((Date.now() - kept.get("started")) / 1000);
  const page = presenter.document;
  page.getElementById("elapsed").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  page.querySelector("#side time").textContent = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
}

function drawPresenter() {
  if (!presenter || presenter.closed) return;
  const page = presenter.document;
  const plotlyStyle = document.getElementById("plotly.js-style-global"); // its rules are in no text
  if (plotlyStyle && !page.getElementById(plotlyStyle.id)) {
    const textContent = [...plotlyStyle.sheet.cssRules].map((rule) => rule.cssText).join("");
    page.head.append(Object.assign(page.createElement("style"), { id: plotlyStyle.id, textContent }));
  }
  page.body.className = document.body.className;
  for (const [id, section] of Object.entries({ now: sections[current], next: sections[current + 1] })) {
    const screen = page.getElementById(id);
    screen.style.setProperty("--scale", screen.clientWidth / WIDTH);
    if (screen.shows === section && !section?.matches(':not([data-part=""]), :has(input)')) continue;
    const copy = section?.cloneNode(true);
    copy?.classList.add("shown");
    screen.replaceChildren(copy ?? "");
    if (document.body.classList.contains("ready")) screen.shows = section;
  }
  page.getElementById("script").textContent = TALK.slides[current].notes;
  page.getElementById("news").textContent = status() || (room() ? word("joined", { count: room().joined }) : "");
}

onChange.push(drawPresenter);
addEventListener("pagehide", () => presenter?.close());
