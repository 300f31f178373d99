import assert from "node:assert/strict";
import { test } from "node:test";
import { dealt } from "./dealing.js";
import { asFragment, fromFragment } from "./settings.js";

test("a game repeats no text, and pairs only distant texts of different groups", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (const count of [3, 9, 200]) {
    const texts = Array.from({ length: count }, (_, n) => ({ truth: n % 7, group: n % 3 }));
    const pairs = dealt(texts, 2, random);
    assert.ok(pairs.length >= 1 && pairs.length <= 10);
    assert.equal(new Set(pairs.flat()).size, 2 * pairs.length);
    for (const [one, other] of pairs.map((pair) => pair.map((place) => texts[place]))) {
      assert.ok(one.group !== other.group && Math.abs(one.truth - other.truth) >= 2);
    }
  }
});

test("the address keeps the choices, and drops those that the page does not offer", () => {
  const choices = { size: 20, kind: "characters", penalty: 0.03, share: 35 };
  assert.deepEqual(fromFragment(asFragment(choices), [20, 37]), choices);
  assert.deepEqual(fromFragment("#size=5000&kind=constructor&penalty=-1&share=x", [20, 37]), {
    size: 37,
    kind: "words",
    penalty: 1,
    share: 50,
  });
});
