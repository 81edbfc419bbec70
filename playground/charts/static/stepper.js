// First, Back, Next, Last and Play, with a line that says where we are.
import { emit } from "../../bridge/static/channel.js";
import { make, setButtons } from "./dom.js";

const PLAY_MS = 1600;
// What a presenter's clicker sends, and the keys that slides use.
export const KEYS = {
  ...Object.fromEntries(["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, "next"])),
  ...Object.fromEntries(["ArrowLeft", "ArrowUp", "PageUp"].map((key) => [key, "back"])),
  Home: "first",
  End: "last",
};
export const USES_ARROWS = "input, textarea, [role=slider], [role=grid], .surface.keyed";

export class Stepper {
  constructor(parent) {
    this.root = make("div", "stepper", parent);
    this.buttons = make("div", "buttons", this.root);
    this.status = make("div", "status", this.root, { "aria-live": "polite" });
    this.closing = new AbortController();
    document.addEventListener("keydown", (event) => this.onKey(event), { signal: this.closing.signal, capture: true });
  }

  show({ body, name }) {
    this.body = body;
    this.root.hidden = !body;
    if (name) this.root.dataset.testid = name;
    if (!body || (body.done && this.hasStarted)) this.pause();
    this.hasStarted = Boolean(this.playing) && !body.done;
    this.draw();
  }

  draw() {
    if (!this.body) return;
    const { first, back, next, last, status } = this.body;
    const steps = Object.entries({ First: first, Back: back, Next: next, Last: last }).map(([text, event]) => ({ text, event }));
    const toggle = () => {
      this.playing ? this.pause() : this.play();
      this.draw();
    };
    setButtons(this.buttons, [...steps, { text: this.playing ? "Pause" : "Play", press: toggle }]);
    this.status.textContent = status;
  }

  onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!this.body || !KEYS[key] || ctrlKey || metaKey || altKey || !this.root.closest(".st-key-presenting")) return;
    if (!key.startsWith("Page") && target.closest(USES_ARROWS)) return;
    if (key === " " && target.matches("button:focus-visible")) return;
    event.preventDefault();
    event.stopPropagation();
    this.pause();
    this.draw();
    emit(this.body[KEYS[key]]);
  }

  play() {
    emit(this.body.done ? this.body.first : this.body.next);
    this.playing = setInterval(() => emit(this.body.next), PLAY_MS);
  }

  pause() {
    this.playing = clearInterval(this.playing);
  }

  close() {
    this.pause();
    this.closing.abort();
    this.root.remove();
  }
}
