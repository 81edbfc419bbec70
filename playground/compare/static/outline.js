// A tree as an indented list. Each line lights up together with its rectangle on the plane.
import { light, make, setButtons, spotlight } from "../../charts/static/dom.js";

export class Outline {
  constructor(parent) {
    this.root = make("div", "outline", parent, { role: "group", "aria-label": "The tree's branches" });
    this.onLight = ({ detail }) => {
      for (const line of this.root.children) {
        if (line.classList.toggle("lit", line.node === detail)) this.scrollTo(line);
      }
    };
    spotlight.addEventListener("light", this.onLight);
  }

  show({ body, name }) {
    this.root.dataset.testid = name;
    setButtons(this.root, body.map((line) => ({ ...line, press: () => light(line.node) }))).forEach((button, n) => {
      button.node = body[n].node;
      button.style.paddingLeft = `${4 + 10 * Math.min(body[n].depth, 8)}px`;
      button.onpointerenter = button.onfocus = () => light(button.node);
      button.onpointerleave = button.onblur = () => light(null);
    });
  }

  // scrollIntoView would move the page too, from under the pointer.
  scrollTo({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.root;
    if (!this.root.matches(":hover")) this.root.scrollTop = Math.min(Math.max(scrollTop, offsetTop + offsetHeight - clientHeight), offsetTop);
  }

  close() {
    spotlight.removeEventListener("light", this.onLight);
    this.root.remove();
  }
}
