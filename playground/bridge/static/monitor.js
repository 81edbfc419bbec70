// Shows that a run is taking long. Python's monitor.py adds what it is doing and the share done.
import { isRunning, watch } from "./streamlit.js";

const PATIENCE_MS = 1000;
const LOOK_MS = 150;

const box = Object.assign(document.createElement("div"), { className: "long-work", hidden: true });
const [words, bar, stop] = ["span", "progress", "button"].map((tag) => box.appendChild(document.createElement(tag)));
box.dataset.testid = "working";
bar.setAttribute("aria-label", "Share done");
stop.textContent = "Stop";
document.body.append(box);

let since = null;
let looking;

// Whether Python is in the middle of work that it can break off.
export const canInterrupt = () => !box.hidden && !stop.hidden;

export function whenSlow({ onStop, onLook }) {
  stop.onclick = () => {
    stop.disabled = true;
    onStop();
  };
  watch(() => {
    if (isRunning() === (since !== null)) return;
    clearInterval(looking);
    since = isRunning() ? performance.now() : null;
    [box.hidden, stop.disabled] = [true, false];
    if (since !== null) looking = setInterval(() => (look(), onLook()), LOOK_MS);
  });
}

function look() {
  const status = [...document.querySelectorAll("[data-share-done]")].at(-1);
  const share = status?.dataset.shareDone;
  box.hidden = !status && performance.now() - since < PATIENCE_MS;
  words.textContent = status ? `${status.textContent}: ${Math.floor(share * 100)}%` : "Working…";
  stop.hidden = !status;
  if (status) bar.value = share;
  else bar.removeAttribute("value");
}
