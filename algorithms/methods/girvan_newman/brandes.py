"""Brandes' three steps from each root: levels, path counts, credits."""

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.kernels import kernel

UNREACHED = 2**30
# Past this many paths, the shares of a credit could underflow, so logarithms take over.
MOST_PATHS = 1e280


@kernel
def spread_credit(
    indptr: Ints,
    neighbours: Ints,
    edge_ids: Ints,
    masses: Floats,
    root_weights: Floats,
    reach: Ints,
    edge_count: int,
    chunk: int,
    chunks: int,
) -> tuple[Floats, Ints, Floats]:
    """Each edge's credit summed over every `chunks`-th root, starting from `chunk`.

    A node stands for `masses[node]` targets and `root_weights[node]` roots, and can reach
    `reach[node]` nodes. Also returns the levels and path counts from the last root.
    """
    node_count = len(masses)
    credit = np.zeros(edge_count)
    level = np.full(node_count, UNREACHED, np.int32)
    paths = np.zeros(node_count)
    per_path = np.zeros(node_count)
    queue = np.empty(node_count + 1, np.uint32)
    parents = np.empty(len(neighbours) // 2 + 1, np.uint32)
    arcs = np.empty(len(neighbours) // 2 + 1, np.uint32)
    reached = 0
    for root in range(chunk, node_count, chunks):
        if root_weights[root] == 0:
            continue
        for place in range(reached):
            level[queue[place]] = UNREACHED
            paths[queue[place]] = 0.0
        reached, found = _descend(
            indptr, neighbours, root, reach[root], level, queue, parents, arcs
        )

        paths[root] = 1.0
        for place in range(found):
            paths[neighbours[arcs[place]]] += paths[parents[place]]
        most = 0.0
        for place in range(reached):
            node = queue[place]
            most = max(most, paths[node])
            per_path[node] = root_weights[root] * masses[node] / paths[node]
        if most > MOST_PATHS:
            own = masses * root_weights[root]
            _credit_in_logs(neighbours, edge_ids, own, root, parents, arcs, found, credit)
            continue

        for back in range(found):
            last = np.uint32(found - 1 - back)
            parent, arc = parents[last], arcs[last]
            share = per_path[neighbours[arc]]
            per_path[parent] += share
            credit[edge_ids[arc]] += paths[parent] * share
    return credit, level, paths


@kernel
def _descend(
    indptr: Ints,
    neighbours: Ints,
    root: int,
    reach: int,
    level: Ints,
    queue: Ints,
    parents: Ints,
    arcs: Ints,
) -> tuple[int, int]:
    """Breadth-first search that lists the arcs between levels; counts nodes and those arcs."""
    level[root] = 0
    queue[0] = root
    head, tail, found = np.uint64(0), np.uint64(1), np.uint64(0)
    while head < tail:
        node = queue[head]
        head += np.uint64(1)
        below = level[node] + 1
        if tail == reach and below > level[queue[reach - 1]]:
            break  # The last level has no children to find.
        # Writing always and advancing by 0 or 1 avoids branches that cannot be predicted.
        for arc in range(indptr[node], indptr[node + 1]):
            other = neighbours[np.uint32(arc)]
            seen_at = level[other]
            queue[tail] = other
            tail += np.uint64(seen_at == UNREACHED)
            level[other] = min(seen_at, below)
            parents[found] = node
            arcs[found] = arc
            found += np.uint64(seen_at >= below)
    return np.int64(tail), np.int64(found)  # type: ignore[return-value]


@kernel
def _credit_in_logs(
    neighbours: Ints,
    edge_ids: Ints,
    held: Floats,
    root: int,
    parents: Ints,
    arcs: Ints,
    found: int,
    credit: Floats,
) -> None:
    log_paths = np.full(len(held), -np.inf)
    log_paths[root] = 0.0
    for place in range(found):
        child = neighbours[arcs[place]]
        log_paths[child] = np.logaddexp(log_paths[child], log_paths[parents[place]])
    for place in range(found - 1, -1, -1):
        parent, child = parents[place], neighbours[arcs[place]]
        passed = held[child] * np.exp(log_paths[parent] - log_paths[child])
        held[parent] += passed
        credit[edge_ids[arcs[place]]] += passed
