"""A view's story, as a header and pages, each computed once and cached."""

import numpy as np

from algorithms import Result
from dashboard.address import View
from dashboard.serving.studio import Studio
from dashboard.stories.reel import Reel
from dashboard.stories.story import Still, Telling


class Reels:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._cache = studio, studio.cache

    def reel(self, view: View) -> Reel:
        def tell() -> Reel:
            studio = self._studio
            known, home = studio.exhibit(view.graph).known_in(view), studio.home(view.graph)
            result = studio.result(view)
            names = view.community_names(result)
            telling = Telling(
                result,
                home,
                known,
                view.options,
                names,
                view.as_address(),
                lambda key, compute: self._cache.get((view.graph, key), compute),
            )
            return Reel(view.teller.tell(telling))

        self._studio.exhibit(view.graph)  # Refuses a graph that has been deleted since.
        return self._cache.get(("reel", view.story_key), tell)

    def header(self, view: View) -> bytes:
        return self._cache.get(("header", view.story_key), lambda: self.reel(view).header())

    def page(self, view: View, number: int) -> bytes:
        key = ("page", view.story_key, number)
        return self._cache.get(key, lambda: self.reel(view).page(number))

    def still(self, graph_id: str) -> Reel:
        """The graph with no run."""
        graph = self._studio.exhibit(graph_id).graph
        whole = Result[object](graph, np.zeros(graph.node_count, np.int64))
        return Reel(Still(Telling(whole, self._studio.home(graph_id))))
