// What pressing at a place means with the tool in hand, for pointer and keyboard alike.
// A stroke has `tap`, for a press that does not move, and `drag`, for each place it moves to.
import { newGesture } from "../../bridge/static/channel.js";
import { hand } from "./toolbar.js";

const STAR = { glyph: "★", colour: "inherit" };
const DOT = { glyph: "●", colour: "inherit" };
const PUFF_EVERY = 12; // pixels

export function strokeAt(plane, start, reach) {
  const { tool } = plane.surface.dataset;
  if (tool === "still") return { tap() {}, drag() {} };
  const gesture = newGesture();
  if (tool === "spray") return spraying(plane, start, gesture);
  if (tool === "erase") return erasing(plane, start, reach, gesture);
  // What was just dragged here may not be drawn here yet.
  const dropped = plane.ghosts.findLast(({ moved }) => moved && Math.hypot(moved.spot[0] - start[0], moved.spot[1] - start[1]) <= reach)?.moved;
  const query = plane.queryUnder(start, reach + 3);
  if (dropped && !query) return { tap: () => put(plane, start, tool), drag: moving(plane, { ...dropped.event, gesture }, dropped.look) };
  if (query) {
    const select = () => plane.drawn.editable && plane.report({ type: "set", settings: { selected: query.id } });
    return { tap: select, drag: moving(plane, { type: "move_query", id: query.id, gesture }, STAR) };
  }
  const tap = () => put(plane, start, tool);
  const [row] = tool === "none" ? [] : plane.pointsUnder(start, reach);
  if (row === undefined) return { tap, drag: panning(plane, start) };
  const { ids, labels } = plane.drawn.handles;
  return { tap, drag: moving(plane, { type: "move", id: ids[row], gesture }, plane.drawn.classes[labels?.[row]] ?? DOT) };
}

const inHand = (plane) => plane.drawn.classes[hand.label] ?? DOT;
const labelInHand = (plane) => (plane.drawn.target ? hand.value : hand.label);

function put(plane, spot, tool) {
  const at = plane.toData(spot);
  if (tool === "add") plane.ghost(spot, inHand(plane), plane.report({ type: "add", at, label: labelInHand(plane) }));
  else if (tool === "query") plane.ghost(spot, STAR, plane.report({ type: "add_query", at }));
  else if (plane.drawn.queries.length) {
    const { id } = plane.drawn.queries.find((query) => query.selected);
    plane.ghost(spot, STAR, plane.report({ type: "move_query", id, at }));
  }
}

function moving(plane, event, look) {
  let ghost;
  return (spot) => {
    const inside = spot.map((pixels) => Math.min(Math.max(pixels, 0), plane.side));
    ghost = plane.ghost(inside, look, plane.report({ ...event, at: plane.toData(inside) }, true), ghost);
    ghost.moved = { event, look, spot: inside };
  };
}

function panning(plane, from) {
  return (to) => {
    plane.moveView(1, from, to);
    from = to;
  };
}

// Calls `dab` at even steps along the stroke, however fast the pointer moves.
function brushing(start, dab) {
  let last;
  return (spot) => {
    if (!last) dab((last = start));
    for (let gap; (gap = Math.hypot(spot[0] - last[0], spot[1] - last[1])) >= PUFF_EVERY; ) {
      last = last.map((pixels, axis) => pixels + ((spot[axis] - pixels) * PUFF_EVERY) / gap);
      dab(last);
    }
  };
}

function spraying(plane, start, gesture) {
  const drag = brushing(start, (spot) => {
    if (spot.some((pixels) => pixels < 0 || pixels > plane.side)) return;
    plane.ghost(spot, inHand(plane), plane.report({ type: "spray", at: plane.toData(spot), label: labelInHand(plane), gesture }));
  });
  return { tap: () => drag(start), drag };
}

function erasing(plane, start, reach, gesture) {
  const gone = new Set();
  const erase = (rows) => {
    const ids = rows.map((row) => plane.drawn.handles.ids[row]).filter((id) => !gone.has(id));
    ids.forEach((id) => gone.add(id));
    if (ids.length) plane.report({ type: "erase", ids, gesture });
  };
  const tap = () => {
    const query = plane.queryUnder(start, reach + 3);
    if (query) plane.report({ type: "erase_query", id: query.id });
    else erase(plane.pointsUnder(start, reach + 3).slice(0, 1));
  };
  return { tap, drag: brushing(start, (spot) => erase(plane.pointsUnder(spot, plane.drawn.brush * plane.side))) };
}
