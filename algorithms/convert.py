"""Graphs from Python objects."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from algorithms.errors import GraphError
from algorithms.graph import Graph
from algorithms.reading.records import Records, build_graph, is_directed

GraphLike: TypeAlias = Any
"""A `Graph`, a NetworkX graph, a SciPy sparse matrix, or (u, v) or (u, v, weight) rows."""


def as_graph(thing: GraphLike, *, weighted: bool = True) -> Graph:
    """A `Graph` from a NetworkX graph, a SciPy sparse matrix, or (u, v[, weight]) rows.

    The nodes are the caller's own objects; a matrix's nodes are its row numbers.

    >>> as_graph([("a", "b"), ("b", "c", 2.5)])
    <Graph: 3 nodes, 2 edges, weighted>
    """
    if isinstance(thing, Graph):
        if weighted:
            return thing
        ones = np.ones(thing.edge_count)
        return Graph(thing.nodes, thing.edges, ones, thing.attributes, thing.positions, thing.notes)
    if sparse.issparse(thing):
        records = _matrix_records(thing)
    elif hasattr(thing, "is_multigraph"):
        records = _networkx_records(thing)
    elif isinstance(thing, Iterable) and not isinstance(thing, str | bytes):
        records = _row_records(thing)
    else:
        raise GraphError(
            f"A {type(thing).__name__} is not a graph. Give a NetworkX graph, a SciPy sparse "
            "matrix or (u, v[, weight]) rows; read_graph opens files."
        )
    return build_graph(records, weighted=weighted)


def _matrix_records(matrix: Any) -> Records:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise GraphError(f"An adjacency matrix must be square; this one has shape {matrix.shape}.")
    entries = sparse.coo_array(matrix, dtype=np.float64, copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    records = Records(range(matrix.shape[0]), np.column_stack(entries.coords), entries.data)
    records.directed = is_directed(records)
    return records


def _networkx_records(graph: Any) -> Records:
    records = _row_records(graph.edges(data="weight", default=1), graph.nodes)
    data = [attributes for _, attributes in graph.nodes(data=True)]
    keys = dict.fromkeys(key for attributes in data for key in attributes)
    records.attributes = {str(key): [attributes.get(key) for attributes in data] for key in keys}
    records.directed = graph.is_directed()
    return records


def _row_records(rows: Iterable[Any], nodes: Iterable[Hashable] = ()) -> Records:
    index = {node: place for place, node in enumerate(nodes)}
    ends: list[int] = []
    weights: list[Any] = []
    for number, row in enumerate(rows.tolist() if isinstance(rows, np.ndarray) else rows, 1):
        try:
            source, target, weight = (*row, 1) if len(row) == 2 else row
            ends += (index.setdefault(source, len(index)), index.setdefault(target, len(index)))
        except (TypeError, ValueError):
            raise GraphError(f"Row {number} is not (u, v) or (u, v, weight): {row!r:.60}") from None
        weights.append(weight.get("weight", 1) if isinstance(weight, dict) else weight)
    return Records(list(index), np.array(ends, dtype=np.int64).reshape(-1, 2), weights)
