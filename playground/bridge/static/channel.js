// The one way back to Python. Events are numbered and sent a batch at a time. The tab keeps each
// until it has a copy of the work that holds it: none is lost, and none is applied twice.
import * as keeper from "../../work/static/keeper.js";
import { isReady, showLine } from "./status.js";
import { LEADS_ON, isConnected, isIdle, watch } from "./streamlit.js";
import { joined } from "./wire.js";
import { canInterrupt, whenSlow } from "./monitor.js";

const RETRY_MS = 4000;
const BLANK_MS = 500;
const CROSSING_MS = 400;
const missing = new Set(); // pieces that Python thinks we have
let handshake, channel; // the last call of each: its message, and its way to answer
let session; // the one that spoke last
let applied = keeper.applied();
let lastNumber = keeper.events.at(-1)?.n ?? applied;
let sentUpTo = lastNumber;
let saved = 0; // the number of the last file
let toldSaved = 0;
let pressedAt = -Infinity; // when a link or button was last pressed,
let pressedAfter = 0; // and the number of the last event before that
let busy = false;
let leaving = 0; // batches that Streamlit has been given, and sends when its timer next fires
let retry;

// With `merge`, a newer place in the same gesture replaces one that has not been sent yet.
export function emit(event, merge = false) {
  const last = keeper.events.at(-1);
  const replaces = merge && last?.n > sentUpTo && last.type === event.type && last.gesture === event.gesture;
  keeper.keepEvent({ ...event, n: ++lastNumber }, replaces);
  if (!busy) send();
  return lastNumber;
}

export const newGesture = () => `gesture ${lastNumber}`;
export const appliedIn = (message) => message.applied;
export const askAgain = (names) => names.forEach((name) => missing.add(name));

// A new session knows nothing until it has been given the tab's work.
export const isStale = (message) => keeper.isOfAnother(message.session) && !message.restored;

export function hearHandshake(call) {
  handshake = call;
  session = call.message.session;
  if (isStale(call.message)) handOver();
  else showLine("up", { unless: "down" });
}

export function hearChannel(call) {
  const { message } = (channel = call);
  if (!isStale(message)) {
    askAgain(keeper.keep(message));
    applied = message.applied;
    correctAddress(message.body.address);
    if (isConnected()) showLine("up");
    saveFile(message);
    busy = applied < sentUpTo;
    // This may be an older run's message. A batch sent now could cross a move to another page.
    if (busy || performance.now() - pressedAt < CROSSING_MS) unlessAnswered(CROSSING_MS, send);
    else send();
  }
  return () => {
    if (channel === call) channel = null;
  };
}

let handedTo;
async function handOver() {
  if (handedTo === session) return;
  handedTo = session;
  const work = await keeper.work();
  saved = 0;
  post(handshake, { work });
  unlessAnswered(RETRY_MS, () => {
    handedTo = null;
    if (isStale(handshake.message)) handOver();
    else send(handshake);
  });
}

function send(through = channel, patience = RETRY_MS) {
  if (!isConnected() || !handshake || isStale(handshake.message)) return;
  clearTimeout(retry);
  if (applied >= lastNumber && !missing.size && toldSaved === saved) return;
  if (through) post(through);
  // A batch for the live part is dropped if a full run has replaced that part since.
  unlessAnswered(patience, () => send(handshake, patience * 2));
}

function unlessAnswered(patience, tryAgain) {
  clearTimeout(retry);
  retry = setTimeout(() => (isIdle() ? tryAgain() : unlessAnswered(patience, tryAgain)), patience);
}

function post({ setTriggerValue }, more = {}) {
  const events = keeper.events.filter((event) => event.n > applied);
  setTriggerValue("batch", { session, events, missing: [...missing], saved, pressed_after: pressedAfter, ...more });
  [busy, sentUpTo, toldSaved] = [true, lastNumber, saved];
  missing.clear();
  leaving++;
  setTimeout(() => leaving--);
}

// st.query_params would add an entry to the history, and leave the link one Back away.
function correctAddress(corrections) {
  if (keeper.isEmbedded) return; // nobody sees that address, and it tells the frames apart
  const address = new URL(location);
  for (const [name, value] of Object.entries(corrections)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  if (`${address.searchParams}` !== `${new URL(location).searchParams}`) history.replaceState(history.state, "", address);
}

function saveFile({ body: { file }, pieces, whole }) {
  if (!file || !whole || file.n <= saved) return;
  saved = file.n;
  const href = URL.createObjectURL(new Blob([joined(file.content, pieces)], { type: file.mime }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Streamlit drops a Back or Forward while the line is down, so it is told again afterwards.
let missedMove = false;
addEventListener("popstate", () => (missedMove = !isConnected()));

let wasConnected = true;
let blank, mended;
watch(() => {
  if (!handshake) return;
  if (wasConnected && !isConnected()) {
    showLine("down");
    handedTo = null;
    // It goes out with whatever is sent first.
    if (keeper.hasWork()) handshake.setStateValue("left", session);
  } else if (!wasConnected && isConnected()) {
    if (missedMove) dispatchEvent(new PopStateEvent("popstate"));
    post(handshake);
  }
  wasConnected = isConnected();

  // A batch that crosses a move to another page can leave that page blank. Once is enough to try.
  clearTimeout(blank);
  if (channel) mended = false;
  blank = setTimeout(() => {
    if (!isIdle() || channel || mended) return;
    mended = true;
    post(handshake);
  }, BLANK_MS);
});

whenSlow({
  onStop: () => handshake.setTriggerValue("stop", true),
  // The answer to the last batch would be out of date by the time that it came.
  onLook: () => canInterrupt() && sentUpTo < lastNumber && send(handshake),
});

// What was done in a picture goes out before a link is followed or a button does its work.
function letEventsGoFirst(click) {
  const target = click.target.closest?.(LEADS_ON);
  if (!target || !isReady()) return;
  const overtakes = Math.max(applied, pressedAfter) < lastNumber;
  [pressedAt, pressedAfter] = [performance.now(), lastNumber];
  if (overtakes) send();
  if (!leaving) return;
  click.preventDefault();
  click.stopPropagation();
  setTimeout(() => target.click());
}
document.addEventListener("click", letEventsGoFirst, true);
