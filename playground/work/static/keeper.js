// The tab's own copy of the scene, for after a reload or a restart of the server.

// Frames on one course page share their storage, so each is told apart by its place.
const place = Array.from({ length: window.parent.length }, (_, n) => window.parent[n]).indexOf(window);
const PREFIX = `scene ${place} `;

let copy = stored();
let storageWorks = true;

function stored() {
  try {
    const { wanted, ...kept } = JSON.parse(sessionStorage.getItem(PREFIX));
    const pieces = wanted.map((hash) => [hash, sessionStorage.getItem(PREFIX + hash)]);
    return { ...kept, pieces: Object.fromEntries(pieces), returning: arrival() !== "navigate" };
  } catch {
    return null;
  }
}

// How the page was reached. A host may show the app in a frame of its own, which is always new.
function arrival() {
  const page = window.frameElement ? window.parent : window;
  return page.performance.getEntriesByType("navigation")[0].type;
}

export const kept = () => copy;
export const canKeep = () => storageWorks;

export function keep(session, body, pieces) {
  const before = storageWorks ? (copy?.pieces ?? {}) : {};
  copy = { session, body, pieces, returning: true };
  try {
    for (const hash in before) if (!(hash in pieces)) sessionStorage.removeItem(PREFIX + hash);
    for (const hash in pieces) if (!(hash in before)) sessionStorage.setItem(PREFIX + hash, pieces[hash]);
    sessionStorage.setItem(PREFIX, JSON.stringify({ session, body, wanted: Object.keys(pieces) }));
    storageWorks = true;
  } catch {
    storageWorks = false;
  }
}
