import assert from "node:assert/strict";
import test from "node:test";
import { tabOf } from "./tab.js";

test("a reload is the same tab, and a duplicate is another", () => {
  const [kept, page] = [new Map(), new EventTarget()];
  const first = tabOf(kept, page);
  first.led = true;
  const duplicate = tabOf(new Map(kept), new EventTarget());
  assert.notEqual(duplicate.id, first.id);
  assert.equal(duplicate.led, false);
  page.dispatchEvent(new Event("pagehide"));
  assert.deepEqual(tabOf(kept, new EventTarget()), first);
});
