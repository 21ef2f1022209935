// The details of the node or edge under the pointer.

import { el, formatNumber } from "./dom.js";
import { swatch } from "./shapes.js";

function nodeDetails(reel, scene, theme, node) {
  const own = node < reel.nodeCount;
  const facts = own
    ? [[reel.weighted ? "weighted degree" : "degree", formatNumber(reel.degrees[node])]]
    : [];
  if (scene.badges[node]) facts.push(["at this step", scene.badges[node]]);
  for (const [name, values] of Object.entries(reel.attributes))
    if (values[node]) facts.push([name, values[node]]);
  return [[swatch(theme, scene.colours[node]), reel.names[node]], facts];
}

function edgeDetails(reel, scene, edge) {
  const facts = [["weight", formatNumber(reel.weights[edge])]];
  const label = scene.edge_labels[reel.edgeIds[edge]];
  if (label) facts.push(["at this step", label]);
  return [[`${reel.names[reel.edges[2 * edge]]} – ${reel.names[reel.edges[2 * edge + 1]]}`], facts];
}

export class Tooltip {
  element = el("div", { class: "tooltip", role: "tooltip", hidden: true });

  hide() {
    this.element.hidden = true;
  }

  show({ reel, scene, theme, camera }, { node, edge }, [x, y]) {
    const [title, facts] =
      node === undefined ? edgeDetails(reel, scene, edge) : nodeDetails(reel, scene, theme, node);
    this.element.replaceChildren(
      el("strong", {}, title),
      el(
        "dl",
        {},
        facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
      ),
    );
    this.element.hidden = false;
    const place = (at, extent, room) =>
      Math.max(4, at + extent + 20 < room ? at + 16 : at - extent - 16);
    this.element.style.left = `${place(x, this.element.offsetWidth, camera.size[0])}px`;
    this.element.style.top = `${place(y, this.element.offsetHeight, camera.size[1])}px`;
  }
}
