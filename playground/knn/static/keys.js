// The keyboard: shortcuts anywhere on the page, and a cursor while the plane has the focus.
import { isTyping, make, place, undoKeys } from "../../charts/static/dom.js";
import { strokeAt } from "./strokes.js";
import { TOOLS } from "./toolbar.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS = 50;

export function watchKeys(plane) {
  plane.listen(document, "keydown", (event) => {
    if (!(plane.drawn?.toolbar && plane.drawn.editable) || isTyping(event)) return;
    undoKeys(event, plane.drawn.to);
    if (!(event.ctrlKey || event.metaKey || event.altKey)) shortcut(plane, event.key.toLowerCase());
  });

  const cursor = make("div", "cursor", plane.surface);
  make("div", "hint", plane.surface).textContent = "Arrows move · Enter uses the tool · Shift + arrows drag";
  let cell = [STEPS / 2, STEPS / 2];
  let stroke = null;
  const spot = () => cell.map((steps) => (steps * plane.side) / STEPS);

  plane.listen(plane.surface, "keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!plane.drawn || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    plane.surface.classList.add("keyed");
    if (!arrow) return strokeAt(plane, spot(), 8).tap();
    stroke = event.shiftKey ? (stroke ?? strokeAt(plane, spot(), 8)) : null;
    cell = cell.map((steps, axis) => Math.min(Math.max(steps + arrow[axis], 0), STEPS));
    place(cursor, { left: spot()[0], top: spot()[1] });
    stroke?.drag(spot());
  });
  plane.listen(plane.surface, "keyup", (event) => event.key === "Tab" && plane.surface.classList.add("keyed"));
  for (const type of ["blur", "pointerdown"]) plane.listen(plane.surface, type, () => plane.surface.classList.remove("keyed"));
}

function shortcut(plane, key) {
  const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);
  if (tool) plane.toolbar.take({ tool });
  else if (/^[1-9]$/.test(key)) plane.toolbar.takeClass(Number(key) - 1);
  else if (key === "+" || key === "=") plane.moveView(1 / 1.5);
  else if (key === "-") plane.moveView(1.5);
  else if (key === "f" && plane.drawn.navigable) plane.report({ type: "fit" });
}
