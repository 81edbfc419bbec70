// The selected node's candidates, and its working. Pointing at a candidate previews its split.
import { emit } from "../../bridge/static/channel.js";
import { revive } from "../../bridge/static/wire.js";
import { make, place, setButtons, spotlight } from "../../charts/static/dom.js";
import { PlotView } from "../../charts/static/plot.js";
import { Sheet } from "./sheet.js";

const LARGEST_FIT = 1.9;
const [TRY, TAKE] = matchMedia("(hover: none)").matches ? ["Tap", "again"] : ["Point at", "click"];

export class NodePanel extends PlotView {
  constructor(parent) {
    super(make("div", "node", parent));
    const head = make("div", "", this.root, { "data-testid": "node" });
    [this.verdict, this.table] = ["verdict", "candidates"].map((name) => make("div", name, head));
    this.below = make("div", "below", this.root);
    [this.hint, this.actions] = ["hint", "buttons"].map((name) => make("div", name, this.below));
    this.slot = make("div", "", this.root);
    this.working = make("div", "node-working", this.root, { "data-testid": "node-working" });
    this.preview = make("div", "tree-preview", this.slot, { "data-testid": "preview", hidden: "" });
    this.sheet = new Sheet(this.preview);
    this.pointed = null;

    const attributeOf = ({ target }) => target.closest("tr")?.attribute ?? null;
    // A pointer that is merely left lying where a candidate appears is not pointing at it.
    this.listen(this.table, "pointermove", (event) => event.pointerType !== "touch" && this.point(attributeOf(event)));
    this.listen(this.table, "pointerleave", (event) => event.pointerType !== "touch" && this.point((this.taken = null)));
    this.listen(this.table, "pointerdown", (event) => (this.touched = event.pointerType === "touch"));
    this.listen(this.table, "focusin", (event) => event.target.matches(":focus-visible") && this.point(attributeOf(event)));
    this.listen(this.table, "focusout", (event) => this.table.contains(event.relatedTarget) || this.touched || this.point(null));
    this.listen(this.table, "click", (event) => this.take(attributeOf(event)));
    this.listen(document, "keydown", ({ key }) => key === "Escape" && this.point(null));
    this.listen(document, "click", ({ target }) => this.touched && !this.root.contains(target) && this.point(null));
  }

  // The words do not wait for Plotly.
  show(message) {
    const { body } = message;
    if (body.node !== this.message?.body.node || body.verdict !== this.message.body.verdict) this.pointed = null;
    this.message = message;
    this.root.classList.toggle("compact", body.compact);
    fill(this.verdict, body.verdict);
    const focused = this.table.querySelector(":focus")?.closest("tr")?.attribute;
    if (fill(this.table, body.table)) this.makeButtons(focused);
    this.hint.textContent = body.candidates.length ? `${TRY} an attribute to try it${body.forces ? `, and ${TAKE} to take it` : ""}.` : "";
    setButtons(this.actions, body.actions);
    this.follow();
  }

  makeButtons(focused) {
    const lines = this.table.querySelectorAll("tbody tr");
    this.message.body.candidates.forEach(({ attribute }, n) => {
      const cell = Object.assign(lines[n], { attribute }).firstElementChild;
      const button = make("button", "", null, { type: "button" });
      button.append(...cell.childNodes);
      cell.append(button);
      if (attribute === focused) button.focus({ preventScroll: true });
    });
    const [grid, marked] = [".grid", ".marked"].map((part) => this.table.querySelector(part));
    grid?.removeAttribute("tabindex");
    if (marked) grid.scrollTop += Math.max(marked.getBoundingClientRect().bottom + 30 - grid.getBoundingClientRect().bottom, 0);
  }

  point(attribute) {
    // What has just been taken is seen in the tree itself.
    if (attribute !== null && attribute === this.taken) return;
    this.taken = null;
    if (attribute === this.pointed) return;
    this.pointed = attribute;
    if (attribute !== null && !this.candidate(attribute).figure) emit({ to: "id3", type: "preview", view: "tree", attribute }, true);
    this.follow();
  }

  // A finger cannot point, so its first tap previews.
  take(attribute) {
    if (attribute === null) return;
    if (this.touched && attribute !== this.pointed) return this.point(attribute);
    const { forces, node } = this.message.body;
    if (!forces) return;
    emit({ to: "id3", type: "split", node, attribute });
    this.point(null);
    this.taken = this.touched ? null : attribute;
  }

  candidate(attribute) {
    return this.message.body.candidates.find((candidate) => candidate.attribute === attribute);
  }

  follow() {
    for (const line of this.table.querySelectorAll("tbody tr")) line.classList.toggle("pointed", line.attribute === this.pointed);
    fill(this.working, this.candidate(this.pointed)?.working ?? this.message.body.working);
    spotlight.dispatchEvent(new CustomEvent("candidate", { detail: this.pointed }));
    if (this.pointed !== null || this.drawing || !this.preview.hidden) this.redraw();
  }

  // The preview lies over the tree, or under the candidates where the tree is not beside them.
  async draw({ pieces }, theme) {
    const figure = this.candidate(this.pointed)?.figure;
    const before = this.preview.hidden ? [] : this.sheet.dots;
    if (!figure) return Object.assign(this.preview, { hidden: true, figure });
    if (this.preview.figure === figure) return;
    const frame = document.querySelector('.tree[data-testid="tree"] .frame');
    const isBeside = frame && frame.getBoundingClientRect().right <= this.root.getBoundingClientRect().left;
    (isBeside ? frame : this.slot).append(this.preview);
    const [earlier, wasAt] = [this.sheet.scale, this.corner];
    await this.sheet.draw(this.Plotly, revive(figure, pieces, theme), theme);
    Object.assign(this.preview, { hidden: false, figure });
    const { width, height } = this.sheet;
    const across = this.preview.clientWidth;
    const scale = Math.min(across / width, isBeside ? frame.clientHeight / height : 1, LARGEST_FIT * theme.scale);
    this.corner = { left: (across - width * scale) / 2, top: 0 };
    this.preview.style.height = isBeside ? "" : `${height * scale}px`;
    this.sheet.scaleTo(scale);
    place(this.sheet.root, this.corner);
    this.sheet.regroup(before.map((dot) => ({ ...dot, x: (wasAt.left + dot.x * earlier - this.corner.left) / scale, y: (dot.y * earlier) / scale })));
  }

  close() {
    this.root.append(this.preview);
    super.close();
  }
}

// Python has rendered and escaped the HTML. Says whether it was new.
function fill(element, html) {
  if (element.html === html) return false;
  element.innerHTML = element.html = html;
  return true;
}
