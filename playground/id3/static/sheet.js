// A tree's figure, drawn at its own size and then scaled. Its dots can travel, and its paths light up.
import { make, spotlight } from "../../charts/static/dom.js";
import { inTheme } from "../../charts/static/plot.js";

const TRAVEL_MS = 700;
const REGROUP_MS = 350;
const MOST_TRAVELLING = 600;
const STILL = { staticPlot: true };

// A row of the table and its dots light up together. `ends` are the nodes where it stops.
export const lightRow = (row, ends = []) => spotlight.dispatchEvent(new CustomEvent("row", { detail: { row, ends } }));

export class Sheet {
  constructor(parent) {
    this.root = make("div", "tree-sheet", parent);
    [this.plot, this.glow] = ["", "glow"].map((name) => make("div", name, this.root, { "aria-hidden": true }));
    this.dots = [];
    this.journeys = [];
    this.nodes = {};
  }

  async draw(Plotly, { data, layout }, theme) {
    Object.assign(this, { Plotly, theme, width: layout.width, height: layout.height, nodes: layout.meta.nodes });
    this.layout = { ...inTheme(layout, theme), meta: null };
    // Plotly reuses its markers, and one on its way would take the wrong row with it.
    for (const animation of this.journeys.splice(0)) animation.cancel();
    this.glow.hidden = true;
    await Plotly.react(this.plot, data, this.layout, STILL);
    const { x, y, customdata, marker } = data.find(({ name }) => name === "dots");
    const elements = this.plot.querySelectorAll(".point");
    const dots = customdata.map(([node, row], n) => ({ node, row, x: x[n], y: y[n], size: marker.size[n], element: elements[n] }));
    this.dots = dots.filter(({ row }) => row >= 0);
  }

  scaleTo(scale) {
    this.scale = scale;
    this.root.style.transform = `scale(${scale})`;
  }

  // The dots of each new node come down its branch from their parent, level after level.
  pour(isNew) {
    const wait = (key) => (this.nodes[key].parent !== null && isNew(this.nodes[key]) ? wait(this.nodes[key].parent) + 1 : 0);
    const places = new Map(this.dots.map((dot) => [`${dot.node} ${dot.row}`, dot]));
    const levels = Math.max(...Object.keys(this.nodes).map(wait));
    const duration = TRAVEL_MS / Math.sqrt(levels);
    this.move(this.dots.filter(({ node }) => wait(node)), (dot, n) => {
      const { parent, route } = this.nodes[dot.node];
      const start = places.get(`${parent} ${dot.row}`);
      const way = [...(start ? [[start.x, start.y]] : []), ...route.filter((_, place) => place % 2 === 0)];
      return [way, { duration, delay: (wait(dot.node) - 1) * duration + ((n * 37) % 220) }];
    });
  }

  // The dots under the top go straight from where their rows were before.
  regroup(before) {
    const places = new Map([...this.dots.filter(({ node }) => !node), ...before.filter(({ node }) => node)].map((dot) => [dot.row, dot]));
    this.move(this.dots.filter(({ node, row }) => node && places.has(row)), ({ row }) => [[[places.get(row).x, places.get(row).y]], { duration: REGROUP_MS }]);
  }

  move(dots, journey) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches || dots.length > MOST_TRAVELLING) return;
    dots.forEach((dot, n) => {
      const [way, timing] = journey(dot, n);
      const stops = [...way, [dot.x, dot.y]];
      let length = 0;
      const reached = stops.map(([x, y], stop) => (length += stop && Math.hypot(x - stops[stop - 1][0], y - stops[stop - 1][1])));
      if (!length) return;
      const frames = stops.map(([x, y], stop) => ({ transform: `translate(${x}px, ${y}px)`, offset: reached[stop] / length }));
      // A dot is unseen until it sets off.
      const seen = frames.map((frame) => ({ ...frame, offset: Math.max(frame.offset, 1e-4), opacity: 1 }));
      this.journeys.push(dot.element.animate([{ ...frames[0], opacity: 0 }, ...seen], { easing: "ease-in-out", fill: "backwards", ...timing }));
    });
  }

  rowAt({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const [x, y] = [(clientX - left) / this.scale, (clientY - top) / this.scale];
    return this.dots.find((dot) => Math.max(Math.abs(dot.x - x), Math.abs(dot.y - y)) <= dot.size * 0.65)?.row ?? null;
  }

  // Gives the nodes on the row's path.
  light({ row, ends }) {
    const dots = this.dots.filter((dot) => dot.row === row);
    const reached = Object.keys(this.nodes).map(Number).filter((key) => ends.some((end) => key <= end && end < key + this.nodes[key].size));
    const path = new Set([...reached, ...dots.map(({ node }) => node)]);
    for (const key of path) if (this.nodes[key].parent !== null) path.add(this.nodes[key].parent);
    this.glow.hidden = !path.size;
    if (!path.size) return path;
    const color = this.theme["--st-text-color"];
    const points = [...path].flatMap((key) => [...this.nodes[key].route, [null, null]]);
    const line = { mode: "lines", x: points.map(([x]) => x), y: points.map(([, y]) => y), line: { color, width: 3, simplify: false } };
    const marker = { symbol: "circle-open", color, size: dots.map(({ size }) => size + 7), opacity: 1, line: { width: 2 } };
    this.Plotly.react(this.glow, [line, { mode: "markers", x: dots.map(({ x }) => x), y: dots.map(({ y }) => y), marker }], structuredClone(this.layout), STILL);
    return path;
  }
}
