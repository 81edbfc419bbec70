// Present and the browser's full screen come and go together. Only a press may ask for that screen.
const leave = () => document.querySelector(".st-key-leave button");

document.addEventListener("click", ({ target }) => {
  // A frame or a phone may refuse. Present then fills the window.
  if (target.closest?.(".st-key-present button")) document.documentElement.requestFullscreen?.().catch(() => {});
  if (target.closest?.(".st-key-leave button") && document.fullscreenElement) document.exitFullscreen();
});

document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave()?.click());
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("[role=dialog], [role=listbox]")) leave()?.click();
});
