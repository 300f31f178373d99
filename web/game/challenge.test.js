import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, friendIn, tidy } from "./challenge.js";
import { finished, measure, quiz, texts } from "./invented.fixture.js";
import { entriesIn } from "./pasted.js";
import { resumed } from "./resuming.js";
import { asCsv, standings, together } from "./standings.js";

const linkOf = (picks, name, played = 5) =>
  challenge({ game: quiz, texts, saved: finished(picks, {}, { played }) }, name);
const addressOf = (...given) =>
  `https://example.org/quiz/?${new URLSearchParams(linkOf(...given))}`;

test("a link carries the answers to these cards alone", () => {
  const link = linkOf([1, 0, 1], " Ada\n<b> ");
  assert.deepEqual(friendIn(link, quiz, []), { name: "Ada <b>", picks: [1, 0, 1] });
  assert.equal(friendIn(link, { ...quiz, check: "ffff" }, []), null);
  assert.equal(friendIn({ answers: link.answers.slice(1) }, quiz, []), null);
  assert.match(resumed(texts, quiz, { answers: "AB.0000.0000" }, []).notice, /do not fit/);
});

test("guesses travel too", () => {
  const [game, picks] = [{ ...quiz, mode: "guess" }, [1892.5, 1890.5, 1891.5]];
  const link = challenge({ game, texts, saved: { ...finished([1, 1, 1]), picks } }, "");
  assert.deepEqual(friendIn(link, game, texts.stops).picks, picks);
});

test("a player is not challenged by their own link", () => {
  const friendFor = (link) => resumed(texts, quiz, link, [finished([1, 0, 1])]).play.friend;
  assert.equal(friendFor(linkOf([1, 0, 1], "Me")), null);
  assert.equal(friendFor(linkOf([1, 0, 1], "", 6)).name, "Your friend");
});

test("a long name is cut between letters, and cannot turn the text around it", () => {
  assert.equal(tidy("👩‍🔬".repeat(40)), "👩‍🔬".repeat(30));
  assert.equal(tidy("a\u202eb"), "a b");
});

test("links are found in a chat, in mail, and twice", () => {
  const wrapped = `https://mail.example/?url=${encodeURIComponent(addressOf([0, 0, 1], "Cy", 3))}&x=1`;
  const text = [
    `Which is newer?\n✅❌✅ 2/3 me\n${addressOf([1, 0, 1], "Ada", 1)}. Thanks!`,
    `[10:02 AM] Bo: mine is (${addressOf([1, 0, 1], "", 2).replaceAll("&", "&amp;")})`,
    `${wrapped} https://example.org/news?id=4 https://example.org/quiz/?seed=1`,
    `[10:05] Tom Baker: Which is newer?\n✅❌✅ 2/3 me\n${addressOf([0, 1, 1], "", 6)}`,
    `> ${addressOf([1, 0, 1], "Ada", 1)},${addressOf([1, 1, 1], "Di", 4).replace("quiz/", "runs/b%C3%A9/guess/")}`,
  ].join("\r\n");
  const { games, unanswered } = entriesIn(text);
  assert.deepEqual(
    games.map((game) => game.map(({ link }) => link.name).join()),
    ["Ada,Bo,Cy,Tom Baker", "Di"],
  );
  assert.deepEqual([games[1][0].run, games[1][0].mode, unanswered], ["bé", "guess", 1]);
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
