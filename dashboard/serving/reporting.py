"""The routes of the Compare page, and the download of any table."""

import io
import re
from typing import Any

from flask import Blueprint, Response, abort, request, send_file

from algorithms import METHODS
from algorithms.writing.tables import table_bytes
from dashboard.address import View
from dashboard.serving.answers import asked_address, in_background
from dashboard.serving.comparing import Comparison
from dashboard.serving.jobs import Jobs
from dashboard.serving.reels import Reels
from dashboard.serving.studio import Studio
from dashboard.stories import palette

HEAVY_FROM_EDGES = 2000


def reporting_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    routes = Blueprint("reporting", __name__)

    def is_heavy(address: dict[str, str]) -> bool:
        return studio.exhibit(View.parse(address).graph).graph.edge_count > HEAVY_FROM_EDGES

    @routes.post("/overview")
    def overview() -> Response:
        """The page asks for one more method each time, so that the table fills as they finish."""
        address, methods = asked_address(), int(request.get_json()["methods"])

        def work() -> dict[str, Any]:
            sections = Comparison(studio, address).overview(methods)
            return {
                "sections": sections,
                "palette": palette.FOR_PLAYER,
                "more": methods < len(METHODS),
            }

        key = ("overview", methods, *sorted(address.items()))
        return in_background(jobs, key, work, heavy=is_heavy(address))

    @routes.post("/pair")
    def pair() -> Response:
        address = asked_address()

        def work() -> dict[str, Any]:
            found, sides = Comparison(studio, address).pair()
            return {
                "sections": found.sections(),
                "palette": palette.FOR_PLAYER,
                "sides": sides,
                "order": found.order,
                "marked": found.matching.disagreeing.tolist(),
            }

        return in_background(
            jobs, ("pair", *sorted(address.items())), work, heavy=is_heavy(address)
        )

    @routes.get("/table.<any(csv, xlsx):ending>")
    def table(ending: Any) -> Response:
        address, place = request.args.to_dict(), request.args.get("section", 0, int)
        if address.get("page") != "compare":
            sections = Reels(studio).reel(View.parse(address)).story.sections
        elif address.get("view") == "pair":
            sections = Comparison(studio, address).pair()[0].sections()
        else:
            sections = Comparison(studio, address).overview(cached_only=True)
        if not 0 <= place < len(sections):
            abort(404)
        name = "-".join(re.findall(r"[a-z0-9]+", sections[place].title.lower())) or "table"
        content = io.BytesIO(table_bytes(sections[place].columns(), ending))
        return send_file(content, as_attachment=True, download_name=f"{name}.{ending}")

    return routes
