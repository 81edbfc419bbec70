// The tool and class in hand. They are the browser's, so that a click never overtakes a change.
import { make, setButtons } from "../../charts/static/dom.js";

export const TOOLS = {
  add: { text: "Add", key: "a", tip: "Click to add a point. Drag a point to move it, or empty space to pan." },
  spray: { text: "Spray", key: "s", tip: "Drag to spray points." },
  erase: { text: "Erase", key: "e", tip: "Click a point or query to erase it, or drag to rub points out." },
  query: { text: "Query", key: "q", tip: "Click to place a point to classify." },
};
export const hand = { tool: "add", label: 0, value: null };

export class Toolbar {
  constructor(plane) {
    this.plane = plane;
    const row = () => make("div", "toolbar", plane.root);
    const group = (parent, name, more = "") => make("div", `buttons ${more}`, parent, { role: "group", "aria-label": name });
    const [upper, lower] = (this.rows = [row(), row()]);
    [this.tools, this.history] = [group(upper, "Tool", "joined"), group(upper, "History")];
    // Where the target is a number, a new point gets this in place of a class.
    this.valueBox = make("label", "value", lower);
    this.valueName = make("span", "", this.valueBox);
    this.value = make("input", "", this.valueBox, { type: "number", step: "any" });
    this.value.oninput = () => Number.isFinite(this.value.valueAsNumber) && (hand.value = this.value.valueAsNumber);
    this.value.onblur = () => (this.value.value = hand.value);
    [this.classes, this.zooms] = [group(lower, "Class", "classes"), group(lower, "View")];
    this.pictures = group(upper, "Picture");
    upper.append(this.history);
  }

  take(change) {
    Object.assign(hand, change);
    this.draw();
  }

  takeClass(label) {
    const { classes, canAddClass } = this.plane.drawn;
    if (!classes.length || label > classes.length || (label === classes.length && !canAddClass)) return;
    if (label === classes.length) this.awaited = this.plane.report({ type: "add_class" });
    this.take({ label, tool: hand.tool === "spray" ? "spray" : "add" });
  }

  // `applied` is the number of the last event that the picture holds.
  draw(applied = Number(this.plane.surface.dataset.applied)) {
    const { plane } = this;
    const { classes, canAddClass, canUndo, canRedo, editable, toolbar, navigable, handles, queries, takes, target, pictures } = plane.drawn;
    const draws = editable && takes === "points";
    if (hand.label >= classes.length && !(this.awaited > applied)) hand.label = 0;
    // An empty plane says "click to add", so a click must add.
    const isEmpty = draws && !handles.ids.length && !queries.length && !plane.ghosts.some((ghost) => ghost.event > applied);
    if (isEmpty && (hand.tool === "erase" || (hand.tool === "query" && this.wasEmpty === false))) hand.tool = "add";
    this.wasEmpty = isEmpty;
    const report = (type) => () => plane.report({ type });
    plane.surface.dataset.tool = draws ? hand.tool : plane.drawn.to && takes !== "nothing" ? "none" : "still";
    this.rows[0].hidden = !editable;
    plane.root.classList.toggle("twin", !toolbar);
    const tools = Object.entries(TOOLS).map(([tool, { text, key, tip }]) => (
      { text, tip: `${tip} Key: ${key.toUpperCase()}`, pressed: hand.tool === tool, dim: isEmpty && tool === "erase", press: () => this.take({ tool }) }
    ));
    setButtons(this.tools, draws ? tools : []);
    setButtons(this.pictures, pictures);
    this.drawValue(draws && target);
    setButtons(this.history, [
      { text: "Undo", tip: "Key: Ctrl+Z", dim: !canUndo, press: report("undo") },
      { text: "Redo", tip: "Key: Ctrl+Y", dim: !canRedo, press: report("redo") },
      { text: "Clear", tip: "Erase every point and query", press: report("clear") },
    ]);
    const chips = classes.map(({ name, glyph, colour }, label) => ({
      text: name,
      glyph,
      colour,
      tip: label < 9 && draws ? `Draw class ${name}. Key: ${label + 1}` : name,
      pressed: draws ? hand.label === label : undefined,
      press: () => draws && this.takeClass(label),
    }));
    const another = { text: "+ Class", name: "Add a class", press: () => this.takeClass(classes.length) };
    setButtons(this.classes, draws && canAddClass ? [...chips, another] : chips);
    const zooms = [
      { text: "−", name: "Zoom out", press: () => plane.moveView(1.5) },
      { text: "+", name: "Zoom in", tip: "Zoom in. Or pinch, or hold Ctrl and scroll.", press: () => plane.moveView(1 / 1.5) },
      { text: "Fit", tip: "Show the points; press again for any that are far away. Key: F", press: report("fit") },
    ];
    setButtons(this.zooms, navigable ? zooms : []);
  }

  drawValue(target) {
    this.valueBox.hidden = !target;
    if (!target || this.target === target.name) return;
    this.target = target.name;
    this.valueName.textContent = `${target.name} of new points`;
    this.value.value = hand.value = target.usual;
  }
}
