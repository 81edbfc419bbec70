// Whose work this page shows. All the frames in a tab share its storage, so each needs a slot.

// A host may show the app in a frame of its own. Then the address bar is still the app's.
export const isEmbedded = window !== top && (new URLSearchParams(location.search).has("embed") || !canSeeTop());

// A reload or Back does not ask for the link again. In a course page, neither can be told from a visit.
export const isReturning = isEmbedded || top.performance.getEntriesByType("navigation")[0].type !== "navigate";

export const slot = `work ${window === top ? "" : frameSlot()} `;

function canSeeTop() {
  try {
    return Boolean(top.location.href);
  } catch {
    return false;
  }
}

// The frame's place in its parent, and that one's in its own, up to the tab.
function place(frame = window) {
  if (frame === top) return "";
  const { parent } = frame;
  return `${place(parent)}/${Array.from({ length: parent.length }, (_, n) => parent[n]).indexOf(frame)}`;
}

// Frames in the same place on two course pages differ by their addresses.
function frameSlot() {
  if (!isEmbedded) return place();
  try {
    return sessionStorage.getItem(`slot ${place()} ${location}`) ?? Math.random().toString(36).slice(2);
  } catch {
    return "";
  }
}

// A browser may reload a frame at its first address or at its last, so all lead to its slot.
export function rememberAddress() {
  if (!isEmbedded) return;
  const first = performance.getEntriesByType("navigation")[0].name;
  for (const address of [first, location]) sessionStorage.setItem(`slot ${place()} ${address}`, slot.split(" ")[1]);
}
