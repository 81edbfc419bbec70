// All that the scripts know of Streamlit's own page.
export const LEADS_ON = 'a[data-testid$="NavLink"], [data-testid="stButton"] button, [data-testid="stPopoverButton"], [data-testid="stExpander"] summary';
export const OUR_VIEWS = '[data-testid="stBidiComponentRegular"]';
export const UPLOADER = '[data-testid="stFileUploader"]';
export const UPLOAD_MB = /^Win/i.test(navigator.platform) ? 2 ** 20 : 10 ** 6; // as that box counts bytes

const app = document.querySelector('[data-testid="stApp"]');

export const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
export const isIdle = () => isConnected() && app.dataset.testScriptState === "notRunning";
export const isRunning = () => isConnected() && app.dataset.testScriptState === "running";

export function watch(changed) {
  const attributeFilter = ["data-test-connection-state", "data-test-script-state"];
  new MutationObserver(changed).observe(app, { attributeFilter });
  changed();
}

// Its "Connection error" covers the picture, and tells a student to start the server.
export function closeDialog() {
  document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]')?.click();
}
