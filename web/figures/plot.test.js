import assert from "node:assert/strict";
import { test } from "node:test";
import { shortened, widthOf } from "./plot.js";

test("a shortened label fits its room in any script, and no letter is cut in half", () => {
  for (const name of [
    "a rather long name",
    "勾配ブースティングの予測",
    "🌲🌲🌲🌲🌲🌲🌲🌲🌲🌲🌲🌲",
  ]) {
    const cut = shortened(name, 100);
    assert.ok(widthOf(cut) <= 100 && widthOf(cut) > 80);
    assert.ok(cut.isWellFormed() && name.startsWith(cut.slice(0, -1)));
  }
  assert.equal(shortened("ridge", 100), "ridge");
});
