// Present and the browser's full screen come and go together. Only a press may ask for that screen.
import { KEYS, USES_ARROWS } from "../../charts/static/stepper.js";

const leave = () => document.querySelector(".st-key-leave button");

document.addEventListener("click", ({ target }) => {
  // A frame or a phone may refuse. Present then fills the window.
  if (target.closest?.(".st-key-present button")) document.documentElement.requestFullscreen?.().catch(() => {});
  if (target.closest?.(".st-key-leave button") && document.fullscreenElement) document.exitFullscreen();
});

document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave()?.click());
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !document.querySelector("[role=dialog], [role=listbox]")) leave()?.click();
  // With nothing to step through, a clicker's Next reveals a hidden answer.
  const isAsking = leave() && !document.querySelector(".stepper:not([hidden])") && !target.closest(USES_ARROWS);
  if (isAsking && KEYS[key] === "next") document.querySelector(".st-key-reveal button")?.click();
});
