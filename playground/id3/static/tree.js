// A tree's figure in a box that scrolls and zooms, with a real button over each node.
import { appliedIn, emit } from "../../bridge/static/channel.js";
import { revive } from "../../bridge/static/wire.js";
import { isTyping, light, make, place, setButtons, spotlight, undoKeys } from "../../charts/static/dom.js";
import { PlotView } from "../../charts/static/plot.js";
import { Stepper } from "../../charts/static/stepper.js";
import { Sheet, lightRow } from "./sheet.js";

// Scales, for a page whose text is 16 px. The figure's own is 14 px.
const SMALLEST_FIT = 0.68;
const SMALLEST_PRESENTED = 1;
const SCROLLED = 0.85;
const LARGEST_FIT = 1.9;
const ZOOM_STEP = 1.3;
const PAPER_THEME = {
  "--st-text-color": "#22262e",
  "--st-background-color": "#ffffff",
  "--st-secondary-background-color": "#f2f4f7",
  "--st-primary-color": "#1769aa",
};

export class Tree extends PlotView {
  constructor(parent) {
    super(make("div", "tree", parent));
    const bar = make("div", "toolbar", this.root);
    this.stepper = new Stepper(bar);
    [this.status, this.switches] = ["status", "buttons switches"].map((name) => make("div", name, bar));
    this.trail = make("div", "buttons trail", this.root);
    const frame = make("div", "frame", this.root);
    this.box = make("div", "box", frame, { role: "group", "aria-label": "Decision tree", tabindex: 0 });
    this.room = make("div", "room", this.box);
    this.sheet = new Sheet(this.room);
    this.targets = make("div", "targets", this.sheet.root);
    this.buttons = new Map();
    setButtons(make("div", "buttons zooms", frame), [
      { text: "−", name: "Zoom out", press: () => this.zoomBy(1 / ZOOM_STEP) },
      { text: "+", name: "Zoom in", press: () => this.zoomBy(ZOOM_STEP) },
      { text: "Fit", tip: "Show the whole tree", press: () => this.fit(0) },
    ]);
    this.listen(document, "keydown", (event) => this.message?.body.undoable && !isTyping(event) && undoKeys(event, "id3"));
    this.listen(spotlight, "light", ({ detail }) => this.outline((node) => node === detail));
    this.listen(spotlight, "row", ({ detail }) => {
      const path = this.sheet.light(detail);
      this.outline((node) => path.has(node));
    });
    this.listen(this.box, "pointermove", (event) => this.pointAt(this.sheet.rowAt(event)));
    this.listen(this.box, "pointerleave", () => this.pointAt(null));
  }

  async draw(message, theme) {
    const { body, pieces, name } = message;
    const figure = revive(body.figure, pieces, theme);
    const isOther = this.subject !== body.subject;
    const drawn = new Set(isOther ? [] : Object.values(this.sheet.nodes).map(({ path }) => path));
    const pressed = isOther ? null : this.pressed;
    const spot = pressed && this.spotOf(pressed.node);
    const [had, size] = [this.focus, `${this.sheet.width} ${this.sheet.height}`];
    Object.assign(this, { subject: body.subject, focus: body.focus, textScale: theme.scale });
    this.root.classList.toggle("short", Boolean(body.short));
    this.drawToolbar(body);
    await this.sheet.draw(this.Plotly, figure, theme);
    this.drawTargets(figure.layout.meta.targets, message);

    const boxSize = `${this.width} ${innerHeight}`;
    if (isOther || boxSize !== this.boxSize) this.zoomed = false;
    if (spot && boxSize === this.boxSize && this.button("select", pressed.node)) this.keep(pressed, spot);
    else if (!this.zoomed && (isOther || boxSize !== this.boxSize || size !== `${this.sheet.width} ${this.sheet.height}`)) this.fit();
    else if (had !== body.focus) this.reveal([body.focus], this.childrenOf(body.focus));
    this.boxSize = boxSize;
    if (pressed && appliedIn(message) >= pressed.number) this.pressed = null;
    if (!isOther || body.poured) this.sheet.pour(({ path }) => !drawn.has(path));
    Object.assign(this.root.dataset, { testid: name, focus: body.focus });
  }

  drawToolbar({ stepper, status = "", switches = [], trail = [], png }) {
    this.stepper.show({ body: stepper });
    this.status.textContent = status;
    setButtons(this.switches, png ? [{ text: "Download PNG", press: () => this.download() }] : switches);
    setButtons(this.trail, trail);
  }

  // A button lasts as long as its node is in view, so that it keeps the keyboard's focus.
  drawTargets(targets, { body: { selects, focus }, name }) {
    const hadFocus = this.targets.contains(document.activeElement) && document.activeElement;
    const old = this.buttons;
    this.buttons = new Map(targets.map(({ action, node }) => `${action} ${action === "up" ? "" : node}`).map((key) => [key, old.get(key) ?? make("button", "", null, { type: "button" })]));
    for (const [key, button] of old) if (!this.buttons.has(key)) button.remove();
    [...this.buttons.values()].forEach((button, n) => {
      const { node, action, label, x, y, width, height } = targets[n];
      if (this.targets.children[n] !== button) this.targets.insertBefore(button, this.targets.children[n] ?? null);
      place(button, { left: x, top: y, width, height });
      Object.assign(button.dataset, { node, action });
      Object.assign(button, { title: label, onclick: () => this.press(targets[n], name) });
      button.setAttribute("aria-label", label);
      if (selects && action === "select") button.setAttribute("aria-pressed", node === focus);
      else button.removeAttribute("aria-pressed");
      button.onpointerenter = button.onfocus = () => light(node);
      button.onpointerleave = button.onblur = () => light(null);
    });
    if (!hadFocus || hadFocus === document.activeElement) return;
    (hadFocus.isConnected ? hadFocus : (this.button("select", hadFocus.dataset.node) ?? this.box)).focus({ preventScroll: true });
  }

  press({ node, action, top, page }, view) {
    const { selects, focus } = this.message.body;
    const event = {
      select: selects && { type: "set", settings: { selected: node } },
      toggle: { type: "fold", view, node },
      up: selects ? { type: "set", settings: { selected: top, top } } : { type: "raise", view, focus, top },
      earlier: { type: "page", view, node, page },
      later: { type: "page", view, node, page },
    }[action];
    light(node);
    this.lastPressed = node;
    if (event) this.pressed = { node, action, number: emit({ to: "id3", ...event }) };
  }

  // The node that was pressed stays where it was, unless what the press brought would be out of view.
  keep({ node, action }, spot) {
    this.zoomed ||= action !== "select";
    this.hold(this.centreOf(node), spot, this.sheet.scale);
    const children = this.childrenOf(node);
    if (action === "toggle") this.reveal([node], children);
    if (action === "later") this.reveal(children.slice(0, 1));
    if (action === "earlier") this.reveal(children.slice(-1));
    if (action === "up") this.reveal([Math.min(...Object.keys(this.sheet.nodes))]);
  }

  fit(least = (this.message.body.presenting ? SMALLEST_PRESENTED : SMALLEST_FIT) * this.textScale) {
    const { width, height } = this.sheet;
    place(this.room, { width: 0, height: 0 });
    // On a narrow screen the box is as tall as the tree, up to a limit.
    const limit = parseFloat(getComputedStyle(this.box).maxHeight);
    const [across, down] = [this.box.clientWidth - 2, (limit || this.box.clientHeight) - 4];
    const whole = Math.min(across / width, down / height, LARGEST_FIT * this.textScale);
    // A tree that must be scrolled in any case may as well be easy to read.
    const scale = whole >= least ? whole : Math.max(least, limit ? 0 : SCROLLED * this.textScale);
    const spare = limit ? 0 : Math.max(down - height * scale, 0);
    this.zoomed = false;
    this.hold([width / 2, 0], [across / 2, Math.min(spare / 2, down / 8)], scale);
    this.reveal([this.focus], this.childrenOf(this.focus));
  }

  zoomBy(factor) {
    const [{ scale, root }, { clientWidth, clientHeight, scrollLeft, scrollTop }] = [this.sheet, this.box];
    const inView = (spot) => spot && spot[0] >= 0 && spot[0] <= clientWidth && spot[1] >= 0 && spot[1] <= clientHeight;
    const spot = [this.lastPressed, this.focus].map((node) => this.spotOf(node)).find(inView) ?? [clientWidth / 2, clientHeight / 2];
    const point = [(spot[0] + scrollLeft - root.offsetLeft) / scale, (spot[1] + scrollTop - root.offsetTop) / scale];
    this.zoomed = true;
    this.hold(point, spot, Math.min(Math.max(scale * factor, 0.05), 8));
  }

  // Put a point of the figure at a spot in the box, making room around the figure if need be.
  hold(point, spot, scale) {
    const [x, y] = [0, 1].map((axis) => spot[axis] - point[axis] * scale);
    const [left, top, scrollLeft, scrollTop] = [x, y, -x, -y].map((pixels) => Math.max(pixels, 0));
    this.sheet.scaleTo(scale);
    place(this.sheet.root, { left, top });
    place(this.room, {
      width: Math.max(left + this.sheet.width * scale, scrollLeft && scrollLeft + this.box.clientWidth),
      height: Math.max(top + this.sheet.height * scale, scrollTop && scrollTop + this.box.clientHeight),
    });
    Object.assign(this.box, { scrollLeft, scrollTop });
  }

  // Scroll as little as will show the nodes that are wished for, and then those that must be seen.
  reveal(needed, wished = []) {
    for (const nodes of [wished, needed]) {
      const buttons = nodes.flatMap((node) => [this.button("select", node), this.button("toggle", node)]).filter(Boolean);
      const places = buttons.map((button) => button.getBoundingClientRect());
      if (!places.length) continue;
      const box = this.box.getBoundingClientRect();
      for (const [scroll, low, high, room] of [["scrollLeft", "left", "right", "clientWidth"], ["scrollTop", "top", "bottom", "clientHeight"]]) {
        const before = Math.min(...places.map((spot) => spot[low])) - box[low] - 10;
        const after = Math.max(...places.map((spot) => spot[high])) - box[low] - this.box[room] + 10;
        this.box[scroll] += before < 0 && after > 0 ? 0 : before < 0 ? Math.max(before, after) : Math.min(Math.max(after, 0), before);
      }
    }
  }

  button(action, node) {
    return this.buttons.get(`${action} ${node}`);
  }

  childrenOf(node) {
    return Object.keys(this.sheet.nodes).filter((key) => this.sheet.nodes[key].parent === node);
  }

  // The middle of a node's top edge: in the figure, and in the box.
  centreOf(node) {
    const { left, top, width } = this.button("select", node).style;
    return [parseFloat(left) + parseFloat(width) / 2, parseFloat(top)];
  }

  spotOf(node) {
    if (!this.button("select", node)) return null;
    const [[x, y], { scale, root }] = [this.centreOf(node), this.sheet];
    return [parseFloat(root.style.left) + x * scale - this.box.scrollLeft, parseFloat(root.style.top) + y * scale - this.box.scrollTop];
  }

  outline(isLit) {
    for (const button of this.buttons.values()) button.classList.toggle("lit", button.dataset.action === "select" && isLit(Number(button.dataset.node)));
  }

  pointAt(row) {
    if (row !== (this.row ?? null)) lightRow((this.row = row));
  }

  download() {
    const { body, pieces } = this.message;
    const { data, layout } = revive(body.figure, pieces, PAPER_THEME);
    const paper = { ...layout, paper_bgcolor: "#ffffff", font: { ...layout.font, family: "sans-serif" } };
    this.Plotly.downloadImage({ data, layout: paper }, { format: "png", filename: "tree", scale: 2, width: layout.width, height: layout.height });
  }

  close() {
    this.stepper.close();
    super.close();
  }
}
