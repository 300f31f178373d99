// Unpacks the rows of `tune` once, for both panels.

function unpack(text) {
  return new Float64Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

export default function ({ data }) {
  if (window.blendRows?.stamp === data.stamp) return;
  window.blendRows = { ...data, truth: unpack(data.truth), guesses: data.guesses.map(unpack) };
  window.dispatchEvent(new Event("blend-rows"));
}
