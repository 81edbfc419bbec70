// plotly.js, as shipped inside the Python package, and the theme's colours for it.
const COLOURS = ["text", "background", "secondary-background", "primary"];
let loading;

// The page has usually asked for it already.
export function loadPlotly(message) {
  loading ??= new Promise((resolve, reject) => {
    if (window.Plotly) return resolve(window.Plotly);
    const src = new URL(`../../../../${message.plotly}/plotly.min.js`, import.meta.url);
    const script = document.getElementById("plotly") ?? Object.assign(document.createElement("script"), { src });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      script.remove();
      loading = undefined;
      reject(new Error("Plotly did not load."));
    };
    if (!script.isConnected) document.head.append(script);
  });
  return loading;
}

export function themeOf(element) {
  const style = getComputedStyle(element);
  const names = COLOURS.map((colour) => `--st-${colour}-color`);
  // Text grows on a projector and in Present, where the page's own font size does.
  const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  return { font: style.fontFamily, scale, ...Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name).trim()])) };
}

export function inTheme(layout, theme) {
  return { ...layout, font: { ...layout.font, family: theme.font, size: layout.font.size * (theme.scale ?? 1) } };
}

// Draws the latest message, one drawing at a time, and again when the width changes.
export class PlotView {
  constructor(root) {
    this.root = root;
    this.closing = new AbortController();
    this.observer = new ResizeObserver(() => this.width !== root.clientWidth && this.redraw());
    this.observer.observe(root);
    this.listen(window, "resize", () => this.redraw());
  }

  listen(target, type, handler, options = {}) {
    target.addEventListener(type, handler, { signal: this.closing.signal, ...options });
  }

  show(message) {
    this.message = message;
    this.redraw();
  }

  async redraw() {
    this.outdated = true;
    if (this.drawing || !this.message) return;
    this.drawing = true;
    try {
      this.Plotly ??= await loadPlotly(this.message);
      while (this.outdated && this.root.clientWidth) {
        this.outdated = false;
        this.width = this.root.clientWidth;
        await this.draw(this.message, themeOf(this.root));
      }
    } finally {
      this.drawing = false;
    }
  }

  close() {
    this.closing.abort();
    this.observer.disconnect();
    for (const plot of this.root.querySelectorAll(".js-plotly-plot")) this.Plotly.purge(plot);
    this.root.remove();
  }
}
