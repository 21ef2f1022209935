"""A view's story, as a header and pages, each computed once and cached."""

from typing import Any

import numpy as np

from algorithms import Result
from dashboard.address import View
from dashboard.serving.studio import Studio
from dashboard.stories.reel import Reel
from dashboard.stories.story import Still, Telling


class Reels:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._cache = studio, studio.cache

    def telling(self, view: View, result: Result[Any]) -> Telling:
        return Telling(
            result,
            self._studio.home(view.graph),
            self._studio.exhibit(view.graph).known_in(view),
            view.options,
            view.community_names(result),
            view.as_address(),
            lambda key, compute: self._cache.get((view.graph, key), compute),
        )

    def reel(self, view: View) -> Reel:
        def tell() -> Reel:
            # Before a long run: the one may refuse, and the other is shown meanwhile.
            self._studio.exhibit(view.graph).known_in(view)
            self._studio.home(view.graph)
            return Reel(view.teller.tell(self.telling(view, self._studio.result(view))))

        self._studio.exhibit(view.graph)  # Refuses a graph that has been deleted since.
        return self._cache.get(("reel", view.story_key), tell)

    def header(self, view: View) -> bytes:
        return self._cache.get(("header", view.story_key), lambda: self.reel(view).header())

    def page(self, view: View, number: int) -> bytes:
        key = ("page", view.story_key, number)
        return self._cache.get(key, lambda: self.reel(view).page(number))

    def at_hand(self, view: View) -> Reel | None:
        """The reel, if it and its header need no work."""
        has_header = ("header", view.story_key) in self._cache
        reel: Reel | None = self._cache.peek(("reel", view.story_key))
        return reel if has_header else None

    def has_page(self, view: View, number: int) -> bool:
        return ("page", view.story_key, number) in self._cache

    def still(self, graph_id: str) -> Reel:
        """The graph with no run."""
        graph = self._studio.exhibit(graph_id).graph
        whole = Result[object](graph, np.zeros(graph.node_count, np.int64))
        return Reel(Still(Telling(whole, self._studio.home(graph_id))))
