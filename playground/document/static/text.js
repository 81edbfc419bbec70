// A document that Python has rendered and escaped. st.html would strip its MathML.
import { light, make, spotlight } from "../../charts/static/dom.js";

export class Text {
  constructor(parent) {
    this.root = make("div", "", parent);
    this.closing = new AbortController();
    const { signal } = this.closing;
    this.root.addEventListener("pointerover", ({ target }) => light(target.closest("[data-light]")?.dataset.light ?? null));
    this.root.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && light(null));
    spotlight.addEventListener("light", ({ detail }) => this.lightRows(detail), { signal });
  }

  show({ body, name }) {
    this.root.dataset.testid = name;
    if (this.html !== body) this.root.innerHTML = this.html = body;
  }

  lightRows(key) {
    for (const row of this.root.querySelectorAll("[data-light]")) row.classList.toggle("lit", row.dataset.light === key);
  }

  close() {
    this.closing.abort();
    this.root.remove();
  }
}
