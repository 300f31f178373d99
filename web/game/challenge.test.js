import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, friendIn, tidy } from "./challenge.js";
import { finished, measure, quiz, texts } from "./invented.fixture.js";
import { resumed } from "./resuming.js";
import { asCsv, onePerName, standings, together } from "./standings.js";

const linkOf = (picks, name, played = 5) =>
  challenge({ game: quiz, texts, saved: finished(picks, {}, { played }) }, name);

test("a link carries the answers to these cards alone", () => {
  const link = linkOf([1, 0, 1], " Ada\n<b> ");
  assert.deepEqual(friendIn(link, quiz, []), { name: "Ada <b>", picks: [1, 0, 1] });
  assert.equal(friendIn(link, { ...quiz, check: "ffff" }, []), null);
  assert.equal(friendIn({ answers: link.answers.slice(1) }, quiz, []), null);
  assert.match(resumed(texts, quiz, { answers: "AB.0000.0000" }, null).notice, /do not fit/);
});

test("guesses travel too", () => {
  const [game, picks] = [{ ...quiz, mode: "guess" }, [1892.5, 1890.5, 1891.5]];
  const link = challenge({ game, texts, saved: { ...finished([1, 1, 1]), picks } }, "");
  assert.deepEqual(friendIn(link, game, texts.stops).picks, picks);
});

test("a player is not challenged by their own link", () => {
  const friendFor = (link) => resumed(texts, quiz, link, finished([1, 0, 1])).play.friend;
  assert.equal(friendFor(linkOf([1, 0, 1], "Me")), null);
  assert.equal(friendFor(linkOf([1, 0, 1], "", 6)).name, "Your friend");
});

test("a long name is cut between letters, and cannot turn the text around it", () => {
  assert.equal(tidy("👩‍🔬".repeat(40)), "👩‍🔬".repeat(30));
  assert.equal(tidy("a\u202eb"), "a b");
});

test("equal scores share a rank, and a name stays text in the spreadsheet", () => {
  const picks = { '=1+"1"': [1, 1, 0], Bo: [0, 1, 1], Cy: [0, 0, 0], Di: [0, 1, 1] };
  const players = Object.entries(picks).map(([name, picks]) => ({ name, picks }));
  const lines = asCsv(quiz, standings(quiz, players, measure)).split("\r\n");
  assert.deepEqual(lines.slice(0, 2), [
    "rank,name,right,round_1,round_2,round_3",
    `1,"'=1+""1""",2,1,1,0`,
  ]);
  assert.deepEqual(
    lines.slice(2).map((line) => line[0]),
    ["1", "1", "4", undefined],
  );
  assert.deepEqual(together(quiz, players), [0, 1, -1]);
});

test("a player who plays again is ranked once, by the first result, and is flagged", () => {
  const results = [
    { name: "Ada L.", picks: [0, 0, 0] },
    { name: "", picks: [0, 1, 1] },
    { name: "ada l", picks: [1, 1, 1] },
    { name: "", picks: [0, 1, 1] },
  ];
  const rows = standings(quiz, onePerName(quiz, results, measure), measure);
  const [ada] = onePerName(quiz, results.filter(({ name }) => name).reverse(), measure);
  assert.deepEqual([ada.name, ada.again.length], ["Ada L.", 1], "the newest mail may come first");
  assert.deepEqual(asCsv(quiz, rows).split("\r\n"), [
    "rank,name,right,round_1,round_2,round_3,other_results",
    '1,"No name 1",2,0,1,1,',
    '1,"No name 2",2,0,1,1,',
    '3,"Ada L.",0,0,0,0,3',
    "",
  ]);
});
