// The nodes that the viewer has dragged, for whatever keeps the drawing.

/** [node, x, y] for each node that the viewer has dragged from where this step puts it. */
export function movedNodes({ reel, scene, target }) {
  const moves = [];
  for (let node = 0; node < reel.nodeCount; node++) {
    const place = [target.x[node], target.y[node]];
    const moved = (part, axis) => part !== Math.fround(scene.positions[2 * node + axis]);
    const atHome = (axis) => scene.positions[2 * node + axis] === reel.home[2 * node + axis];
    if (place.some(moved) && atHome(0) && atHome(1)) moves.push([node, ...place]);
  }
  return moves;
}
