// Undoes what a web page's source and a wrong encoding do to a text. See pasted.js.

import { holds } from "./rules.js";

/** @import { Tables } from "./rules.js" */

/** These are the bytes of one character in UTF-8, each read as a letter of its own. */
const MISREAD_CHARACTER = /[\xc2-\xdf][^ -~]|[\xe0-\xef][^ -~]{2}|[\xf0-\xf4][^ -~]{3}/g;
const LAST_CHARACTER = 0x10ffff;

/**
 * Drops the tags and reads the entities. A lone <a> or <p> stays, since it may be maths.
 * @param {string} text
 * @param {Tables} tables
 */
export function withoutMarkup(text, tables) {
  const { is_markup, mathml_after_tex, block, tag, entity, any_entity } = tables.patterns;
  const hasTags = holds(text, is_markup);
  if (!hasTags && !holds(text, entity)) return text;
  const plain = hasTags
    ? text.replace(mathml_after_tex, "").replace(block, "\n").replace(tag, "")
    : text;
  return plain.replace(any_entity, (each) => signOf(each.slice(1, -1), tables) ?? each);
}

/**
 * Gives the sign that an entity names, as in `amp`, `#38` or `#x26`.
 * @param {string} name
 * @param {Tables} tables
 */
function signOf(name, { spellings }) {
  if (name[0] !== "#") return spellings.entities.get(name);
  const code = Number(`0${name.slice(1)}`);
  if (!(code > 0 && code <= LAST_CHARACTER)) return undefined;
  const sign = String.fromCodePoint(code);
  return spellings.windows_signs.get(sign) ?? sign;
}

/**
 * Repairs UTF-8 that was read as Windows-1252 or Latin-1: "cafÃ©" becomes "café".
 * @param {string} text
 * @param {Tables} tables
 */
export function repaired(text, { patterns, spellings }) {
  if (!holds(text, patterns.misread)) return text;
  const asLatin = new Map([...spellings.windows_signs].map(([latin, sign]) => [sign, latin]));
  return text.replace(MISREAD_CHARACTER, (letters) => {
    const bytes = [...letters].map((letter) => (asLatin.get(letter) ?? letter).charCodeAt(0));
    if (bytes.some((byte) => byte > 0xff)) return letters;
    const character = new TextDecoder().decode(Uint8Array.from(bytes));
    return character.includes("\ufffd") ? letters : character;
  });
}
