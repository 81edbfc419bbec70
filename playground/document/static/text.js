// A document that Python has rendered and escaped. st.html would strip its MathML.
import { make } from "../../charts/static/dom.js";

export class Text {
  constructor(parent) {
    this.root = make("div", "", parent);
  }

  show({ body, name }) {
    this.root.dataset.testid = name;
    if (this.html !== body) this.root.innerHTML = this.html = body;
  }

  close() {
    this.root.remove();
  }
}
