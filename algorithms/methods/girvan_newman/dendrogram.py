"""The tree of splits that a Girvan-Newman run leaves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Ints
from algorithms.graph import Graph
from algorithms.methods.girvan_newman.remainder import Split


class Dendrogram(NamedTuple):
    """Communities are numbered as they appear, the graph's components first."""

    leaves: Ints
    """Each node's community after the last step."""
    parent: Ints
    """The community that each one broke away from; itself for a component."""
    born: Ints
    """After how many steps each community appeared."""

    @classmethod
    def of(cls, graph: Graph, leaves: Ints, splits: Sequence[Sequence[Split]]) -> "Dendrogram":
        """From the splits of each step."""
        components = range(graph.components.max(initial=-1) + 1)
        later = [(split.kept, step) for step, made in enumerate(splits, 1) for split in made]
        table = np.array([(each, 0) for each in components] + later, np.int64).reshape(-1, 2)
        return cls(leaves, table[:, 0], table[:, 1])

    def labels_after(self, steps: int) -> Ints:
        """Each node's community after this many steps."""
        ancestor = np.where(self.born <= steps, np.arange(len(self.born)), self.parent)
        while not np.array_equal(further := ancestor[ancestor], ancestor):
            ancestor = further
        return ancestor[self.leaves]

    def spans(self) -> tuple[Ints, Ints]:
        """Each community's first row and size at birth, with nodes ordered so no branches cross."""
        sizes = np.bincount(self.leaves, minlength=len(self.born))
        for community in np.flatnonzero(self.born)[::-1]:
            sizes[self.parent[community]] += sizes[community]
        ends = np.cumsum(sizes)
        starts = ends - sizes
        for community in np.flatnonzero(self.born):
            parent = self.parent[community]
            ends[community] = ends[parent]
            starts[community] = ends[parent] = ends[parent] - sizes[community]
        return starts, sizes
