// The latest edited graph, so that leaving its address does not lose it.

import { storage } from "../shell/storage.js";

const KEY = "communiscope-drawing";

export const lastDrawing = () => storage?.getItem(KEY);
export const forgetDrawing = () => storage?.removeItem(KEY);

export function keepDrawing(graph) {
  if (graph.startsWith("g1-")) storage?.setItem(KEY, graph);
}
