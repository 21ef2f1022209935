// Draws nodes and edges on a plain canvas: for large graphs, and where there is no Cytoscape.

import { cleared, edgeColour, edgeLayer, GHOST_DASH, isPainted, nodePaint } from "./paint.js";
import { trace } from "./shapes.js";

export class CanvasPainter {
  name = "canvas";

  constructor(canvas) {
    this.canvas = canvas;
  }

  clear() {
    cleared(this.canvas, [1, 1]);
  }

  paint(view, afterwards) {
    drawGraph(cleared(this.canvas, view.size), view);
    afterwards();
  }
}

export function drawGraph(context, view) {
  for (const layer of [0, 1, 2]) drawEdges(context, view, layer);
  drawNodes(context, view);
}

function drawEdges(context, view, layer) {
  const { x, y, ends, stroke } = view;
  context.setLineDash(layer === 0 && view.looks.length < 8000 ? GHOST_DASH : []);
  let lastColour = -1;
  for (let edge = 0; edge < view.looks.length; edge++) {
    if (edgeLayer(view.looks[edge]) !== layer || !isPainted(view, edge)) continue;
    const colour = (stroke[3 * edge] << 16) | (stroke[3 * edge + 1] << 8) | stroke[3 * edge + 2];
    if (colour !== lastColour) context.strokeStyle = edgeColour(view, edge);
    lastColour = colour;
    context.globalAlpha = view.opacity[edge];
    context.lineWidth = view.width[edge];
    context.beginPath();
    context.moveTo(x[ends[2 * edge]], y[ends[2 * edge]]);
    context.lineTo(x[ends[2 * edge + 1]], y[ends[2 * edge + 1]]);
    context.stroke();
  }
  context.setLineDash([]);
}

function drawNodes(context, view) {
  const { x, y, radius, fill } = view;
  let [paint, lastLook] = [null, -1];
  for (let node = 0; node < x.length; node++) {
    if (view.shown[node] < 0.01) continue;
    const look =
      ((fill[3 * node] << 16) | (fill[3 * node + 1] << 8) | fill[3 * node + 2]) +
      view.solid[node] / 2;
    const tiny = radius[node] < 2.2;
    if (look !== lastLook || !tiny) {
      paint = nodePaint(view, node);
      context.fillStyle = tiny && view.colours[node] === -1 ? paint.outline : paint.fill;
      lastLook = look;
    }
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
