// Mouse, pen and touch on the plane.
import { light, make, place } from "../../charts/static/dom.js";
import { strokeAt } from "./strokes.js";
import { hand } from "./toolbar.js";

const DOUBLE_CLICK_MS = 450;

export function watchPointer(plane) {
  const { surface } = plane;
  const brush = make("div", "brush", surface, { hidden: "" });
  const fingers = new Map();
  let press = null;
  let lastTap = null;

  const spotOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const on = (type, handler, options) => plane.listen(surface, type, (event) => plane.drawn && handler(event, spotOf(event)), options);

  on("pointerdown", (event, spot) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spot);
    const touch = event.pointerType === "touch";
    press = fingers.size > 1 ? null : { start: spot, slack: touch ? 9 : 4, stroke: strokeAt(plane, spot, touch ? 16 : 8) };
  });

  on("pointermove", (event, spot) => {
    showBrush(spot);
    if (!fingers.has(event.pointerId)) return hover(spot);
    const before = [...fingers.values()];
    fingers.set(event.pointerId, spot);
    if (fingers.size === 2) return pinch(before, [...fingers.values()]);
    if (press && (press.dragged ||= apart(press.start, spot) > press.slack)) press.stroke.drag(spot);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      if (fingers.delete(event.pointerId) && press && !press.dragged && type === "pointerup") tap(event.timeStamp);
      press = null;
    });
  }

  on("pointerleave", () => {
    brush.hidden = true;
    light(null);
  });

  // A plain wheel is left to scroll the page. A touchpad's pinch arrives with Ctrl set.
  on("wheel", (event, spot) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    plane.moveView(Math.exp(Math.min(Math.max(event.deltaY, -30), 30) / 120), spot);
  }, { passive: false });

  // The second half of a double click would stack a point on the first, or erase one more.
  function tap(time) {
    const inHand = JSON.stringify(hand);
    const again = lastTap?.inHand === inHand && time - lastTap.time < DOUBLE_CLICK_MS && apart(lastTap.spot, press.start) <= press.slack;
    lastTap = { time, inHand, spot: press.start };
    if (!again) press.stroke.tap();
  }

  function pinch(before, after) {
    const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    if (apart(...before) && apart(...after)) plane.moveView(apart(...before) / apart(...after), middle(before), middle(after));
  }

  function showBrush([left, top]) {
    brush.hidden = !["spray", "erase"].includes(surface.dataset.tool);
    const size = 2 * plane.drawn.brush * plane.side;
    if (!brush.hidden) place(brush, { left, top, width: size, height: size });
  }

  function hover(spot) {
    const { boxes } = plane.drawn;
    const query = plane.queryUnder(spot, 11);
    const [row] = plane.pointsUnder(spot, 8);
    const { tool } = surface.dataset;
    surface.title = query?.name ?? (row === undefined ? "" : describe(plane.drawn, row));
    surface.classList.toggle("grabs", tool !== "still" && Boolean(query || (row !== undefined && tool !== "none")));
    const [x, y] = plane.toData(spot);
    if (boxes.length) light(boxes.find((box) => box.x0 <= x && x <= box.x1 && box.y0 <= y && y <= box.y1)?.node ?? null);
    else if (plane.keyOf(row) !== plane.lit) light(plane.keyOf(row));
  }
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function describe({ handles, names, classes, takes }, row) {
  const brief = (value) => Number(value.toPrecision(12));
  const name = names?.[row] ?? `Point ${handles.rows[row] + 1}`;
  const label = handles.targets ? brief(handles.targets[row]) : classes[handles.labels[row]].name;
  return `${name}: ${label}` + (takes === "points" ? ` (${brief(handles.x[row])}, ${brief(handles.y[row])})` : "");
}
