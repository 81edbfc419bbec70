// Says when the line is down, or the work cannot be kept. `data-line` on the page is unset until
// the first session has the tab's work, and is then "up" or "down".
import { storage } from "../../work/static/keeper.js";
import { OUR_VIEWS, closeDialog } from "./streamlit.js";

const DOWN = "The connection is down. Your work is safe in this tab, and clicks here will count when it is back.";
const UNKEPT = "This browser cannot keep your work, so a reload would lose it. Save a scene file under Share.";
const PICTURES = ".plane .stack, .tree";

const page = document.documentElement.dataset;
const note = Object.assign(document.createElement("p"), { className: "line-note", role: "status" });
let closing;

export const isReady = () => page.line === "up";

export function showLine(state, { unless } = {}) {
  if (page.line === state || (unless && page.line === unless)) return;
  page.line = state;
  clearInterval(closing);
  if (state === "down") closing = setInterval(closeDialog, 100);
  say(state === "down" ? DOWN : "");
}

function say(words) {
  note.textContent = words;
  if (words) (document.querySelector(PICTURES) ?? document.body).append(note);
  else note.remove();
}

storage.addEventListener("failed", () => {
  // The pictures are drawn by then.
  setTimeout(() => isReady() && say(UNKEPT), 1000);
  setTimeout(() => note.textContent === UNKEPT && say(""), 15_000);
});

// A session without the work could not take a control's change. The pictures queue theirs.
document.addEventListener(
  "keydown",
  (press) => {
    const isControl = press.target.closest?.("input, button, textarea") && !press.target.closest(OUR_VIEWS);
    const isForBrowser = press.ctrlKey || press.metaKey || press.altKey || /^(Tab|F\d+)$/.test(press.key);
    if (page.line !== "down" || !isControl || isForBrowser) return;
    press.preventDefault();
    press.stopPropagation();
  },
  true,
);
