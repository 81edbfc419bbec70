// An editable table. One text box sits over the current cell and always has the focus, so typing,
// an input method and a phone's keyboard all just work. Python decides what an edit means.
import { appliedIn, emit, newGesture } from "../../bridge/static/channel.js";
import { light, make, place, setButtons, spotlight, undoKeys } from "../../charts/static/dom.js";
import { drawCells, HEADER } from "./cells.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = "Type to replace a cell, or press F2 to change it. Arrows move, and Escape leaves the table.";
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Grid {
  constructor(parent) {
    this.root = make("div", "editor", parent);
    this.tools = make("div", "buttons", this.root, { role: "group", "aria-label": "Edit the table" });
    this.box = make("div", "box", this.root);
    this.sheet = make("div", "sheet", this.box);
    this.table = make("table", "", this.sheet, { "aria-label": "Your table" });
    const more = make("button", "onward", this.root, { type: "button", tabindex: -1 });
    Object.assign(more, { textContent: "More columns →", onclick: () => this.box.scrollBy(this.box.clientWidth / 2, 0) });
    this.input = make("input", "", this.sheet, { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "next", "aria-description": KEYS });
    this.foot = make("div", "foot", this.root, { tabindex: -1 });
    this.pages = make("div", "buttons", this.foot, { role: "group", "aria-label": "Pages" });
    this.jump = make("input", "", this.foot, { type: "number", min: 1, placeholder: "Go to row", "aria-label": "Go to row" });
    this.status = make("p", "quiet", this.foot, { role: "status" });
    this.at = this.anchor = { row: 0, column: 0 };
    this.mode = "ready"; // or "typing" over the cell, or "changing" its text
    this.pending = [];
    this.closing = new AbortController();
    this.listen();
  }

  listen() {
    const { input, table } = this;
    input.onkeydown = (event) => event.isComposing || event.keyCode === 229 || this.onKey(event);
    input.oninput = () => this.mode === "ready" && this.setMode("typing");
    input.onfocus = () => this.draw();
    input.onblur = () => {
      // Another window may hold what is to be typed next.
      if (document.activeElement === input) return;
      this.commit();
      this.draw();
    };
    input.onpointerdown = (event) => this.onPointer(event, this.at);
    input.ondblclick = () => this.mode === "ready" && this.change();
    input.oncopy = input.oncut = (event) => this.onCopy(event);
    input.onpaste = (event) => this.onPaste(event);
    table.onpointerdown = (event) => event.pointerType === "mouse" && this.onPointer(event, this.cellOf(event));
    // The focus would otherwise leave the text box; a finger must still be free to scroll.
    table.onmousedown = (event) => event.preventDefault();
    input.onmousedown = (event) => this.mode === "ready" && event.preventDefault();
    table.onclick = (event) => this.dragging === undefined && this.onPointer(event, this.cellOf(event));
    table.onpointerover = (event) => {
      light(event.target.closest("tr")?.light ?? null);
      if (this.dragging && event.buttons && this.cellOf(event)) this.go(this.cellOf(event), true);
    };
    this.box.onpointerleave = () => light(null);
    const { signal } = this.closing;
    const lightRows = ({ detail }) => [...table.rows].forEach((line) => line.classList.toggle("lit", Boolean(detail) && line.light === detail));
    spotlight.addEventListener("light", lightRows, { signal });
    addEventListener("pointerup", () => (this.dragging &&= false), { signal });
    addEventListener("touchstart", () => (this.dragging = undefined), { signal, passive: true });
    this.jump.onchange = () => {
      if (this.jump.value) this.go({ row: Math.round(this.jump.value) - 1, column: this.at.column });
      this.jump.value = "";
    };
    this.resizing = new ResizeObserver(() => this.body && this.placeInput());
    for (const part of [table, this.box]) this.resizing.observe(part);
    this.box.onscroll = () => this.placeInput();
  }

  show(message) {
    const isNew = !this.body || this.body.count > 0 || !this.hasFocus && JSON.stringify(this.body.columns) !== JSON.stringify(message.body.columns);
    this.body = message.body;
    this.root.dataset.testid = message.name;
    this.pending = this.pending.filter(({ n }) => n > appliedIn(message));
    this.update();
    if (!this.pending.length && !this.isOnPage(this.at.row)) {
      // Typing can run past the end of a page, and must not then go on in another row.
      if (this.hasFocus) this.turnTo(this.at.row);
      else this.at = this.anchor = { ...this.at, row: this.body.start };
    }
    this.draw();
    // A new, empty table is there to be typed in.
    if (isNew && !this.count) this.go({ row: 0, column: 0 });
    if (this.hasFocus) this.reveal();
  }

  // The page as Python last sent it, with what has been typed since laid over it.
  update() {
    const { rows, start, count, columns } = this.body;
    this.rows = new Map(rows.map((row, n) => [start + n, row]));
    this.count = count;
    for (const { does, row, column, text } of this.pending) {
      if (does !== "type") continue;
      const old = this.rows.get(row) ?? { cells: columns.map(() => "") };
      this.rows.set(row, { ...old, cells: old.cells.with(column, text) });
      this.count = Math.max(this.count, row + 1);
    }
    this.at = this.inside(this.at);
    this.anchor = this.inside(this.anchor);
  }

  inside({ row, column }) {
    return { row: clamp(row, HEADER, this.count), column: clamp(column, 0, this.width - 1) };
  }

  isOnPage(row) {
    const { start, size, count } = this.body;
    return row === HEADER || (row >= start && (row < start + size || start + size >= count));
  }

  get width() {
    return this.body.columns.length;
  }

  get hasFocus() {
    return document.activeElement === this.input;
  }

  get range() {
    const span = (side) => [this.at[side], this.anchor[side]].sort((a, b) => a - b);
    return { rows: span("row"), columns: span("column") };
  }

  textAt({ row, column }) {
    return row === HEADER ? this.body.columns[column].name : (this.rows.get(row)?.cells[column] ?? "");
  }

  cellOf({ target }) {
    const { row, column } = target.closest("[data-row]")?.dataset ?? {};
    return row === undefined ? null : { row: Number(row), column: column === undefined ? null : Number(column) };
  }

  send(event) {
    const n = emit({ to: this.body.to, ...event });
    this.pending.push({ ...event, n });
    this.update();
  }

  edit(does, details = {}) {
    this.send({ type: "grid", does, ...details });
    this.draw();
  }

  commit() {
    if (this.mode === "ready") return;
    const { row, column } = this.at;
    const text = this.input.value;
    this.mode = "ready";
    if (text === this.textAt(this.at)) return;
    if (row === HEADER) return this.edit("rename", { column, text });
    // All that is typed during one stay in a row is one Undo.
    if (this.stay?.row !== row) this.stay = { row, gesture: newGesture(), isNew: row === this.count };
    const entry = JSON.stringify([row, column, text]);
    this.edit("type", { row, column, text, gesture: this.stay.gesture, again: this.typed?.includes(entry) });
    this.typed = [entry, ...(this.typed ?? []).slice(0, 20)];
  }

  go(to, extending = false) {
    this.commit();
    const wholeRow = to.column === null || (extending && this.wholeRows && to.column === 0);
    const { start, size } = this.body;
    this.at = this.inside({ row: to.row, column: wholeRow ? 0 : to.column });
    // A selection stays within the page, whose cells are at hand to be copied.
    if (extending) this.at.row = clamp(this.at.row, start, Math.max(start, Math.min(start + size, this.count) - 1));
    if (!extending || this.anchor.row === HEADER) this.anchor = this.at;
    if (wholeRow) this.anchor = { ...this.anchor, column: this.width - 1 };
    this.wholeRows = wholeRow;
    if (this.stay?.row !== this.at.row) this.stay = null;
    if (!this.isOnPage(this.at.row)) this.turnTo(this.at.row);
    this.input.focus({ preventScroll: true });
    this.draw();
    this.reveal();
    light(this.cell?.parentElement.light ?? null);
  }

  turnTo(row) {
    this.send({ type: "set", settings: { first_row: row } });
  }

  // On to the next cell in reading order. Returns false at either end, where Tab leaves the table.
  step(by) {
    this.commit();
    const next = this.at.row * this.width + this.at.column + by;
    if (next < HEADER * this.width || next >= (this.count + 1) * this.width) return false;
    const row = Math.floor(next / this.width);
    this.go({ row, column: next - row * this.width });
    return true;
  }

  setMode(mode) {
    this.mode = this.input.dataset.mode = mode;
  }

  change() {
    this.setMode("changing");
    this.input.setSelectionRange(this.input.value.length, this.input.value.length);
  }

  onPointer(event, cell) {
    if (!cell || event.button || (event.target === this.input && this.mode !== "ready")) return;
    if (event.target === this.input && event.pointerType !== "mouse") return this.change();
    if (event.type === "pointerdown") this.dragging = true;
    this.go(cell, event.shiftKey);
  }

  onKey(event) {
    const { key, shiftKey } = event;
    const control = event.ctrlKey || event.metaKey;
    const { row, column } = this.at;
    const isReady = this.mode === "ready";
    const [down, right] = ARROWS[key] ?? [];
    if (key === "Tab") {
      if (!this.step(shiftKey ? -1 : 1)) return;
    } else if (key === "Enter") {
      this.commit();
      // A new row is typed across; in an old one, a column is mended downwards.
      if (row === HEADER || row === this.count || this.stay?.isNew) this.step(shiftKey ? -1 : 1);
      else this.go({ row: row + (shiftKey ? -1 : 1), column });
    } else if (key === "Escape") {
      if (isReady) this.foot.focus();
      this.mode = "ready";
      this.draw();
    } else if (key in ARROWS && (down || this.mode !== "changing")) {
      const far = { row: down > 0 ? Math.max(this.count - 1, row) : down ? 0 : row, column: column + right * this.width };
      this.go(control ? far : { row: row + down, column: column + right }, shiftKey);
    } else if (!isReady) return;
    else if (key === "F2") this.change();
    else if (key === "PageDown" || key === "PageUp") this.go({ row: Math.max(row + (key === "PageUp" ? -15 : 15), 0), column }, shiftKey);
    else if (key === "Home") this.go({ row: control ? 0 : row, column: 0 }, shiftKey);
    else if (key === "End") this.go({ row: control ? this.count : row, column: control ? 0 : this.width }, shiftKey);
    else if (key === "Delete" || key === "Backspace") this.wholeRows ? this.deleteRows() : this.clear();
    else if (key === " " && shiftKey) this.go({ row, column: null }, true);
    else if (control && key.toLowerCase() === "a") this.selectAll();
    else if (control && /^[zy]$/i.test(key)) undoKeys(event, this.body.to);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  selectAll() {
    this.go({ row: this.body.start, column: 0 });
    this.anchor = { row: Math.max(...this.rows.keys(), this.body.start), column: this.width - 1 };
    this.draw();
  }

  clear() {
    if (this.range.rows[0] !== HEADER) this.edit("clear", this.range);
  }

  deleteRows() {
    this.commit();
    const { rows } = this.range;
    if (rows[0] === HEADER) return;
    this.at = this.anchor = { ...this.at, row: rows[0] };
    this.wholeRows = false;
    this.edit("delete_rows", { rows });
  }

  onCopy(event) {
    if (this.mode !== "ready") return;
    const { rows, columns } = this.range;
    const from = ([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
    const quoted = (text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const lines = from(rows).map((row) => from(columns).map((column) => quoted(this.textAt({ row, column }))).join("\t"));
    event.clipboardData.setData("text/plain", lines.join("\n"));
    event.preventDefault();
    if (event.type === "cut") this.clear();
  }

  onPaste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text) && (this.mode !== "ready" || this.at.row === HEADER)) return;
    event.preventDefault();
    this.mode = "ready";
    const { rows, columns } = this.range;
    this.edit("paste", { row: Math.max(rows[0], 0), column: columns[0], text });
  }

  draw() {
    this.cells = drawCells(this.table, this);
    this.drawButtons();
    const { input, at, body } = this;
    this.setMode(this.mode);
    if (this.mode === "ready") {
      input.value = this.textAt(at);
      if (this.hasFocus) input.select();
    }
    const mark = body.marks[`${at.row} ${at.column}`];
    const name = body.columns[at.column].name;
    input.setAttribute("aria-label", at.row === HEADER ? `Name of column ${at.column + 1}` : `${name}, row ${at.row + 1}`);
    input.setAttribute("aria-invalid", Boolean(mark));
    const said = (this.hasFocus && mark) || body.hint;
    if (this.status.textContent !== said) this.status.textContent = said;
    this.root.dataset.rows = this.count;
    this.root.setAttribute("aria-busy", this.pending.length > 0);
    this.placeInput();
  }

  drawButtons() {
    const { start, size, canUndo, canRedo } = this.body;
    const [top, bottom] = this.range.rows;
    const rows = bottom > top ? `rows ${top + 1}–${bottom + 1}` : top === HEADER || top === this.count ? "row" : `row ${top + 1}`;
    const column = this.body.columns[this.at.column].name;
    const atOnce = (does) => () => (this.commit(), this.edit(does, { column: this.at.column }));
    const travel = (type) => () => (this.commit(), this.send({ type }));
    setButtons(this.tools, [
      { text: "↶", name: "Undo the edit", press: travel("undo"), dim: !canUndo },
      { text: "↷", name: "Redo the edit", press: travel("redo"), dim: !canRedo },
      { text: "+ Row", name: "Add a row", press: () => this.go({ row: this.count, column: 0 }) },
      { text: "− Row", name: `Delete ${rows}`, press: () => this.deleteRows(), dim: rows === "row" },
      { text: "+ Column", name: "Add a column", press: atOnce("add_column") },
      { text: "− Column", name: `Delete the column ${column}`, press: atOnce("delete_column") },
    ]);
    const isPaged = this.body.count > size;
    const turn = (by) => () => this.go({ row: clamp(start + by * size, 0, this.count - 1), column: this.at.column });
    const shown = `${(start + 1).toLocaleString("en")}–${Math.min(start + size, this.count).toLocaleString("en")} of ${this.count.toLocaleString("en")}`;
    const pages = [
      { text: "‹", name: "Earlier rows", press: turn(-1), dim: !start },
      { text: shown, name: `Rows ${shown}. Go to a row`, press: () => this.jump.focus() },
      { text: "›", name: "Later rows", press: turn(1), dim: start + size >= this.count },
    ];
    setButtons(this.pages, isPaged ? pages : []);
    this.jump.hidden = !isPaged;
  }

  get cell() {
    return this.cells.get(`${this.at.row} ${this.at.column}`);
  }

  placeInput() {
    if (!this.cell) return;
    const [{ left, top, width, height }, sheet] = [this.cell, this.sheet].map((part) => part.getBoundingClientRect());
    place(this.input, { left: left - sheet.left, top: top - sheet.top, width, height });
    this.input.style.textAlign = getComputedStyle(this.cell).textAlign;
    const { scrollLeft, scrollWidth, clientWidth } = this.box;
    this.root.classList.toggle("more", scrollLeft + clientWidth < scrollWidth - 2);
    this.input.classList.toggle("pinned", getComputedStyle(this.cell).position === "sticky");
  }

  reveal() {
    const pinned = this.table.querySelector("th.pinned");
    this.box.style.scrollPaddingRight = `${this.cell?.matches(".pinned") ? 0 : (pinned?.offsetWidth ?? 0)}px`;
    this.cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.placeInput();
  }

  close() {
    this.commit();
    this.closing.abort();
    this.resizing.disconnect();
    this.input.onblur = null;
    this.root.remove();
  }
}
