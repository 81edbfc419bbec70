// A small chart. With `pick`, a click sets a whole-number setting to the x under the pointer.
import { emit } from "../../bridge/static/channel.js";
import { make } from "./dom.js";
import { PlotView, inTheme } from "./plot.js";
import { revive } from "../../bridge/static/wire.js";

export class Chart extends PlotView {
  constructor(parent) {
    super(make("div", "chart", parent, { role: "img" }));
    this.plot = make("div", "", this.root);
    this.listen(this.root, "click", (event) => this.pick(event));
  }

  async draw({ body, pieces, name }, theme) {
    const { data, layout } = revive(body.figure, pieces, theme);
    this.root.setAttribute("aria-label", body.label);
    this.root.classList.toggle("picks", Boolean(body.pick));
    this.margin = Object.fromEntries(Object.entries(layout.margin).map(([side, room]) => [side, room * theme.scale]));
    const size = { width: this.width, height: layout.height * theme.scale, margin: this.margin };
    await this.Plotly.react(this.plot, data, { ...inTheme(layout, theme), ...size }, { displayModeBar: false });
    this.root.dataset.testid = name;
  }

  pick(event) {
    const { pick, figure } = this.message.body;
    if (!pick) return;
    const [{ margin }, [low, high]] = [this, figure.layout.xaxis.range];
    const share = (event.clientX - this.root.getBoundingClientRect().left - margin.l) / (this.width - margin.l - margin.r);
    const value = Math.min(Math.max(Math.round(low + share * (high - low)), pick.least), pick.most);
    emit({ to: pick.to, type: "set", settings: { [pick.field]: value } });
  }
}
