// The story's Plotly charts. Cursors are plain elements over the plot, since moving one through
// Plotly costs forty times as much.

import { clamp, el, iconButton } from "./dom.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, typesetMath: false };

/** A copy in which colours such as "var(--ink)" are the theme's. Text is left alone. */
function themed(value, theme, isColour = false) {
  if (typeof value === "string") {
    return isColour && value.startsWith("var(--") ? theme.variable(value.slice(6, -1)) : value;
  }
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, isColour));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, themed(item, theme, key.includes("color"))]),
  );
}

function nearest(values, wanted) {
  let [best, least] = [-1, Infinity];
  values.forEach((value, place) => {
    if (value !== null && Math.abs(value - wanted) < least)
      [best, least] = [place, Math.abs(value - wanted)];
  });
  return best;
}

export class Charts {
  #picked = null;
  #enlarged = null;
  #drawn = {};
  #drawing = false;
  #hovered;

  constructor({ loadPlotly, seek, change, spotlight }) {
    Object.assign(this, { loadPlotly, seek, change, spotlight });
    this.tabs = el("div", { class: "tabs", role: "group", "aria-label": "Chart" });
    this.plot = el("div", { class: "plot" });
    this.guides = Object.fromEntries(
      ["veil", "cursor", "column", "row"].map((name) => [
        name,
        el("div", { class: `guide ${name}`, hidden: true }),
      ]),
    );
    this.frame = el("div", { class: "frame" }, this.plot, Object.values(this.guides));
    // Plotly covers the page while a button is down, so no click event would reach the frame.
    this.frame.addEventListener("pointerdown", (event) => event.button || this.#click(event), true);
    this.frame.addEventListener("pointermove", (event) => this.#point(event));
    this.frame.addEventListener("pointerleave", () => this.spotlight([]));
    this.enlarge = iconButton("enlarge", "Enlarge the chart", () => {
      this.#enlarged = !this.element.classList.contains("enlarged");
      this.#update();
    });
    const header = el("header", {}, this.tabs, this.enlarge);
    this.element = el(
      "section",
      { class: "charts", "aria-label": "Charts", hidden: true },
      header,
      this.frame,
    );
    new ResizeObserver(() => this.#draw()).observe(this.frame);
  }

  get settled() {
    return !this.#drawing;
  }

  use(reel) {
    this.reel = reel;
    const keys = Object.keys(reel.charts);
    if (!keys.includes(this.#picked)) this.#picked = this.#enlarged = null;
    this.element.hidden = !keys.length;
    this.tabs.replaceChildren(
      ...keys.map((key) => {
        const onclick = () => {
          this.#picked = key;
          this.#update();
        };
        return el("button", { "data-chart": key, onclick }, reel.charts[key].title);
      }),
    );
  }

  show(scene, step, theme) {
    // The viewer's choice holds until the story has another chart to show.
    if (scene.chart !== this.scene?.chart) this.#picked = null;
    if (scene.enlarged !== this.scene?.enlarged) this.#enlarged = null;
    Object.assign(this, { scene, step, theme });
    this.#update();
  }

  markNode(node) {
    this.#hovered = node;
    this.#placeGuides();
  }

  #update() {
    const { charts } = this.reel;
    this.key =
      [this.#picked, this.scene.chart].find((key) => key in charts) ?? Object.keys(charts)[0];
    this.chart = this.scene.redraws[this.key] ?? charts[this.key];
    const enlarged = Boolean(this.chart) && (this.#enlarged ?? this.scene.enlarged);
    this.element.classList.toggle("enlarged", enlarged);
    this.enlarge.setAttribute("aria-pressed", enlarged);
    for (const tab of this.tabs.children)
      tab.setAttribute("aria-pressed", tab.dataset.chart === this.key);
    this.frame.classList.toggle(
      "clickable",
      Boolean(this.chart?.by_step || this.chart?.stops.length),
    );
    this.#placeGuides();
    this.#draw();
  }

  #wanted() {
    return {
      chart: this.chart,
      theme: this.theme,
      width: this.frame.clientWidth,
      height: this.frame.clientHeight,
    };
  }

  #isStale() {
    return Object.entries(this.#wanted()).some(([name, value]) => this.#drawn[name] !== value);
  }

  async #draw() {
    if (this.#drawing || !this.chart || !this.#isStale()) return;
    this.#drawing = true;
    try {
      const Plotly = await this.loadPlotly();
      while (Plotly && this.chart && this.frame.clientWidth && this.#isStale()) {
        this.#drawn = this.#wanted();
        const { chart, theme, width, height } = this.#drawn;
        const { data, layout } = themed(chart.figure, theme);
        if (chart.square) {
          const { l, r, t, b } = layout.margin;
          const spare = Math.max(width - l - r - (height - t - b), 0) / 2;
          layout.margin = { l: l + spare, r: r + spare, t, b };
        }
        await Plotly.react(this.plot, data, { ...layout, width, height }, CONFIG);
        this.#placeGuides();
        await new Promise(requestAnimationFrame);
      }
    } finally {
      this.#drawing = false;
    }
  }

  /** Conversions between an axis's values and pixels. Null while the chart is not the one drawn. */
  #axis(name) {
    const { layout } = this.plot;
    const range = this.chart === this.#drawn.chart && layout?.[`${name}axis`]?.range;
    if (!range || layout.scene) return null;
    const { l, r, t, b } = layout.margin;
    const [start, end] = name === "x" ? [l, layout.width - r] : [layout.height - b, t];
    const slope = (end - start) / (range[1] - range[0]);
    return {
      start,
      end,
      toPixel: (value) => start + (value - range[0]) * slope,
      toValue: (pixel) => range[0] + (pixel - start) / slope,
    };
  }

  #placeGuides() {
    const [x, y] = [this.#axis("x"), this.#axis("y")];
    for (const guide of Object.values(this.guides)) guide.hidden = true;
    if (!x || !y) return;
    const place = (name, left, right, top, bottom) => {
      this.guides[name].hidden = false;
      this.guides[name].style.cssText =
        `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    };
    const upright = (name, value) =>
      place(name, x.toPixel(value), x.toPixel(value), y.end, y.start);
    const { by_step: byStep, growing, node_x: nodeX, node_y: nodeY } = this.chart;
    const cursor = this.scene.cursors[this.key] ?? (byStep ? this.step : null);
    if (cursor !== null) upright("cursor", cursor);
    if (growing && this.step < this.reel.last)
      place("veil", x.toPixel(cursor) + 1, x.end, y.end, y.start - 1);
    const [column, row] = [nodeX[this.#hovered], nodeY[this.#hovered]];
    if (column != null) upright("column", column);
    if (row != null) place("row", x.start, x.end, y.toPixel(row), y.toPixel(row));
  }

  #valuesAt(event) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [
      this.#axis("x")?.toValue(event.clientX - left),
      this.#axis("y")?.toValue(event.clientY - top),
    ];
  }

  #click(event) {
    const [x] = this.#valuesAt(event);
    if (x === undefined) return;
    if (this.chart.by_step) return this.seek(clamp(Math.round(x), 0, this.reel.last));
    const changes =
      this.chart.stops[
        nearest(
          this.chart.stops.map(([at]) => at),
          x,
        )
      ]?.[1];
    if (!changes) return;
    if (Object.keys(changes).join() === "step" || !this.change)
      this.seek(Number(changes.step ?? this.step));
    else this.change(changes);
  }

  #point(event) {
    const [x, y] = this.#valuesAt(event);
    if (x === undefined || y === undefined) return;
    this.spotlight(
      [nearest(this.chart.node_x, x), nearest(this.chart.node_y, y)].filter((node) => node >= 0),
    );
  }
}
