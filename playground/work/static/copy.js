// Buttons that each copy a text.
import { make } from "../../charts/static/dom.js";

export class Copy {
  constructor(parent) {
    this.root = make("div", "copy", parent);
  }

  show({ body }) {
    this.root.replaceChildren();
    for (const [label, text] of Object.entries(body)) {
      const button = make("button", "", this.root, { type: "button", "aria-live": "polite" });
      button.textContent = label;
      button.onclick = () => {
        button.style.minWidth = `${button.offsetWidth}px`;
        button.textContent = this.copy(text) ? "Copied" : "Could not copy";
        button.focus();
        setTimeout(() => (button.textContent = label), 1500);
      };
    }
  }

  // navigator.clipboard is absent on plain HTTP, and forbidden in most frames.
  copy(text) {
    const box = make("textarea", "", this.root, { readonly: "" });
    box.value = text;
    box.select();
    const done = document.execCommand("copy");
    box.remove();
    return done;
  }

  close() {
    this.root.remove();
  }
}
