// The browser's code must work in Safari 16.4, which no test can run. So this looks for what it
// lacks. The language's own newer functions, such as Object.groupBy, are refused by tsc.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { Script } from "node:vm";

/** Each has the version of Safari that brings it, or "no" if none does. */
const NEWER_IN_SCRIPTS = {
  "popover, 17": /\bpopover(target\w*)?\b["']?\s*[:=]|:popover-open|(show|hide|toggle)Popover/i,
  "URL.canParse, 17": /\bURL\.(canParse|parse)\b/,
  "the size of URLSearchParams, 17": /searchParams\.size\b/i,
  "the v flag of a regular expression, 17": /\/[dgimsy]*v[dgimsy]*[.,;)]|RegExp\(.*"\w*v\w*"\)/,
  "import attributes, 17.2": /^import .* with \{/m,
  "AbortSignal.any, 17.4": /AbortSignal\.any\b/,
  "checkVisibility, 17.4": /\.checkVisibility\(/,
  "HTML with shadow roots, 18": /\.(getHTML|setHTMLUnsafe|parseHTMLUnsafe)\(|clonable/,
  "view transitions, 18": /\.startViewTransition\(/,
  "the bytes of a Blob or a Response, 18": /\.bytes\(\)/,
  "scrollend, 26": /scrollend/,
  "requestIdleCallback, no": /requestIdleCallback\(/,
};
const NEWER_IN_STYLES = {
  "popover, 17": /:popover-open|\[popover/,
  "@scope, 17.4": /@scope\b/,
  "light-dark(), 17.5": /light-dark\(/,
  "relative colours, 18": /\b(rgb|hsl|oklch|oklab|color)\(\s*from\b/,
  "anchor positioning, 26": /anchor-name|position-anchor|position-area/,
  "field-sizing, 26": /field-sizing/,
};
const NEED_A_PREFIX = ["user-select", "backdrop-filter"];

function lackingIn(script) {
  const code = script.replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "");
  const found = Object.keys(NEWER_IN_SCRIPTS).filter((name) => NEWER_IN_SCRIPTS[name].test(code));
  return hasTopLevelAwait(code) ? [...found, "top-level await"] : found;
}

/** A class's static block takes any statement of a module, except an await. */
function hasTopLevelAwait(code) {
  const statements = code
    .replace(/^(import|export \{|export \*)[^;]*;/gm, "")
    .replace(/^export default /gm, "void ")
    .replace(/^export /gm, "")
    .replaceAll("import.meta", "meta");
  try {
    new Script(`class Module { static { ${statements}\n} }`);
    return false;
  } catch (error) {
    if (/await|reserved word/.test(error.message)) return true;
    throw error;
  }
}

function lackingInStyles(sheet) {
  const css = sheet.replace(/\/\*.*?\*\/|"[^"\n]*"/gs, "");
  const found = Object.keys(NEWER_IN_STYLES).filter((name) => NEWER_IN_STYLES[name].test(css));
  for (const name of NEED_A_PREFIX) {
    const count = (prefix) => css.split(new RegExp(`[\\s{;]${prefix}${name}:`)).length;
    if (count("") > count("-webkit-")) found.push(`${name} without -webkit-`);
  }
  return isNested(css) ? [...found, "nesting, 16.5"] : found;
}

function isNested(css) {
  const open = [];
  for (const [, head, brace] of css.matchAll(/([^{};]*)([{}])/g)) {
    if (brace === "}") open.pop();
    else if (open.includes("rule")) return true;
    else open.push(head.trim().startsWith("@") ? "at-rule" : "rule");
  }
  return false;
}

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
}

test("no script or style uses what Safari 16.4 lacks", () => {
  const faults = ["web", "ui"].flatMap(filesIn).flatMap((file) => {
    if (!/(?<!\.test|\.fixture)\.js$|\.css$/.test(file)) return [];
    const lacking = file.endsWith(".css") ? lackingInStyles : lackingIn;
    return lacking(readFileSync(file, "utf8")).map((what) => `${file}: ${what}`);
  });
  assert.deepEqual(faults, []);
});

test("the search finds what it should, and nothing else", () => {
  assert.deepEqual(lackingIn("export const a = [\n  await b(),\n];"), ["top-level await"]);
  assert.deepEqual(lackingIn("export default async function a() {\n  await b();\n}"), []);
  assert.deepEqual(lackingIn('html("div", { popover: true }); URL.canParse(a);').length, 2);
  assert.deepEqual(lackingInStyles("a { color: red; b { color: blue; } }"), ["nesting, 16.5"]);
  assert.deepEqual(lackingInStyles("@media print { a { top: 0; } b { top: 0; } }"), []);
});
