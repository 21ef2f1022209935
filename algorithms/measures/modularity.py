"""Modularity: the share of weight inside communities, less what degrees alone would put there."""

import math

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.convert import GraphLike, as_graph
from algorithms.errors import SettingError
from algorithms.graph import Graph
from algorithms.partition import Grouping, labels_from


def modularity(graph: GraphLike, communities: Grouping, resolution: float = 1.0) -> float:
    """Q = sum over communities of m_c/m - resolution * (vol_c / 2m)^2, or NaN with no edges.

    `communities` is a list of sets of nodes, a label per node, or a node attribute's name.
    Newman and Girvan, "Finding and evaluating community structure in networks" (2004).

    >>> modularity(["ab", "cd"], [{"a", "b"}, {"c", "d"}])
    0.5
    """
    graph = as_graph(graph)
    labels = labels_from(graph, communities)
    if (labels < 0).any():
        raise SettingError(f"“{graph.names[labels.argmin()]}” is in no community.")
    return modularity_of_labels(graph, labels, resolution)


def modularity_of_labels(graph: Graph, labels: Ints, resolution: float = 1.0) -> float:
    coverage, expected = modularity_terms(graph, labels)
    return coverage - resolution * expected


def modularity_terms(graph: Graph, labels: Ints) -> tuple[float, float]:
    """The share of weight inside communities, and the share that the null model expects."""
    if not graph.edge_count:
        return math.nan, math.nan
    inside = labels[graph.edges[:, 0]] == labels[graph.edges[:, 1]]
    shares = volumes(graph, labels) / (2 * graph.total_weight)
    return float((graph.weights * inside).sum() / graph.total_weight), float((shares**2).sum())


def volumes(graph: Graph, labels: Ints) -> Floats:
    """Each community's sum of degrees."""
    return np.bincount(labels, graph.degrees).astype(np.float64)
