// A small grid to colour, by pointer or by keyboard. Python keeps the colours and marks them.
import { appliedIn, emit } from "../../bridge/static/channel.js";
import { make, setButtons } from "../../charts/static/dom.js";

export class Cells {
  constructor(parent) {
    this.root = make("div", "cells", parent);
    this.palette = make("div", "buttons classes", make("div", "toolbar", this.root), { role: "group", "aria-label": "Class to colour with" });
    this.up = make("div", "up", this.root);
    this.ys = make("div", "ys", this.root, { "aria-hidden": true });
    this.board = make("div", "board", this.root, { role: "group" });
    this.xs = make("div", "xs", this.root, { "aria-hidden": true });
    this.across = make("div", "across", this.root);
    this.board.onkeydown = (event) => this.press(event);
    this.board.onpointerdown = this.board.onpointermove = (event) => this.drag(event);
  }

  show(message) {
    const { body } = message;
    this.root.dataset.testid = message.name;
    if (body.exercise !== this.body?.exercise) this.start(body);
    this.body = body;
    // A colour shows at once, and stays until Python has heard of it.
    for (const [place, { n }] of this.unheard) if (n <= appliedIn(message)) this.unheard.delete(place);
    this.draw();
  }

  start({ cells, steps, axes, label }) {
    Object.assign(this, { brush: 0, cursor: 0, unheard: new Map() });
    this.root.style.setProperty("--side", steps.length);
    this.board.setAttribute("aria-label", label);
    [this.across.textContent, this.up.textContent] = axes;
    for (const part of [this.board, this.xs, this.ys]) part.replaceChildren();
    for (const step of steps) for (const axis of [this.xs, this.ys]) make("span", "", axis).textContent = step;
    this.buttons = cells.map((_, place) => {
      const button = make("button", "", this.board, { type: "button" });
      for (const part of ["fill", "point", "cross"]) make("span", part, button);
      button.onclick = () => this.paint(place);
      return button;
    });
  }

  classAt(place) {
    return this.unheard.get(place)?.brush ?? this.body.cells[place].colour;
  }

  paint(place) {
    const { exercise, cells, classes } = this.body;
    this.cursor = place;
    if (this.classAt(place) !== this.brush) {
      const n = emit({ to: "practice", type: "paint", exercise, cell: cells[place].name, class: classes[this.brush].name });
      this.unheard.set(place, { n, brush: this.brush });
    }
    this.draw();
  }

  // A finger scrolls the page, and taps. Only a mouse or a pen paints by dragging.
  drag({ buttons, pointerType, target }) {
    const place = this.buttons.indexOf(target.closest("button"));
    if (buttons === 1 && pointerType !== "touch" && place >= 0) this.paint(place);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const side = this.body.steps.length;
    const place = this.buttons.indexOf(event.target);
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (move) {
      this.cursor = this.buttons[place + move] ? place + move : place;
      this.buttons[this.cursor].focus();
      this.draw();
    } else if (this.body.classes[event.key - 1]) {
      this.brush = event.key - 1;
      this.paint(place);
    } else return;
    event.preventDefault();
  }

  draw() {
    const { cells, classes } = this.body;
    setButtons(this.palette, classes.map(({ name, glyph, colour }, n) => ({
      text: name, glyph, colour, tip: `${name} (key ${n + 1})`, pressed: n === this.brush,
      press: () => { this.brush = n; this.draw(); },
    })));
    cells.forEach(({ name, point, wrong }, place) => {
      const button = this.buttons[place];
      const [fill, marker, cross] = button.children;
      const given = classes[this.classAt(place)];
      const missed = wrong && !this.unheard.has(place);
      button.tabIndex = place === this.cursor ? 0 : -1;
      button.style.setProperty("--colour", given?.colour ?? "transparent");
      fill.textContent = given?.glyph ?? "";
      cross.textContent = missed ? "✗" : "";
      if (point) {
        marker.textContent = `${classes[point.colour].glyph}${point.number}`;
        marker.style.borderColor = classes[point.colour].colour;
      }
      const holds = point ? `, holds point ${point.number} of ${classes[point.colour].name}` : "";
      button.setAttribute("aria-label", `${name}${holds}: ${given?.name ?? "not coloured"}${missed ? ", wrong" : ""}`);
    });
  }

  close() {
    this.root.remove();
  }
}
