// Hands each of Python's messages to the view that draws it. Nothing here classifies.
import { askAgain, hearChannel, hearHandshake, isStale } from "./channel.js";
import { receive } from "./wire.js";
import { Chart } from "../../charts/static/chart.js";
import { Stepper } from "../../charts/static/stepper.js";
import { Grid } from "../../tables/static/grid.js";
import "../../tables/static/uploads.js";
import { Copy } from "../../work/static/copy.js";
import { Plane } from "../../knn/static/plane.js";
import { Text } from "../../document/static/text.js";
import { NodePanel } from "../../id3/static/node.js";
import { RowsPanel } from "../../id3/static/rows.js";
import { Tree } from "../../id3/static/tree.js";
import { Cells } from "../../practice/static/cells.js";
import "../../panels/static/present.js";

const KINDS = {
  cells: Cells,
  chart: Chart,
  copy: Copy,
  grid: Grid,
  node: NodePanel,
 
  plane: Plane,
  rows: RowsPanel,
  stepper: Stepper,
  text: Text,
  tree: Tree,
};
const views = new WeakMap();

export function show({ data, parentElement, ...answers }) {
  const message = receive(data);
  if (!isStale(message)) askAgain(message.missing);
  if (message.kind === "handshake") return hearHandshake({ message, ...answers });
  if (message.kind === "channel") return hearChannel({ message, ...answers });
  if (!views.has(parentElement)) views.set(parentElement, new KINDS[message.kind](parentElement));
  const view = views.get(parentElement);
  if (message.whole && !isStale(message)) view.show(message);
  view.latest = message;
  return () => {
    // Streamlit also cleans up after a call that a newer one has overtaken.
    if (view.latest !== message) return;
    views.delete(parentElement);
    view.close();
  };
}
