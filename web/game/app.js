// The app as the player's host. ui/games.py is its other half.

import { openPage } from "./page.js";
import { addressed } from "./player.js";

/** @import { Mounted } from "../host.js" */
/** @import { Host, Link } from "./play.js" */
/** @import { AppPage, Reply } from "./view.js" */

/** @type {WeakMap<Node, AppHost>} The app calls again on every rerun. */
const hosts = new WeakMap();

/** @type {Record<string, string>} The other pages have their names as paths. */
const PATHS = { pairs: "quiz", terms: "words" };

/** @implements {Host} */
class AppHost {
  awaitsTexts = true;
  /** @type {{request: {id: string}, settle(reply: Reply): void}[]} Python hears the first. */
  #waiting = [];

  /**
   * @param {Mounted<AppPage>} mounted
   * @param {Link} link
   */
  constructor(mounted, link) {
    this.mounted = mounted;
    this.page = mounted.data.page;
    this.isPrivate = mounted.data.is_private;
    this.board = openPage(mounted.parentElement, this, link);
    /** It is true if Back or Forward has led to another run, whose game the address then names. */
    this.hasReturned = false;
    this.board.listen(window, "popstate", () => {
      this.hasReturned = new URLSearchParams(location.search).get("run") !== this.page.texts.run;
    });
  }

  /** @param {Mounted<AppPage>} mounted */
  hear(mounted) {
    this.mounted = mounted;
    const { reply } = mounted.data;
    if (reply && reply.id === this.#waiting[0]?.request.id) this.#waiting.shift()?.settle(reply);
    this.#send(); // the next, or the same again: a server that has restarted never heard it
  }

  #send() {
    const [first] = this.#waiting;
    if (first) this.mounted.setStateValue("request", first.request);
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  #ask(request) {
    const id = `${Date.now()}-${Math.random()}`;
    return new Promise((resolve, reject) => {
      this.#waiting.push({
        request: { id, ...request },
        settle: (reply) => (reply.error ? reject(reply.error) : resolve(reply)),
      });
      if (this.#waiting.length === 1) this.#send();
    });
  }

  /** @type {Host["deal"]} */
  async deal(wanted) {
    return (await this.#ask(wanted)).game ?? Promise.reject("");
  }

  /** @type {Host["offers"]} */
  async offers(link) {
    return (await this.#ask({ run: this.page.texts.run, link })).offers ?? Promise.reject("");
  }

  async oneFile() {
    const request = { run: this.page.texts.run, link: {}, wants_file: true };
    return (await this.#ask(request)).one_file ?? Promise.reject("");
  }

  /** @type {Host["address"]} */
  address(page, link = {}, run = this.page.texts.run) {
    const path = page === this.page.screen ? location.pathname : (PATHS[page] ?? page);
    const url = new URL(path, location.href);
    const ours = { ...(run && { run }), ...(page === "words" && { play: "1" }) };
    url.search = String(new URLSearchParams({ ...ours, ...link }));
    return url.href;
  }

  /**
   * Go to another page as Forward would go there. Loading it anew would end the session, and an
   * upload with it.
   * @type {Host["follow"]}
   */
  follow(event, address) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}

/** @param {Mounted<AppPage>} mounted */
export default function show(mounted) {
  const { parentElement, data } = mounted;
  const before = hosts.get(parentElement);
  const { screen, texts } = data.page;
  if (
    before &&
    JSON.stringify([screen, texts]) === JSON.stringify([before.page.screen, before.page.texts])
  ) {
    before.hear(mounted);
  } else {
    const isSwitched = before && before.page.texts.deck !== texts.deck && !before.hasReturned;
    before?.board.close();
    hosts.set(parentElement, new AppHost(mounted, isSwitched ? {} : addressed()));
  }
  return () => {
    hosts.get(parentElement)?.board.close();
    hosts.delete(parentElement);
  };
}
