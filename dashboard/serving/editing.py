from flask import Blueprint

from dashboard.serving.jobs import Jobs
from dashboard.serving.studio import Studio


def editing_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    return Blueprint("editing", __name__)
