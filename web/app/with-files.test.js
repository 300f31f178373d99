import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { asJson } from "../files.js";
import { withFiles } from "./with-files.js";

test("two parts of a page that ask for one file both get it", async () => {
  globalThis.location = { pathname: "/story" };
  let loads = [];
  const mount = withFiles((_, load) => {
    loads = [load("model"), load("model")];
    return { element: {} };
  });
  const host = { parentElement: { append() {} }, setStateValue() {} };
  mount({ ...host, data: { key: "one", files: {} } });
  mount({ ...host, data: { key: "one", files: { model: deflateSync("7").toString("base64") } } });
  assert.deepEqual((await Promise.all(loads)).map(asJson), [7, 7]);
});
