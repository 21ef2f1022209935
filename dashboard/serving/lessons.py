from pathlib import Path

from flask import Blueprint

from dashboard.serving.jobs import Jobs
from dashboard.serving.studio import Studio


def lesson_routes(studio: Studio, jobs: Jobs, folder: Path | None) -> Blueprint:
    return Blueprint("lessons", __name__)
