// A press on one of Streamlit's buttons would overtake the edits that are still on their way, and
// a download would then lack them. So the press waits until they have been taken.
const BUTTONS = ":is([data-testid=stDownloadButton], .st-key-send) button";

// Returns the function that lets a waiting press through.
export function holdClicks(isWaiting, signal) {
  let held = null;
  const hold = (click) => {
    const button = click.target.closest?.(BUTTONS);
    if (!button || !isWaiting()) return;
    click.preventDefault();
    click.stopPropagation();
    held = button;
  };
  document.addEventListener("click", hold, { capture: true, signal });
  return () => {
    const button = held;
    held = null;
    if (button) afterTheRun(() => button.click());
  };
}

// Each run gives a download a new address, which may arrive after the grid has been redrawn.
function afterTheRun(action) {
  const isRunning = document.querySelector("[data-test-script-state=running]");
  setTimeout(isRunning ? () => afterTheRun(action) : action, 30);
}
