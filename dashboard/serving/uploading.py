"""The route that takes a graph file."""

import tempfile
from pathlib import Path

from flask import Blueprint, Response, request

from algorithms import read_graph
from dashboard.serving.answers import answer
from dashboard.serving.archive import Reading
from dashboard.serving.recipes import File, Recipe
from dashboard.serving.studio import Studio


def uploading_routes(studio: Studio) -> Blueprint:
    routes = Blueprint("uploading", __name__)

    @routes.post("/upload")
    def upload() -> Response:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "upload")
            path.write_bytes(request.get_data())
            graph = read_graph(path)
        source = File.of(request.args["name"], request.get_data())
        reading = Reading(source.name, graph, Recipe("edges", source), None)
        return answer("ready", graph=studio.store.add(reading, {source.digest: request.get_data()}))

    return routes
