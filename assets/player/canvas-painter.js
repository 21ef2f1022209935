// Draws nodes and edges on a plain canvas: for large graphs, and where there is no Cytoscape.

import {
  isCrowd,
  isInView,
  mayCross,
  rasteriseEdges,
  rasteriseNodes,
  rasterisePairs,
  TINY_RADIUS,
} from "./crowd.js";
import { cleared, edgeColour, edgeLayer, GHOST_DASH, isPainted, nodePaint } from "./paint.js";
import { Raster } from "./raster.js";
import { trace, WIDEST } from "./shapes.js";

const MOST_STROKED = 3000;

export class CanvasPainter {
  name = "canvas";
  #raster = new Raster();

  constructor(canvas) {
    this.canvas = canvas;
  }

  clear() {
    cleared(this.canvas, [1, 1]);
  }

  /** `pairs` are edges to draw in place of the view's own. */
  paint(view, afterwards, pairs) {
    const context = cleared(this.canvas, view.size);
    this.canvas.style.transform = "";
    if (isCrowd(view) || view.looks.length > MOST_STROKED) this.#rasterise(context, view, pairs);
    else drawGraph(context, view);
    afterwards();
  }

  /** Move what was last painted, which is far quicker than painting it again. */
  shift([x, y], zoom) {
    this.canvas.style.transformOrigin = "0 0";
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }

  #rasterise(context, view, pairs) {
    const raster = this.#raster;
    raster.clear(this.canvas, view.theme.surface);
    if (pairs) rasterisePairs(raster, view, pairs);
    const stroked = pairs ? [] : rasteriseEdges(raster, view);
    rasteriseNodes(raster, view);
    raster.copyTo(context);
    drawEdges(context, view, stroked);
    drawNodes(context, view, TINY_RADIUS);
  }
}

export function drawGraph(context, view) {
  const { ends } = view;
  const edges = [];
  for (let edge = 0; edge < view.looks.length; edge++)
    if (isPainted(view, edge) && mayCross(view, ends[2 * edge], ends[2 * edge + 1]))
      edges.push(edge);
  drawEdges(context, view, edges);
  drawNodes(context, view, 0);
}

function drawEdges(context, view, edges) {
  for (const layer of [0, 1, 2]) {
    context.setLineDash(layer === 0 && view.looks.length < 8000 ? GHOST_DASH : []);
    const inLayer = edges.filter((edge) => edgeLayer(view.looks[edge]) === layer);
    strokeEdges(context, view, inLayer);
  }
}

const packed = (colours, at) =>
  (colours[3 * at] << 16) | (colours[3 * at + 1] << 8) | colours[3 * at + 2];

function strokeEdges(context, view, edges) {
  const { x, y, ends } = view;
  const styles = new Map();
  let lastColour = -1;
  for (const edge of edges) {
    const colour = packed(view.stroke, edge);
    if (!styles.has(colour)) styles.set(colour, edgeColour(view, edge));
    if (colour !== lastColour) context.strokeStyle = styles.get(colour);
    lastColour = colour;
    context.globalAlpha = view.opacity[edge];
    context.lineWidth = view.width[edge];
    context.beginPath();
    context.moveTo(x[ends[2 * edge]], y[ends[2 * edge]]);
    context.lineTo(x[ends[2 * edge + 1]], y[ends[2 * edge + 1]]);
    context.stroke();
  }
}

function drawNodes(context, view, leastRadius) {
  const { x, y, radius } = view;
  const paints = new Map();
  for (let node = 0; node < x.length; node++) {
    if (view.shown[node] < 0.01 || radius[node] < leastRadius) continue;
    if (!isInView(view, node, WIDEST * radius[node] + 1)) continue;
    const look = `${packed(view.fill, node)} ${view.colours[node]} ${view.solid[node]} ${radius[node]}`;
    if (!paints.has(look)) paints.set(look, nodePaint(view, node));
    const paint = paints.get(look);
    const tiny = radius[node] < TINY_RADIUS;
    context.fillStyle = tiny && view.colours[node] === -1 ? paint.outline : paint.fill;
    context.globalAlpha = view.shown[node];
    if (radius[node] < 1.2) {
      context.fillRect(
        x[node] - radius[node],
        y[node] - radius[node],
        2 * radius[node],
        2 * radius[node],
      );
      continue;
    }
    context.beginPath();
    trace(context, paint.shape, x[node], y[node], radius[node]);
    context.fill();
    if (tiny) continue;
    context.strokeStyle = paint.outline;
    context.lineWidth = paint.outlineWidth;
    context.stroke();
  }
}
