import assert from "node:assert/strict";
import { test } from "node:test";
import { levels } from "./arithmetic.js";
import { ticks } from "./plot.js";
import { voiceOf } from "./voice.js";

const notation = {
  is_date: true,
  whole_years: true,
  digits: 1,
  amount_digits: 1,
  point: ".",
  thousands: ",",
};
const voice = voiceOf({ words: { hello: "{name} and {other}" }, notation });

test("a year ends in no .0, and is never rounded into the next", () => {
  const years = [2025, 2024.99, 2014.25, 43.5, -43];
  assert.deepEqual(years.map(voice.place), ["2025", "2024.9", "2014.2", "AD 43", "44 BC"]);
});

test("numbers take a translation's marks, and zero has no sign", () => {
  const marks = { is_date: false, point: ",", thousands: "." };
  const german = voiceOf({ words: {}, notation: { ...notation, ...marks } });
  assert.deepEqual(
    [12345.67, -0.01, -2].map((n) => german.signed(n)),
    ["+12.345,7", "0,0", "−2,0"],
  );
});

test("a value is not searched for slots", () => {
  assert.equal(voice.say("hello", { name: "{other}", other: "$&" }), "{other} and $&");
});

test("a waterfall's steps add up as they are shown", () => {
  const shown = levels(2013.06, [0.14, 0.14, 0.14, 2013.48], voice.settled);
  assert.deepEqual(shown, [2013, 2013.2, 2013.3, 2013.4, 2013.4]);
});

test("ticks are round, and within their span", () => {
  assert.deepEqual(ticks([1785, 2024], 5), [1800, 1850, 1900, 1950, 2000]);
  assert.deepEqual(ticks([-0.31, 0.3], 4), [-0.2, 0, 0.2]);
});
