// The latest edited graph, so that leaving its address does not lose it.

const KEY = "communiscope-drawing";
// A browser may refuse all storage to a frame.
const storage = window.self === window.top ? localStorage : null;

export const lastDrawing = () => storage?.getItem(KEY);
export const forgetDrawing = () => storage?.removeItem(KEY);

export function keepDrawing(graph) {
  if (graph.startsWith("g1-")) storage?.setItem(KEY, graph);
}
