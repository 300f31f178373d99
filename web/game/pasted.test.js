import assert from "node:assert/strict";
import { test } from "node:test";
import { codeOf } from "./codes.js";
import { resultsIn } from "./pasted.js";

const LINK = {
  seed: "daily-2027-01-02",
  deck: "plain",
  name: "Zoë O'Neil & Co/5%",
  answers: "ABBABBAABA.3f2a.k9x1",
};
const addressOf = (link) => `https://example.org/words/?${new URLSearchParams(link)}`;
const ADDRESS = addressOf(LINK);
const folded = (text, width, fold) => text.match(new RegExp(`.{1,${width}}`, "g")).join(fold);
const inOutlook = (address) => `https://safe.example/?url=${encodeURIComponent(address)}&data=05`;

const FORMS = {
  "in a sentence": `Mine is (${ADDRESS}). Thanks!`,
  "in HTML": `<a href="${ADDRESS.replaceAll("&", "&amp;")}">here</a>`,
  "without its scheme": ADDRESS.replace("https://", ""),
  "in a filter's link": inOutlook(ADDRESS),
  "in two filters' links": inOutlook(inOutlook(ADDRESS)),
  "in a redirect": `https://mail.example/url?q=${ADDRESS.replace(/[=&%+]/g, encodeURIComponent)}&sa=D`,
  "with hyphens for escapes": `https://guard.example/v2/url?u=${ADDRESS.replace(
    /[^\w./]/g,
    (sign) => `-${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  ).replaceAll("/", "_")}&d=Dw`,
  "with stars for escapes": `https://guard.example/v3/__${ADDRESS.replace(/[%+]/g, "*")}__;JSU!!a$`,
  "as a code": `15 a. m. done: ${codeOf(LINK)}.`,
};

for (const [form, text] of Object.entries(FORMS)) {
  test(`a result is found ${form}, wherever a mail breaks its lines`, () => {
    const texts = [text];
    for (let width = 20; width < 80; width++) {
      texts.push(folded(text, width, "\r\n"), folded(text, width, "\n> > "));
      if (!text.includes("WN/")) texts.push(folded(text.replaceAll("=", "=3D"), width, "=\r\n"));
    }
    for (const each of texts) {
      const found = resultsIn(`Hello,\n${each}\nRegards`);
      assert.deepEqual(found, { games: [[LINK]], cutOff: [], unanswered: 0 }, each);
    }
  });
}

test("no name is guessed from a chat", () => {
  const { name, ...nameless } = LINK;
  const { games } = resultsIn(`[10:15 a. m.] Bo: done ${addressOf(nameless)}`);
  assert.deepEqual(games, [[nameless]]);
});

test("a quoted result counts once, and what is no result is counted", () => {
  const other = { seed: "7", answers: "AB.0000.aaaa" };
  const second = { ...LINK, name: "Bo", answers: "BBBBBBBBBB.3f2a.0001" };
  const text = [
    addressOf(other),
    ADDRESS,
    `> ${ADDRESS} ${codeOf(second)}`,
    addressOf({ seed: "7" }),
    "https://example.org/news?id=4",
    `${ADDRESS.slice(0, -12)}…`,
  ].join("\n");
  assert.deepEqual(resultsIn(text), {
    games: [[LINK, second], [other]],
    cutOff: [LINK.name],
    unanswered: 1,
  });
});

test("a code that is cut off tells whose it is", () => {
  const text = `${codeOf(LINK)}\nWN/Ed+Li/100001/ABAB\nWN//100001/AB`;
  assert.deepEqual(resultsIn(text).cutOff, ["Ed Li", ""]);
});
