// Draws a grid's page as a plain table. Elements are reused, and only what differs is touched.
import { make } from "../../charts/static/dom.js";

export const HEADER = -1;
const LONGEST_SHOWN = 200;

// Returns the cells' elements, by "row column".
export function drawCells(table, grid) {
  const { columns, start, size, count } = grid.body;
  const head = table.tHead ?? table.createTHead();
  const body = table.tBodies[0] ?? table.createTBody();
  // The last page ends in an empty row, to type into.
  const stop = start + size >= count ? grid.count + 1 : start + size;
  resize(head, 1, () => make("tr", ""));
  resize(body, stop - start, () => make("tr", ""));
  const cells = new Map();
  const range = grid.range;
  for (const [n, line] of [...table.rows].entries()) {
    const row = n ? start + n - 1 : HEADER;
    const makeCell = (place) => make(place && n ? "td" : "th", "", null, place && n ? {} : { scope: n ? "row" : "col" });
    resize(line, columns.length + 1, makeCell);
    line.light = grid.rows.get(row)?.light ?? null;
    dress(line.cells[0], n ? { text: String(row + 1), row, classes: row === grid.count ? "new" : "" } : { text: "Row" });
    columns.forEach((heading, column) => {
      const cell = line.cells[column + 1];
      const isChosen = within(row, range.rows) && within(column, range.columns);
      const isPinned = heading.role === "target" && column === columns.length - 1;
      const classes = { [heading.role]: true, number: heading.number, chosen: isChosen, pinned: isPinned };
      const look = n ? cellLook(grid, row, column) : { text: heading.name, below: heading.about };
      dress(cell, { ...look, row, column, classes: Object.keys(classes).filter((name) => classes[name]).join(" ") });
      cells.set(`${row} ${column}`, cell);
    });
  }
  return cells;
}

const within = (place, [first, last]) => first <= place && place <= last;

function resize(parent, length, makeChild) {
  while (parent.children.length > length) parent.lastChild.remove();
  while (parent.children.length < length) parent.append(makeChild(parent.children.length));
}

function cellLook(grid, row, column) {
  const { cells, style, answer } = grid.rows.get(row) ?? {};
  const look = { text: (cells?.[column] ?? "").slice(0, LONGEST_SHOWN), mark: grid.body.marks[`${row} ${column}`] };
  return grid.body.columns[column].role === "target" ? { ...look, style, answer } : look;
}

function dress(cell, look) {
  const key = JSON.stringify(look);
  if (cell.look === key) return;
  cell.look = key;
  const { text, below, mark, style, answer, row, column, classes = "" } = look;
  cell.className = `${classes} ${mark ? "stray" : ""}`;
  cell.title = mark ?? (text.length > 24 ? text : "");
  cell.textContent = text;
  if (below) make("small", "", cell).textContent = below;
  if (answer) make("em", "", cell).textContent = answer;
  cell.style.setProperty("--tint", style?.colour ?? "transparent");
  for (const [name, value] of Object.entries({ row, column, glyph: style?.glyph })) {
    if (value === undefined) delete cell.dataset[name];
    else cell.dataset[name] = value;
  }
}
