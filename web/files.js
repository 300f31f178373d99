// The compressed files that a page loads when it needs them: a model, counts of words, texts.

/** @typedef {(name: string) => Promise<Uint8Array>} Load Gives a file, decompressed. */

/**
 * Loads from a folder of the site.
 * @param {string} folder Its address, relative to the page.
 * @returns {Load}
 */
export function fromSite(folder = "") {
  return async (name) => {
    const reply = await fetch(folder + name);
    if (!reply.ok) throw new Error(`${name} is missing.`);
    return inflated(await reply.blob());
  };
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

/**
 * Gives the bytes of a file that came inside a view, decompressed.
 * @param {string} base64
 */
export const fromBase64 = (base64) => inflated(new Blob([bytesOf(base64)]));

/** @param {Uint8Array} bytes */
export const asJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @param {Blob} blob */
async function inflated(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
