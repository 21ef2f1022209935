"""The raw records that every reader yields, and the one function that makes them a graph."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.errors import GraphError
from algorithms.graph import Graph
from algorithms.words import count


@dataclass
class Records:
    """Nodes and edges as the source gave them, with repeats and unchecked weights."""

    nodes: Sequence[Hashable]
    ends: Ints
    """(records, 2) indices into `nodes`."""
    weights: Sequence[Any] | Floats | None = None
    attributes: dict[str, Sequence[Any]] = field(default_factory=dict)
    positions: Floats | None = None
    directed: bool = False
    notes: list[str] = field(default_factory=list)


def build_graph(records: Records, *, weighted: bool = True) -> Graph:
    """Check the weights, merge repeated and opposite edges, and note what changed."""
    notes = list(records.notes)
    if records.directed:
        notes.append("Edge directions were dropped.")
    ends = np.ascontiguousarray(records.ends, dtype=np.int64)
    weights = _checked_weights(records) if weighted else np.ones(len(ends))
    if zeros := int((weights == 0).sum()):
        notes.append(f"{count(zeros, 'edge')} of weight 0 left out; the nodes stay.")
        ends, weights = ends[weights > 0], weights[weights > 0]
    edges, weights = _merge(len(records.nodes), ends, weights, notes)
    return Graph(list(records.nodes), edges, weights, records.attributes, records.positions, notes)


def _checked_weights(records: Records) -> Floats:
    if records.weights is None:
        return np.ones(len(records.ends))
    try:
        weights = np.array(records.weights, dtype=np.float64)
    except (TypeError, ValueError):
        weights = np.array([_number_or_nan(weight) for weight in records.weights])
    bad = np.flatnonzero(~np.isfinite(weights) | (weights < 0))
    if len(bad):
        source, target = (records.nodes[end] for end in records.ends[bad[0]])
        raise GraphError(
            f"The edge {source} – {target} has weight {records.weights[bad[0]]}, but a weight "
            "must be a positive number."
        )
    return weights


def _number_or_nan(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return np.nan


def _merge(node_count: int, ends: Ints, weights: Floats, notes: list[str]) -> tuple[Ints, Floats]:
    pairs = ends.min(axis=1, initial=node_count) * node_count + ends.max(axis=1, initial=0)
    _, first, edge_of = np.unique(pairs, return_index=True, return_inverse=True)
    repeats = len(ends) - len(first)
    if not repeats:
        return ends, weights
    if (weights == 1).all():
        merged = weights[first]
        notes.append(f"{count(repeats, 'repeated or opposite edge')} merged.")
    elif _lists_both_ways(ends, weights, first, edge_of):
        merged = weights[first]
        notes.append("Every edge was listed both ways with one weight, and is kept once.")
    else:
        merged = np.bincount(edge_of, weights).astype(np.float64)
        notes.append(f"{count(repeats, 'repeated or opposite edge')} merged, adding weights.")
    in_given_order = np.argsort(first)
    return ends[first[in_given_order]], merged[in_given_order]


def _lists_both_ways(ends: Ints, weights: Floats, first: Ints, edge_of: Ints) -> bool:
    direction = np.sign(ends[:, 0] - ends[:, 1])
    listings = np.bincount(edge_of)
    return bool(
        np.where(direction[first] == 0, listings <= 2, listings == 2).all()
        and direction.any()
        and not np.bincount(edge_of, direction).any()
        and np.allclose(weights, weights[first][edge_of], rtol=1e-6, atol=0)
    )
