// A tree's figure in a box that scrolls and zooms, with a real button over each node.
import { emit } from "../../bridge/static/channel.js";
import { isTyping, light, make, place, setButtons, spotlight, undoKeys } from "../../charts/static/dom.js";
import { PlotView, inTheme } from "../../charts/static/plot.js";
import { revive } from "../../bridge/static/wire.js";

const SMALLEST_FIT = 0.7;
const LARGEST_FIT = 1.25;
const PLAY_MS = 1600;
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
    [this.steps, this.status, this.extras, this.zooms] = ["buttons", "status", "buttons", "buttons"].map((name) => make("div", name, bar));
    this.trail = make("div", "buttons trail", this.root);
    this.box = make("div", "box", this.root, { role: "group", "aria-label": "Decision tree", tabindex: 0 });
    this.room = make("div", "room", this.box);
    this.sheet = make("div", "sheet", this.room);
    this.plot = make("div", "", this.sheet, { "aria-hidden": true });
    this.targets = make("div", "targets", this.sheet);
    this.zoom = 1;
    setButtons(this.zooms, [
      { text: "−", name: "Zoom out", press: () => this.zoomTo(this.zoom / 1.3) },
      { text: "+", name: "Zoom in", press: () => this.zoomTo(this.zoom * 1.3) },
      { text: "Fit", tip: "Show the whole tree", press: () => this.zoomTo(this.fit / this.legibleFit) },
    ]);
    this.listen(document, "keydown", (event) => this.message?.body.undoable && !isTyping(event) && undoKeys(event, "id3"));
    this.listen(spotlight, "light", ({ detail }) => {
      for (const button of this.targets.children) button.classList.toggle("lit", button.node === detail);
    });
  }

  async draw({ body, pieces, name }, theme) {
    const { data, layout } = revive(body.figure, pieces, theme);
    if (this.subject !== body.subject) this.zoom = 1;
    const moved = this.subject !== body.subject || this.focus !== body.focus || this.size?.width !== layout.width;
    [this.subject, this.focus, this.size] = [body.subject, body.focus, layout];
    await this.Plotly.react(this.plot, data, inTheme(layout, theme), { staticPlot: true });
    this.root.classList.toggle("short", body.short);
    this.drawToolbar();
    this.drawTargets(layout.meta.targets, body);
    this.zoomTo(this.zoom);
    if (moved) this.scrollToFocus();
    Object.assign(this.root.dataset, { testid: name, focus: body.focus });
  }

  drawToolbar() {
    const { stepper, trail, png } = this.message.body;
    if (!stepper || (stepper.done && this.hasStarted)) this.pause();
    this.hasStarted = Boolean(this.playing) && !stepper.done;
    const playing = Boolean(this.playing);
    const play = { text: playing ? "Pause" : "Play", press: () => (playing ? this.pause() : this.play(), this.drawToolbar()) };
    setButtons(this.steps, stepper ? [...stepper.buttons, play] : []);
    this.status.textContent = this.message.body.status;
    setButtons(this.extras, png ? [{ text: "Download PNG", press: () => this.download() }] : []);
    setButtons(this.trail, trail);
  }

  drawTargets(targets, { selects, focus }) {
    const specs = targets.map(({ node, action, label }) => ({
      name: label,
      pressed: selects && action === "select" ? node === focus : undefined,
      press: () => {
        light(node);
        if (action === "toggle") emit({ to: "id3", type: "fold", view: this.message.name, node });
        else if (selects) emit({ to: "id3", type: "set", settings: { selected: node } });
      },
    }));
    setButtons(this.targets, specs).forEach((button, n) => {
      const { node, action, x, y, width, height } = targets[n];
      place(button, { left: x, top: y, width, height });
      Object.assign(button.dataset, { node, action });
      button.node = node;
      button.onpointerenter = button.onfocus = () => light(node);
      button.onpointerleave = button.onblur = () => light(null);
    });
  }

  zoomTo(zoom) {
    const { width, height } = this.size;
    const tallest = parseFloat(getComputedStyle(this.box).maxHeight);
    this.fit = Math.min((this.width - 4) / width, (tallest - 4) / height, LARGEST_FIT);
    this.legibleFit = Math.max(this.fit, SMALLEST_FIT);
    this.zoom = Math.min(Math.max(zoom, 0.05), 4);
    this.scale = this.legibleFit * this.zoom;
    this.sheet.style.transform = `scale(${this.scale})`;
    place(this.room, { width: width * this.scale, height: height * this.scale });
  }

  scrollToFocus() {
    const button = this.targets.querySelector(`[data-node="${this.focus}"][data-action=select]`);
    if (!button) return;
    const [node, box] = [button.getBoundingClientRect(), this.box.getBoundingClientRect()];
    if (node.left < box.left || node.right > box.right) this.box.scrollLeft += (node.left + node.right - box.left - box.right) / 2;
    if (node.top < box.top || node.bottom > box.bottom) this.box.scrollTop += (node.top + node.bottom - box.top - box.bottom) / 2;
  }

  play() {
    const { done, first, next } = this.message.body.stepper;
    emit(done ? first : next);
    this.playing = setInterval(() => emit(this.message.body.stepper.next), PLAY_MS);
  }

  pause() {
    this.playing = clearInterval(this.playing);
  }

  download() {
    const { body, pieces } = this.message;
    const { data, layout } = revive(body.figure, pieces, PAPER_THEME);
    const paper = { ...layout, paper_bgcolor: "#ffffff", font: { ...layout.font, family: "sans-serif" } };
    this.Plotly.downloadImage({ data, layout: paper }, { format: "png", filename: "tree", scale: 2, width: layout.width, height: layout.height });
  }

  close() {
    this.pause();
    super.close();
  }
}
