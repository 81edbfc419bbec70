// The Export panel's PNG button: Plotly draws the picture's layers as one figure, on white.
import { revive } from "../../bridge/static/wire.js";

export function watchPngButton(plane) {
  plane.listen(document, "click", ({ target }) => {
    if (!target.closest?.(".st-key-png button") || !plane.drawn?.paper) return;
    const { body, pieces } = plane.message;
    const { theme, legend, layout } = body.paper;
    const layers = revive(body.layers, pieces, theme);
    const traces = [...layers.flatMap(({ data }) => data.map((trace) => ({ ...trace, showlegend: false }))), ...revive(legend, pieces, theme)];
    const figure = { data: traces.map((trace) => ({ ...trace, type: "scatter" })), layout: { ...layers[0].layout, ...revive(layout, pieces, theme) } };
    plane.Plotly.downloadImage(figure, { format: "png", filename: "neighbours", scale: 2, width: layout.width, height: layout.height });
  });
}
