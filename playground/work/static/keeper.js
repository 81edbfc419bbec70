// The tab's copy of the work, and the events that it does not hold yet.
//
// The copy is a tree of encrypted pieces. Its key is in sessionStorage, which ends with the tab.
// The pieces are there too while they are few, and otherwise on a shelf in IndexedDB.
import { Shelf } from "./shelf.js";
import { isEmbedded, isReturning, rememberAddress, slot } from "./slot.js";

export { isEmbedded };
export const storage = new EventTarget();

const MOST_IN_TAB = 500_000; // characters; all the frames of a course page share about five million

const page = document.documentElement.dataset; // `data-kept` is there while all is kept
let stored = read("copy"); // what a reload would find
let latest = stored;
let pieces = {}; // by name: the encrypted text, and then the names of the pieces that it refers to
const inTab = new Map(); // the length of each
const shelf = new Shelf(read("shelf"));
const loaded = stored && load();
let returning = isReturning;
let saving = false;
let failed = false;

export const events = read("events") ?? [];
export const applied = () => latest?.applied ?? 0;
export const hasWork = () => latest !== null;
export const isOfAnother = (session) => hasWork() && latest.session !== session;

export async function work() {
  await loaded;
  return { ...latest, pieces, returning };
}

export function keepEvent(event, replacesLast) {
  if (replacesLast) events.pop();
  events.push(event);
  delete page.kept;
  write("events", events);
}

// Gives the names of any pieces that are missing, and then keeps the earlier copy.
export function keep({ session, applied, body: { run, copy: { key, root, fresh } } }) {
  Object.assign(pieces, fresh);
  const found = reached(root, (name) => pieces[name]);
  const missing = Object.keys(found).filter((name) => !found[name]);
  if (missing.length) return missing;
  [latest, pieces, returning] = [{ session, run, applied, key, root }, found, true];
  save();
  return [];
}

function reached(root, find) {
  const found = {};
  for (const waiting = [root]; waiting.length; ) {
    const name = waiting.pop();
    if (name in found) continue;
    found[name] = find(name);
    for (const inner of found[name]?.slice(1) ?? []) waiting.push(inner);
  }
  return found;
}

async function load() {
  const shelved = await shelf.all().catch(() => ({}));
  const found = reached(stored.root, (name) => {
    const piece = read(name);
    if (piece) inTab.set(name, piece[0].length);
    return piece ?? shelved[name];
  });
  pieces = Object.fromEntries(Object.entries(found).filter(([, piece]) => piece));
}

// The pieces first and the copy's root last, so that a reload at any moment finds a whole copy.
async function save() {
  if (saving) return;
  saving = true;
  try {
    while (stored !== latest) {
      const [copy, wanted] = [latest, { ...pieces }];
      const left = Object.entries(wanted).filter(([name, piece]) => !inTab.has(name) && !shelf.has(name) && !putInTab(name, piece));
      if (left.length) await shelf.put(left);
      if (!write("shelf", shelf.label) || !write("copy", copy)) throw new Error("No room");
      rememberAddress();
      stored = copy;
      forgetEventsIn(copy);
      for (const name of inTab.keys()) if (!wanted[name]) inTab.delete(name) && sessionStorage.removeItem(slot + name);
      shelf.keepOnly(wanted);
    }
    failed = false;
  } catch {
    if (!failed) storage.dispatchEvent(new Event("failed"));
    failed = true;
    forgetEventsIn(latest);
  }
  saving = false;
  if (!events.length) page.kept = `${latest.session} ${latest.run}`;
}

function forgetEventsIn(copy) {
  events.splice(0, events.filter((event) => event.n <= copy.applied).length);
  write("events", events);
}

function putInTab(name, piece) {
  let length = piece[0].length;
  for (const other of inTab.values()) length += other;
  return length < MOST_IN_TAB && write(name, piece) && inTab.set(name, piece[0].length);
}

// A browser may forbid storage, or have no room.
function read(name) {
  try {
    return JSON.parse(sessionStorage.getItem(slot + name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    sessionStorage.setItem(slot + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

addEventListener("pagehide", () => write("shelf", { ...read("shelf"), released: true }));
// Back can wake a page whose copy is older than the tab's.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// Until then, a duplicate of this tab must not take the shelf for its own.
if (read("shelf")) write("shelf", { ...read("shelf"), released: false });
