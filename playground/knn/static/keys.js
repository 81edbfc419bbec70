// The keyboard: shortcuts anywhere on the page, and a cursor while the plane has the focus.
import { isTyping, light, make, undoKeys } from "../../charts/static/dom.js";
import { strokeAt } from "./strokes.js";
import { TOOLS } from "./toolbar.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS = 50;
const LONGEST_STEP = 13; // pixels

export function watchKeys(plane) {
  plane.listen(document, "keydown", (event) => {
    if (!(plane.drawn?.toolbar && plane.drawn.editable) || isTyping(event)) return;
    undoKeys(event, plane.drawn.to);
    if (!(event.ctrlKey || event.metaKey || event.altKey)) shortcut(plane, event.key.toLowerCase());
  });

  const cursor = make("div", "cursor", plane.surface);
  make("div", "hint", plane.surface).textContent = "Arrows move · Enter uses the tool · Shift + arrows drag";
  let at = [0.5, 0.5]; // as shares of the side
  let stroke = null;
  const spot = () => at.map((share) => share * plane.side);
  // A large plane has more steps, and the cursor reaches halfway to the next, so it misses no point.
  const steps = () => STEPS * Math.ceil(plane.side / STEPS / LONGEST_STEP);
  const reach = () => Math.max(8, plane.side / steps() / Math.SQRT2);

  plane.listen(plane.surface, "keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!plane.drawn || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    plane.surface.classList.add("keyed");
    if (!arrow) return strokeAt(plane, spot(), reach()).tap();
    stroke = event.shiftKey ? (stroke ?? strokeAt(plane, spot(), reach())) : null;
    at = at.map((share, axis) => Math.min(Math.max(Math.round(share * steps() + arrow[axis]) / steps(), 0), 1));
    Object.assign(cursor.style, { left: `${100 * at[0]}%`, top: `${100 * at[1]}%` });
    if (stroke) stroke.drag(spot());
    else light(plane.keyOf(plane.pointsUnder(spot(), reach())[0]));
  });
  plane.listen(plane.surface, "keyup", ({ key }) => {
    if (key === "Tab") plane.surface.classList.add("keyed");
    if (key === "Shift") stroke = null;
  });
  for (const type of ["blur", "pointerdown"]) {
    plane.listen(plane.surface, type, () => {
      plane.surface.classList.remove("keyed");
      stroke = null;
    });
  }
}

function shortcut(plane, key) {
  const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);
  if (tool) plane.toolbar.take({ tool });
  else if (/^[1-9]$/.test(key)) plane.toolbar.takeClass(Number(key) - 1);
  else if (key === "+" || key === "=") plane.moveView(1 / 1.5);
  else if (key === "-") plane.moveView(1.5);
  else if (key === "f" && plane.drawn.navigable) plane.report({ type: "fit" });
}
