"""The routes that compare a painting. They are apart from its story, so as never to hold it up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response

from algorithms import Graph, SettingError, rivals
from dashboard.address import View
from dashboard.reports.painting import MOST_NODES, Painting
from dashboard.reports.standing import standing
from dashboard.serving.answers import answer, asked_address, in_background
from dashboard.serving.jobs import Jobs
from dashboard.serving.studio import Studio

Search = Callable[[Graph], list[rivals.Rival]]
SEARCHES: dict[str, tuple[Search, ...]] = {
    "communities": (rivals.method_partitions, rivals.best_partitions),
    "cut": (rivals.method_cuts, rivals.best_cuts),
}


def standing_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    routes = Blueprint("standing", __name__)

    def asked() -> tuple[View, Graph, list[Search]]:
        """The view, its graph, and the searches still to be made."""
        view = View.parse(asked_address() | {"report": "yours"})
        graph = studio.exhibit(view.graph).graph
        if graph.node_count > MOST_NODES:
            raise SettingError(f"Painting is for graphs of up to {MOST_NODES} nodes.")
        searches = SEARCHES[view.options["goal"]]
        return view, graph, [each for each in searches if _key(view, each) not in studio.cache]

    def found(view: View, graph: Graph, search: Search) -> list[rivals.Rival]:
        return studio.cache.get(_key(view, search), partial(search, graph))

    @routes.post("/standing")
    def table() -> Response:
        """At once, from the rivals found so far."""
        view, graph, left = asked()
        goal, known = view.options["goal"], studio.exhibit(view.graph).known_in(view)
        painting = Painting.asked(view.options, studio.result(view), known)
        done = [search for search in SEARCHES[goal] if search not in left]
        others = [each for search in done for each in found(view, graph, search)]
        section = standing(graph, painting, goal, known, others, searching=bool(left))
        return answer("ready", section=section, more=bool(left))

    @routes.post("/rivals")
    def search() -> Response:
        """Make the next search. Its job does not depend on the painting, so strokes leave it be."""
        view, graph, left = asked()
        if not left:
            return answer("ready")

        def work() -> dict[str, Any]:
            found(view, graph, left[0])
            return {}

        return in_background(jobs, _key(view, left[0]), work, heavy=True)

    return routes


def _key(view: View, search: Search) -> tuple[str, str, str]:
    return "rivals", view.graph, search.__name__
