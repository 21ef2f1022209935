"""Positions that make a point: breadth-first levels, values along a line, merged groups."""

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.graph import Graph
from algorithms.partition import groups_of
from algorithms.positions.frame import HEIGHT, LARGE_FROM, WIDTH, separate


def in_levels(graph: Graph, levels: Ints, home: Floats, left: float = 70.0) -> Floats:
    """Rows from the top down, each node under its parents. Level -1 keeps its home."""
    points = home.copy()
    rows = groups_of(levels + 1)[1:]
    gap = min(170.0, (HEIGHT - 40) / max(len(rows) - 1, 1))
    for level, row in enumerate(rows):
        above = rows[max(level - 1, 0)]
        links = graph.matrix[row][:, above] > 0
        under_parents = (links @ points[above, 0]) / np.maximum(links.sum(axis=1), 1)
        ordered = row[np.lexsort((home[row, 0], under_parents))]
        pitch = min(170.0, (WIDTH - left) / len(row))
        places = np.arange(len(row))
        points[ordered, 0] = (WIDTH + left) / 2 + (places - places.mean()) * pitch
        points[ordered, 1] = HEIGHT / 2 + (level - (len(rows) - 1) / 2) * gap
        if pitch < 26:  # A crowded row zigzags, to leave room for the numbers.
            points[ordered, 1] += (places % 3 - 1) * min(26.0, gap / 4)
    return points


def along_line(x: Floats) -> Floats:
    """Nodes at these x. Golden-ratio heights keep nodes that are close in x far apart."""
    heights = np.argsort(np.argsort(x, kind="stable")) * (5**0.5 - 1) / 2 % 1
    return np.column_stack([x, 50 + heights * (HEIGHT - 130)])


def group_centres(home: Floats, labels: Ints, radii: Floats) -> Floats:
    """Each group's mean position, moved just enough for discs of these radii not to overlap."""
    sums = np.column_stack([np.bincount(labels, axis) for axis in home.T])
    means: Floats = sums / np.maximum(np.bincount(labels), 1)[:, None]
    # Thousands of discs with gaps between them would not fit the box.
    return separate(means, 1.25 * radii + 2) if len(means) < LARGE_FROM else means
