"""From a view to its graph, layout, run and pages, each computed once and cached."""

from dataclasses import dataclass

import numpy as np

from algorithms import Graph, Result, SettingError, layout
from algorithms.arrays import Floats
from algorithms.measures.known import groupings, known_grouping
from dashboard.address import View
from dashboard.samples import SAMPLES
from dashboard.serving.cache import Cache
from dashboard.serving.store import Store
from dashboard.stories import TELLERS
from dashboard.stories.reel import Reel
from dashboard.stories.story import Still, Telling

LARGEST = ".largest"
"""After a graph's id, names that graph's largest component."""


@dataclass(frozen=True)
class Exhibit:
    """A graph that an address can name."""

    title: str
    graph: Graph
    groupings: list[str]
    """The attributes that could serve as the known grouping."""
    known: str | None

    def known_in(self, view: View) -> str | None:
        if view.known and view.known not in self.graph.attributes:
            raise SettingError(f"This graph has no node attribute “{view.known[:40]}”.")
        return self.known if view.known is None else view.known or None


class Studio:
    def __init__(self, store: Store, cache: Cache) -> None:
        self.store, self.cache = store, cache

    def exhibit(self, graph_id: str) -> Exhibit:
        def load() -> Exhibit:
            if graph_id.endswith(LARGEST) and not graph_id.endswith(LARGEST * 2):
                whole = self.exhibit(graph_id.removesuffix(LARGEST))
                title, known = f"{whole.title}, largest component", whole.known
                graph = whole.graph.subgraph(np.flatnonzero(whole.graph.components == 0))
            elif sample := SAMPLES.get(graph_id):
                title, graph, known = sample.title, sample.load(), sample.known
            else:
                title, graph = self.store.load(graph_id)
                known = known_grouping(graph)
            return Exhibit(title, graph, groupings(graph), known)

        return self.cache.get(("graph", graph_id), load)

    def home(self, graph_id: str) -> Floats:
        return self.cache.get(("layout", graph_id), lambda: layout(self.exhibit(graph_id).graph))

    def has_run(self, view: View) -> bool:
        return ("run", view.run_key) in self.cache

    def result(self, view: View) -> Result[object]:
        graph = self.exhibit(view.graph).graph
        return self.cache.get(
            ("run", view.run_key), lambda: view.method.run(graph, **view.settings, record=True)
        )

    def reel(self, view: View) -> Reel:
        def tell() -> Reel:
            known, home = self.exhibit(view.graph).known_in(view), self.home(view.graph)
            telling = Telling(self.result(view), home, known, view.options)
            return Reel(TELLERS[view.method.name].tell(telling))

        return self.cache.get(("reel", view.story_key), tell)

    def header(self, view: View) -> bytes:
        return self.cache.get(("header", view.story_key), self.reel(view).header)

    def page(self, view: View, number: int) -> bytes:
        return self.cache.get(
            ("page", view.story_key, number), lambda: self.reel(view).page(number)
        )

    def still(self, graph_id: str) -> Reel:
        """The graph with no run."""
        graph = self.exhibit(graph_id).graph
        whole = Result[object](graph, np.zeros(graph.node_count, np.int64))
        return Reel(Still(Telling(whole, self.home(graph_id))))
