// A node's rows, grouped by the candidate that is pointed at. Pointing at a row lights its path.
import { make, spotlight } from "../../charts/static/dom.js";
import { lightRow } from "./sheet.js";

export class RowsPanel {
  constructor(parent) {
    this.root = make("div", "node-rows", parent);
    this.closing = new AbortController();
    this.lines = [];
    const listen = (target, type, handler) => target.addEventListener(type, handler, { signal: this.closing.signal });
    listen(this.root, "pointerover", ({ target }) => this.pointAt(target.closest("tr")?.about));
    listen(this.root, "pointerleave", ({ pointerType }) => pointerType !== "touch" && this.pointAt());
    listen(this.root, "keydown", (event) => this.move(event));
    listen(this.root, "focusout", () => this.pointAt());
    listen(spotlight, "row", ({ detail }) => this.lines.forEach((line) => line.classList.toggle("lit", line.about.row === detail.row)));
    listen(spotlight, "candidate", ({ detail }) => detail !== this.pointed && this.group((this.pointed = detail)));
  }

  show({ body, name }) {
    if (body.table !== this.body?.table) {
      this.root.innerHTML = body.table; // rendered and escaped by Python
      this.lines = [...this.root.querySelectorAll("tbody tr")];
    }
    this.body = body;
    this.root.dataset.testid = name;
    this.lines.forEach((line, n) => {
      line.about = body.rows[n];
      line.style.setProperty("--tint", line.about.colour);
    });
    this.group(this.pointed);
  }

  group(attribute) {
    if (!this.body) return;
    const table = this.root.querySelector("table");
    const groups = new Map(this.body.groupings).get(attribute ?? this.body.chosen) ?? [];
    for (const old of [...table.tBodies]) old.remove();
    if (!groups.length) table.createTBody().append(...this.lines);
    for (const { title, places } of groups) {
      const part = table.createTBody();
      make("th", "group", part.insertRow(), { colspan: table.rows[0].cells.length, scope: "rowgroup" }).textContent = title;
      part.append(...places.map((n) => this.lines[n]));
    }
  }

  pointAt(about) {
    if (about !== this.about) lightRow((this.about = about)?.row ?? null, about?.ends);
  }

  move(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const lines = [...this.root.querySelectorAll("tr")].filter(({ about }) => about);
    const now = lines.findIndex(({ about }) => about === this.about);
    const line = lines[Math.min(Math.max(now + by, 0), lines.length - 1)];
    line.scrollIntoView({ block: "nearest" });
    this.pointAt(line.about);
  }

  close() {
    this.closing.abort();
    this.root.remove();
  }
}
