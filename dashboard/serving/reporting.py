"""The route that the reports draw from."""

from flask import Blueprint

from dashboard.serving.jobs import Jobs
from dashboard.serving.studio import Studio


def reporting_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    return Blueprint("reporting", __name__)
