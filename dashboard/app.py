"""The Dash app: the page, and the routes that its player calls."""

import logging
from importlib import resources
from pathlib import Path

from dash import Dash
from flask import Blueprint, Flask, Response, request
from flask_compress import Compress

from algorithms import GraphError, SettingError
from dashboard.serving.answers import refusal
from dashboard.serving.cache import Cache
from dashboard.serving.editing import editing_routes
from dashboard.serving.exporting import exporting_routes
from dashboard.serving.jobs import Jobs
from dashboard.serving.lessons import lesson_routes
from dashboard.serving.pictures import picture_routes
from dashboard.serving.playing import playing_routes
from dashboard.serving.reporting import reporting_routes
from dashboard.serving.site import Site, guard
from dashboard.serving.store import Quota, Store
from dashboard.serving.studio import Studio
from dashboard.serving.uploading import uploading_routes
from dashboard.shell import page, sidebar

A_YEAR = 365 * 86_400
# What reading a request's JSON raises when it has the wrong shape. Work fails inside its job.
MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)

log = logging.getLogger(__name__)


def create_app(
    data_dir: Path,
    site: Site | None = None,
    quota: Quota | None = None,
    lessons: Path | None = None,
) -> tuple[Dash, Jobs]:
    """The app, and its jobs, which the caller closes when it stops serving."""
    site = site or Site()
    studio, jobs = Studio(Store(data_dir, quota), Cache()), Jobs()
    app = Dash(
        __name__,
        title="Communiscope",
        update_title=None,
        assets_folder=str(resources.files("dashboard.assets")),
        # The page loads the styles and main.mjs, which imports the other folders' modules.
        assets_path_ignore=["^(?!styles$)"],
        meta_tags=[{"name": "viewport", "content": "width=device-width, initial-scale=1"}],
        index_string=page.INDEX,
        suppress_callback_exceptions=True,
        routes_pathname_prefix="/",
        requests_pathname_prefix=site.prefix,
        enable_mcp=False,
    )
    # Named here, so that no DASH_ variable in the environment can switch them on.
    app.enable_dev_tools(
        debug=False,
        dev_tools_ui=False,
        dev_tools_hot_reload=False,
        dev_tools_disable_version_check=True,
    )
    guard(app.server, site)
    _send_less(app.server, site)
    app.layout = page.layout()
    sidebar.connect(app, studio)

    api = Blueprint("api", __name__, url_prefix="/api")
    for routes in (
        playing_routes(studio, jobs),
        reporting_routes(studio, jobs),
        exporting_routes(studio, jobs),
        uploading_routes(studio, jobs),
        editing_routes(studio, jobs),
        lesson_routes(studio, jobs, lessons),
        picture_routes(studio),
    ):
        api.register_blueprint(routes)
    for error in (GraphError, SettingError):
        api.register_error_handler(error, refusal)
    for fault in MALFORMED:
        api.register_error_handler(fault, _bad_request)
    app.server.register_blueprint(api)
    return app, jobs


def _bad_request(error: Exception) -> Response:
    log.warning("Refused a malformed request to %s: %.200r", request.endpoint, error)
    return Response("The request is malformed.", 400, mimetype="text/plain")


def _send_less(server: Flask, site: Site) -> None:
    """Compress text, and let browsers keep static files for as long as they stay the same."""
    assets = "_dash_assets.static"
    static = ["text/html", "text/css", "text/javascript", "application/javascript", "image/svg+xml"]
    server.config.update(
        # Within one machine, a page of scenes travels faster than it can be compressed.
        COMPRESS_MIMETYPES=static + ["application/json"] * site.shared,
        COMPRESS_STREAMING_ENDPOINT_CONDITIONAL=[assets, "api.pictures.plotly_script"],
        COMPRESS_LEVEL=4,
    )
    Compress(server)

    @server.after_request
    def keep(response: Response) -> Response:
        # Dash adds the file's time to these. Imported modules are checked by their ETags.
        if request.endpoint == assets and "m" in request.args and response.status_code == 200:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}"
        return response
