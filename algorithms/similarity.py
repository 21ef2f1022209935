"""Similarity graphs: points become nodes, and near points are joined."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from algorithms.arrays import Floats, Ints
from algorithms.errors import GraphError, SettingError
from algorithms.graph import Graph
from algorithms.parameters import Choice, Flag, Number, Parameter
from algorithms.progress import report
from algorithms.reading.limits import MAX_EDGES
from algorithms.words import count

FAINTEST = 1e-12
"""A Gaussian weight under this is no edge."""
_CHUNK = 2000

SIMILARITY_OPTIONS: tuple[Parameter, ...] = (
    Choice(
        "link",
        "Join",
        "Which pairs of points get an edge.",
        {"nearest": "Nearest neighbours", "mutual": "Mutual nearest", "radius": "Within a radius"},
        default="nearest",
    ),
    Number(
        "k",
        "Neighbours",
        "How many nearest points each point chooses.",
        1,
        200,
        whole=True,
        default=10,
        only_if={"link": ("nearest", "mutual")},
    ),
    Number(
        "radius",
        "Radius",
        "Points at most this far apart are joined.",
        step=0.05,
        unset="automatic",
        only_if={"link": ("radius",)},
    ),
    Flag("gaussian", "Gaussian weights", "An edge of length d weighs exp(−d²/2σ²).", default=True),
    Number(
        "sigma",
        "Width σ",
        "How quickly weights fall with distance.",
        step=0.05,
        unset="automatic",
        only_if={"gaussian": (True,)},
    ),
    Flag("standardise", "Standardise", "Give every coordinate the same spread.", default=False),
)


def similarity_graph(
    points: ArrayLike,
    link: str = "nearest",
    k: int = 10,
    radius: float | None = None,
    gaussian: bool = True,
    sigma: float | None = None,
    standardise: bool = False,
    *,
    names: Sequence[Hashable] | None = None,
    attributes: Mapping[str, Sequence[Any]] | None = None,
) -> Graph:
    """Join the rows of an (n, d) array by their Euclidean distance.

    "nearest" joins two points if either is among the other's k nearest, "mutual" if both are, and
    "radius" if they are at most that far apart. An edge of length d weighs exp(−d²/2σ²). Left
    unset, σ is the mean distance to the k-th neighbour, and the radius is the one within which
    nine points in ten have k neighbours. Equally near points are chosen in a fixed order.

    >>> similarity_graph([[0, 0], [0, 1], [5, 0], [5, 1]], k=1).edges.tolist()
    [[0, 1], [2, 3]]

    Von Luxburg (2007), A tutorial on spectral clustering, sections 2.2 and 8.1.
    """
    given = link, k, radius, gaussian, sigma, standardise
    link, k, radius, gaussian, sigma, standardise = (
        option.check(value) for option, value in zip(SIMILARITY_OPTIONS, given, strict=True)
    )
    if sigma == 0:
        raise SettingError("The setting sigma must be more than 0.")
    coordinates = _checked(points)
    n = len(coordinates)
    if names is not None and len(names) != n:
        raise GraphError(f"There are {count(len(names), 'name')} for {count(n, 'point')}.")
    if standardise:
        spread = coordinates.std(axis=0)
        coordinates = (coordinates - coordinates.mean(axis=0)) / np.where(spread > 0, spread, 1)
    k = min(k, n - 1)
    tree = KDTree(coordinates)
    neighbours, reach = _nearest(tree, k)
    if link == "radius":
        radius = float(np.quantile(reach, 0.9)) if radius is None else radius
        edges, notes = _within(tree, radius), [f"Points at most {radius:.3g} apart are joined."]
    else:
        edges = _chosen_pairs(neighbours, mutual=link == "mutual")
        both = ", if they choose it too" if link == "mutual" else ""
        notes = [f"Each point is joined to its {count(k, 'nearest neighbour')}{both}."]
    weights: Floats = np.ones(len(edges))
    if gaussian:
        sigma = sigma or float(reach.mean()) or 1.0
        weights = _gaussian(coordinates, edges, sigma)
        notes.append(f"Weights are Gaussian, with σ = {sigma:.3g}.")
        if faint := int((weights < FAINTEST).sum()):
            notes.append(f"{count(faint, 'edge')} too long to have any weight left out.")
            edges, weights = edges[weights >= FAINTEST], weights[weights >= FAINTEST]
    if coordinates.shape[1] > 2:
        notes.append("The positions are the first two principal components.")
    nodes = list(range(n) if names is None else names)
    return Graph(nodes, edges, weights, dict(attributes or {}), _in_the_plane(coordinates), notes)


def _checked(points: ArrayLike) -> Floats:
    try:
        coordinates = np.array(points, dtype=np.float64)
    except (TypeError, ValueError):
        raise GraphError("Points must be rows of numbers, all of one length.") from None
    if coordinates.ndim == 1:
        coordinates = coordinates[:, None]
    if coordinates.ndim != 2 or len(coordinates) < 2 or not coordinates.size:
        raise GraphError("A similarity graph needs at least two points, one to a row.")
    # Larger coordinates would overflow when squared.
    if len(bad := np.flatnonzero(~(np.abs(coordinates) < 1e150).all(axis=1))):
        raise GraphError(f"Point {bad[0] + 1} has a coordinate that is missing or infinite.")
    return coordinates


def _nearest(tree: "KDTree[Any, Any]", k: int) -> tuple[Ints, Floats]:
    """Each point's k nearest others, and how far off the last of them is."""
    if tree.n * k > MAX_EDGES:
        raise SettingError(
            f"{count(tree.n, 'point')} with {count(k, 'neighbour')} each could pass the limit of "
            f"{MAX_EDGES:,} edges. Choose fewer neighbours."
        )
    neighbours, reach = np.empty((tree.n, k), np.int64), np.empty(tree.n)
    for start in range(0, tree.n, _CHUNK):
        report("Finding neighbours", start / tree.n)
        rows = np.arange(start, min(start + _CHUNK, tree.n))
        distances, found = map(np.asarray, tree.query(tree.data[rows], k + 1))
        # Among coincident points, a point may find itself late or not at all.
        is_self = found == rows[:, None]
        is_self[~is_self.any(axis=1), -1] = True
        neighbours[rows], reach[rows] = found[~is_self].reshape(-1, k), distances[:, -1]
    return neighbours, reach


def _chosen_pairs(neighbours: Ints, *, mutual: bool) -> Ints:
    n = len(neighbours)
    choosers = np.arange(n)[:, None]
    codes = np.minimum(choosers, neighbours) * n + np.maximum(choosers, neighbours)
    pairs, choices = np.unique(codes, return_counts=True)
    return np.column_stack(np.divmod(pairs[choices > mutual], n))


def _within(tree: "KDTree[Any, Any]", radius: float) -> Ints:
    ends = 0
    for start in range(0, tree.n, _CHUNK):  # Counting first keeps a wide radius out of memory.
        report("Finding neighbours", start / tree.n)
        some = tree.data[start : start + _CHUNK]
        ends += int(np.sum(tree.query_ball_point(some, radius, return_length=True))) - len(some)
        if ends > 2 * MAX_EDGES:
            raise SettingError(
                f"A radius of {radius:.3g} passes the limit of {MAX_EDGES:,} edges. "
                "Choose a smaller one."
            )
    pairs = tree.query_pairs(radius, output_type="ndarray").astype(np.int64)
    return pairs[np.argsort(pairs[:, 0] * tree.n + pairs[:, 1])]


def _gaussian(coordinates: Floats, edges: Ints, sigma: float) -> Floats:
    squares = np.zeros(len(edges))
    with np.errstate(over="ignore"):
        for axis in coordinates.T:  # One at a time, since edges times dimensions can be huge.
            squares += ((axis[edges[:, 0]] - axis[edges[:, 1]]) / sigma) ** 2
    return np.exp(-squares / 2)


def _in_the_plane(coordinates: Floats) -> Floats | None:
    """None for points on a line, where the edges would hide each other."""
    if coordinates.shape[1] <= 2:
        return coordinates if coordinates.shape[1] == 2 else None
    left, spreads, _ = np.linalg.svd(coordinates - coordinates.mean(axis=0), full_matrices=False)
    plane = left[:, :2] * spreads[:2]
    return np.asarray(plane * np.where(plane[0] > 0, -1, 1))
