// Arrays and pictures arrive in pieces named by their hash, and a piece is sent only once.
const ARRAYS = { bytes: Uint8Array, float64: Float64Array, int32: Int32Array };
const held = new Map();

export function receive(bytes) {
  const { fresh, wanted, ...message } = JSON.parse(new TextDecoder().decode(bytes));
  const earlier = held.get(message.name) ?? {};
  const pieces = Object.fromEntries(wanted.map((hash) => [hash, fresh[hash] ?? earlier[hash]]));
  held.set(message.name, pieces);
  const missing = wanted.filter((hash) => pieces[hash] === undefined);
  return { ...message, pieces, missing, whole: !missing.length };
}

// A copy of `value` with its arrays joined up, and its colours taken from the theme.
export function revive(value, pieces, theme = {}) {
  return JSON.parse(JSON.stringify(value), (key, part) => {
    if (part?.$pieces) return part.type === "bytes" ? `data:image/png;base64,${base64Of(part, pieces)}` : joined(part, pieces);
    if (typeof part !== "string" || key === "text" || key === "label") return part;
    return part.replace(/var\((--st-[a-z-]+)\)/g, (whole, name) => theme[name] ?? whole);
  });
}

const base64Of = ({ $pieces }, pieces) => $pieces.map((hash) => pieces[hash]).join("");

export function joined(part, pieces) {
  const text = atob(base64Of(part, pieces));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ARRAYS[part.type](bytes.buffer);
}
