"""Partitions as label arrays: numbering them, and converting to and from groups."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from algorithms.arrays import Ints
from algorithms.errors import SettingError

if TYPE_CHECKING:
    from algorithms.graph import Graph

Grouping: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]
"""An attribute's name, a label per node, a node-to-label mapping, or groups of nodes."""


def by_falling_size(labels: Ints) -> Ints:
    """Renumber labels from 0, largest group first; equal sizes go by their first node."""
    sizes = np.bincount(labels)
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    rank = np.empty(len(sizes), np.int64)
    rank[np.lexsort((first, -sizes))] = np.arange(len(sizes))
    return rank[labels]


def groups_of(labels: Ints) -> list[Ints]:
    """The node indices under each label from 0 to the highest."""
    if not len(labels):
        return []
    return list(np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1]))


def encode(values: Iterable[Any]) -> Ints:
    """Number any labels from 0. None, NaN and empty text are unknown, and become -1."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iub":
        return np.unique(values, return_inverse=True)[1]
    codes: dict[Hashable, int] = {}
    return np.array(
        [-1 if _is_unknown(value) else codes.setdefault(value, len(codes)) for value in values],
        dtype=np.int64,
    )


def _is_unknown(value: object) -> bool:
    return value is None or value == "" or (isinstance(value, float) and np.isnan(value))


def labels_from(graph: "Graph", grouping: Grouping) -> Ints:
    """One label per node from any way of writing a grouping; -1 for nodes that it leaves out."""
    if isinstance(grouping, str):
        if grouping not in graph.attributes:
            raise SettingError(f"The graph has no node attribute called “{grouping}”.")
        return encode(graph.attributes[grouping])
    if isinstance(grouping, Mapping):
        return encode(grouping.get(node) for node in graph.nodes)
    items: Collection[Any] = grouping if isinstance(grouping, np.ndarray) else list(grouping)
    if len(items) and all(isinstance(item, Set | list | tuple | np.ndarray) for item in items):
        return _labels_of_groups(graph, items)
    if len(items) != graph.node_count:
        raise SettingError(f"There are {len(items)} labels for {graph.node_count} nodes.")
    return encode(items)


def _labels_of_groups(graph: "Graph", groups: Iterable[Iterable[Hashable]]) -> Ints:
    labels = np.full(graph.node_count, -1)
    for label, group in enumerate(groups):
        for node in group:
            if node not in graph.index:
                raise SettingError(f"“{node}” is not a node of this graph.")
            if labels[graph.index[node]] not in (-1, label):
                raise SettingError(f"“{node}” is in two communities; a partition is needed.")
            labels[graph.index[node]] = label
    return labels


def complete(labels: Ints) -> Ints:
    """Give each unlabelled node a community of its own."""
    return np.where(labels >= 0, labels, labels.max(initial=-1) + np.cumsum(labels < 0))
