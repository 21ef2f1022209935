"""The routes that the player draws from."""

from typing import Any

from flask import Blueprint, Response, request

from algorithms import SettingError
from algorithms.declaration import ASK_FIRST_SECONDS, MOST_BYTES, Cost
from algorithms.words import duration
from dashboard.address import View, parse_step
from dashboard.serving.answers import answer, asked_address, in_background
from dashboard.serving.jobs import Jobs
from dashboard.serving.reels import Reels
from dashboard.serving.studio import LARGEST, Studio

HEAVY_SECONDS = 3


def playing_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    routes, reels = Blueprint("playing", __name__), Reels(studio)

    def forecast(view: View) -> Cost:
        if studio.has_run(view):
            return Cost(0)
        return view.method.cost(studio.exhibit(view.graph).graph, view.settings)

    def is_heavy(view: View) -> bool:
        if view.report:  # A report may run the method a hundred times over.
            graph = studio.exhibit(view.graph).graph
            return 100 * view.method.cost(graph, view.settings).seconds > HEAVY_SECONDS
        return forecast(view).seconds > HEAVY_SECONDS

    @routes.post("/story")
    def story() -> Response:
        """A story's header, with the page that holds the address's step."""
        address = asked_address()
        view, step_text = View.parse(address), address.get("step")
        cost = forecast(view)
        too_slow = cost.seconds > ASK_FIRST_SECONDS and not request.get_json().get("anyway")
        if too_slow or cost.bytes > MOST_BYTES:
            return _too_costly(view, cost, studio)

        def work() -> dict[str, Any]:
            reel = reels.reel(view)
            step = parse_step(step_text, reel.last_step)
            number = step // reel.page_size
            return {"header": reels.header(view), "step": step, "page": reels.page(view, number)}

        key = ("story", view.story_key, step_text)
        return in_background(jobs, key, work, heavy=is_heavy(view))

    @routes.post("/page")
    def page() -> Response:
        view, number = View.parse(asked_address()), max(int(request.get_json()["number"]), 0)
        return in_background(
            jobs,
            ("page", view.story_key, number),
            lambda: {"page": reels.page(view, number)},
            heavy=is_heavy(view),
        )

    @routes.post("/still")
    def still() -> Response:
        """The graph alone, to look at while a run is slow or refused."""
        graph_id = asked_address()["graph"]

        def work() -> dict[str, Any]:
            return reels.still(graph_id).whole()

        return in_background(jobs, ("still", graph_id), work)

    @routes.post("/leave")
    def leave() -> Response:
        asked = request.get_json()
        jobs.leave(str(asked["watcher"])[:80], int(asked["ticket"]))
        return answer("ready")

    return routes


def _too_costly(view: View, cost: Cost, studio: Studio) -> Response:
    by_name = {each.name: each for each in view.method.parameters}
    ways = [
        {
            "label": label,
            "changes": {key: by_name[key].format(value) for key, value in settings.items()},
        }
        for label, settings in cost.shortcuts.items()
    ]
    if studio.exhibit(view.graph).graph.components.any():
        largest = studio.exhibit(view.graph + LARGEST).graph
        smaller = view.method.cost(largest, view.settings)
        if smaller.seconds < ASK_FIRST_SECONDS and smaller.bytes <= MOST_BYTES:
            changes = {"graph": view.graph + LARGEST, **view.method.format(view.settings)}
            ways.append({"label": "Use the largest component", "changes": changes})
    if view.method.name != "louvain":
        ways.insert(0, {"label": "Use Louvain", "changes": {"method": "louvain"}})
    try:
        cost.check_fits(view.method.title)
    except SettingError as error:
        return answer("too-large", message=str(error), ways=ways)
    message = f"{view.method.title} would take about {duration(cost.seconds)} on this graph."
    return answer("slow", message=message, ways=ways)
