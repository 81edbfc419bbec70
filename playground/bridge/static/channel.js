// The one way back to Python. Events are numbered and sent a batch at a time, and stay in the
// queue until Python has answered with their number: none is lost, and none is applied twice.
import { canKeep, keep, kept } from "../../work/static/keeper.js";

const RETRY_MS = 4000;
const client = Math.random().toString(36).slice(2);
let queue = [];
let lastNumber = 0;
let sentUpTo = 0;
let line = null;
let busy = false;
let missing = false;
let leaving = 0; // batches that Streamlit has been given, and sends when its timer next fires
let retry;

// With `merge`, a newer place in the same gesture replaces one that has not been sent yet.
export function emit(event, merge = false) {
  const last = queue.at(-1);
  const replaces = merge && last?.n > sentUpTo && last.type === event.type && last.gesture === event.gesture;
  if (replaces) queue.pop();
  queue.push({ ...event, n: ++lastNumber });
  if (!busy) send();
  return lastNumber;
}

export const newGesture = () => `${client} ${lastNumber}`;
export const appliedIn = (message) => (message.client === client ? message.applied : 0);

// A new session on the server knows nothing until it has been given the tab's copy.
export function isStale({ session, restored }) {
  return kept() !== null && kept().session !== session && !restored;
}

export function askAgain() {
  missing = true;
}

export function connect(message, setTriggerValue) {
  const mine = { message, setTriggerValue };
  line = mine;
  if (message.whole && !isStale(message)) {
    keep(message.session, message.body.copy, message.pieces);
    dropFromAddress(message.body.outdated);
    queue = queue.filter((event) => event.n > appliedIn(message));
  }
  send();
  return () => {
    if (line === mine) line = null;
  };
}

// st.query_params would add an entry to the history, and leave the link one Back away.
function dropFromAddress(names) {
  const address = new URL(location);
  const present = names.filter((name) => address.searchParams.has(name));
  for (const name of present) address.searchParams.delete(name);
  if (present.length) history.replaceState(history.state, "", address);
}

function send(patience = RETRY_MS) {
  clearTimeout(retry);
  busy = false;
  if (!line) return;
  const { message, setTriggerValue } = line;
  const restore = isStale(message) ? kept() : null;
  if (!queue.length && !restore && !missing && message.keeps === canKeep()) return;
  setTriggerValue("batch", { client, session: message.session, events: queue, restore, missing, keeps: canKeep() });
  [busy, missing, sentUpTo] = [true, false, lastNumber];
  leaving++;
  setTimeout(() => leaving--);
  retry = setTimeout(() => send(patience * 2), patience);
}

// A batch that went out behind a click on a page's link could leave the new page blank.
function letBatchGoFirst(click) {
  const link = click.target.closest?.('a[data-testid$="NavLink"]');
  if (!link || !leaving) return;
  click.preventDefault();
  click.stopPropagation();
  setTimeout(() => link.click());
}
document.addEventListener("click", letBatchGoFirst, true);
