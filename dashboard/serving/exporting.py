"""The routes that hand results over as files."""

from flask import Blueprint

from dashboard.serving.jobs import Jobs
from dashboard.serving.studio import Studio


def exporting_routes(studio: Studio, jobs: Jobs) -> Blueprint:
    return Blueprint("exporting", __name__)
