"""The Dash app: the page, and the routes that its player calls."""

from importlib import resources
from pathlib import Path

from dash import Dash
from flask import Blueprint

from algorithms import GraphError, SettingError
from dashboard.serving.answers import refusal
from dashboard.serving.cache import Cache
from dashboard.serving.exporting import exporting_routes
from dashboard.serving.jobs import Jobs
from dashboard.serving.pictures import picture_routes
from dashboard.serving.playing import playing_routes
from dashboard.serving.reporting import reporting_routes
from dashboard.serving.store import Store
from dashboard.serving.studio import Studio
from dashboard.serving.uploading import uploading_routes
from dashboard.shell import page, sidebar


def create_app(data_dir: Path) -> tuple[Dash, Jobs]:
    """The app, and its jobs, which the caller closes when it stops serving."""
    studio, jobs = Studio(Store(data_dir), Cache()), Jobs()
    app = Dash(
        __name__,
        title="Communiscope",
        update_title=None,
        assets_folder=str(resources.files("dashboard.assets")),
        # Only main.mjs is loaded by the page; it imports the modules in these folders.
        assets_path_ignore=["^player$", "^shell$", "^opening$", "^exporting$"],
        meta_tags=[{"name": "viewport", "content": "width=device-width, initial-scale=1"}],
        index_string=page.INDEX,
        suppress_callback_exceptions=True,
    )
    app.layout = page.layout()
    sidebar.connect(app, studio)

    api = Blueprint("api", __name__, url_prefix="/api")
    for routes in (
        playing_routes(studio, jobs),
        reporting_routes(studio, jobs),
        exporting_routes(studio, jobs),
        uploading_routes(studio),
        picture_routes(studio),
    ):
        api.register_blueprint(routes)
    for error in (GraphError, SettingError):
        api.register_error_handler(error, refusal)
    app.server.register_blueprint(api)
    return app, jobs
