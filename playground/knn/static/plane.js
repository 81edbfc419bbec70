// The plane: Python's figures in layers, under a surface that takes pointer and keys.
import { appliedIn, emit } from "../../bridge/static/channel.js";
import { make, place, spotlight } from "../../charts/static/dom.js";
import { PlotView, inTheme } from "../../charts/static/plot.js";
import { revive } from "../../bridge/static/wire.js";
import { watchKeys } from "./keys.js";
import { watchPngButton } from "./png.js";
import { watchPointer } from "./pointer.js";
import { Toolbar } from "./toolbar.js";

const USUAL_SIDE = 520;
const LEAST_SIDE = 200;
let hasWebGL;

// Markers shrink on a phone and grow on a projector.
function suited(trace, side, theme) {
  const scale = Math.sqrt(side / USUAL_SIDE);
  const { marker, textfont } = trace;
  const copy = { ...trace };
  if (marker) copy.marker = { ...marker, size: marker.size.map?.((size) => size * scale) ?? marker.size * scale };
  if (textfont?.size) copy.textfont = { ...textfont, size: textfont.size * theme.scale };
  if (trace.type === "scattergl" && !(hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl")))) copy.type = "scatter";
  return copy;
}

export class Plane extends PlotView {
  constructor(parent) {
    super(make("div", "plane", parent));
    this.toolbar = new Toolbar(this);
    this.stack = make("div", "stack", this.root);
    this.layers = [0, 1, 2].map(() => ({ plot: make("div", "layer", this.stack, { "aria-hidden": true }) }));
    this.surface = make("div", "surface", this.stack, { role: "application", tabindex: 0 });
    this.leaf = make("div", "leaf", this.surface, { hidden: "" });
    this.halo = make("div", "halo", this.surface, { hidden: "" });
    this.ghosts = [];
    watchPointer(this);
    watchKeys(this);
    watchPngButton(this);
    this.listen(spotlight, "light", ({ detail }) => {
      this.lightLeaf(detail);
      this.lightPoint(detail);
    });
  }

  // While a pan or zoom is on its way to Python, the browser's own view is the true one.
  get view() {
    return this.moved?.view ?? this.drawn.view;
  }

  async draw(message, theme) {
    const { body, pieces } = message;
    const applied = appliedIn(message);
    if (this.moved?.event <= applied) this.moved = null;
    const layers = body.layers.map((raw, n) => this.revived(this.layers[n], raw, pieces, theme));
    // Decoded first, or the regions would blink between the old picture and the new.
    const source = layers[0].layout.images[0]?.source;
    if (source && source !== this.image?.src) await (this.image = Object.assign(new Image(), { src: source })).decode();

    this.drawn = { ...body, handles: revive(body.handles, pieces) };
    this.toolbar.draw(applied);
    const size = this.fill(body.layers[0].layout.margin, theme);
    await Promise.all(this.layers.map((layer) => this.drawLayer(layer, size, theme)));
    this.ghosts = this.ghosts.filter((ghost) => ghost.event > applied || ghost.remove());
    this.lightPoint(this.lit);
    this.surface.setAttribute("aria-label", body.label);
    this.surface.dataset.testid = message.name;
    Object.assign(this.surface.dataset, { points: body.points, view: this.view.join(" "), applied });
  }

  // The largest square that the column's width and the window's height leave under the toolbar.
  fill(usual, { scale }) {
    const [l, r, t, b] = ["l", "r", "t", "b"].map((side) => Math.round(usual[side] * scale));
    const tallest = parseFloat(getComputedStyle(this.stack).maxHeight) || Infinity;
    const toolbar = this.stack.getBoundingClientRect().top - this.root.getBoundingClientRect().top;
    this.side = Math.floor(Math.min(this.width - l - r, Math.max(tallest - toolbar - t - b, LEAST_SIDE)));
    const size = { width: this.side + l + r, height: this.side + t + b };
    place(this.stack, size);
    place(this.surface, { left: l, top: t, width: this.side, height: this.side });
    return { ...size, margin: { ...usual, l, r, t, b } };
  }

  revived(layer, raw, pieces, theme) {
    // The ranges are left out: a pan or zoom has been drawn already, before Python answers.
    const look = JSON.stringify([raw, theme], (key, value) => (key === "range" ? null : value));
    if (layer.look !== look) {
      const { data, layout } = revive(raw, pieces, theme);
      Object.assign(layer, { look, data, layout: inTheme(layout, theme), shown: null });
    }
    return layer;
  }

  drawLayer(layer, size, theme) {
    const shown = `${this.view} ${size.width} ${size.height}`;
    if (layer.shown === shown) return;
    layer.shown = shown;
    const { xaxis, yaxis } = layer.layout;
    const ranges = { xaxis: { ...xaxis, range: this.view.slice(0, 2) }, yaxis: { ...yaxis, range: this.view.slice(2) } };
    const data = layer.data.map((trace) => suited(trace, this.side, theme));
    return this.Plotly.react(layer.plot, data, { ...layer.layout, ...ranges, ...size }, { staticPlot: true, plotGlPixelRatio: devicePixelRatio });
  }

  toData([left, top]) {
    const [x0, x1, y0, y1] = this.view;
    return [x0 + (left / this.side) * (x1 - x0), y1 - (top / this.side) * (y1 - y0)];
  }

  toPixels(x, y) {
    const [x0, x1, y0, y1] = this.view;
    return [((x - x0) / (x1 - x0)) * this.side, ((y1 - y) / (y1 - y0)) * this.side];
  }

  // The rows of the points drawn within `reach` pixels, the one most nearly under the pointer first.
  pointsUnder([left, top], reach) {
    const { x, y } = this.drawn.handles;
    const found = [];
    for (let row = 0; row < x.length; row++) {
      const [across, down] = this.toPixels(x[row], y[row]);
      const gap = Math.hypot(across - left, down - top);
      if (gap <= reach) found.push([gap, row]);
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, row]) => row);
  }

  queryUnder([left, top], reach) {
    return this.drawn.queries.findLast(({ x, y }) => {
      const [across, down] = this.toPixels(x, y);
      return Math.hypot(across - left, down - top) <= reach;
    });
  }

  report(event, merge) {
    return emit({ to: this.drawn.to, ...event }, merge);
  }

  // A stand-in under the pointer, until the picture that holds event number `event` is drawn.
  ghost([left, top], { glyph, colour }, event, ghost = null) {
    if (!ghost?.isConnected) this.ghosts.push((ghost = make("span", "ghost", this.surface, { "aria-hidden": true })));
    Object.assign(ghost, { textContent: glyph, event });
    ghost.style.color = colour;
    place(ghost, { left, top });
    return ghost;
  }

  // Scale the view by `factor`, and carry the place under `from` to `to`.
  moveView(factor, from = [this.side / 2, this.side / 2], to = from) {
    if (!this.drawn.navigable) return;
    const [x0, x1, y0, y1] = this.view;
    const [x, y] = this.toData(from);
    const [width, height] = [(x1 - x0) * factor, (y1 - y0) * factor];
    const [left, top] = [x - (to[0] / this.side) * width, y + (to[1] / this.side) * height];
    const view = [left, left + width, top - height, top];
    this.moved = { view, event: this.report({ type: "set", settings: { view }, gesture: "view" }, true) };
    this.redraw();
  }

  // A point and its row in a table have the same key.
  keyOf(row) {
    return row === undefined ? null : `point ${this.drawn.handles.ids[row]}`;
  }

  lightPoint(key) {
    this.lit = key;
    const row = this.drawn && String(key).startsWith("point ") ? this.drawn.handles.ids.indexOf(Number(key.slice(6))) : -1;
    this.halo.hidden = row < 0;
    if (row < 0) return;
    const [left, top] = this.toPixels(this.drawn.handles.x[row], this.drawn.handles.y[row]);
    place(this.halo, { left, top });
  }

  lightLeaf(node) {
    const box = this.drawn?.boxes.find((box) => box.node === node);
    this.leaf.hidden = !box;
    if (!box) return;
    const [[left, top], [right, bottom]] = [this.toPixels(box.x0, box.y1), this.toPixels(box.x1, box.y0)];
    place(this.leaf, { left, top, width: right - left, height: bottom - top });
  }
}
