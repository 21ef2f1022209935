"""Running the app under waitress."""

import mimetypes
import os
import socket
import threading
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

import click
from flask import Flask, redirect, request
from waitress.server import create_server
from werkzeug import Response

from algorithms import METHODS, layout
from algorithms.reading.limits import MAX_BYTES
from dashboard.address import DEFAULTS
from dashboard.app import create_app
from dashboard.samples import SAMPLES
from dashboard.serving.site import Site
from dashboard.serving.store import Quota, size_text

USUAL_PORT = 8050
THREADS, CONNECTIONS = 24, 1000
FIRST_METHODS = ("girvan-newman", "louvain", "spectral")


def serve(
    site: Site,
    port: int | None,
    data_dir: Path,
    quota: Quota,
    first_view: Mapping[str, str] | None = None,
    *,
    open_browser: bool,
    lessons: Path | None = None,
) -> None:
    """Serve until interrupted. With no port given, take the usual one or else any free one.

    `first_view` is the address that a visit with none is sent to.
    """
    # Windows can map these endings to plain text, which browsers refuse to run as modules.
    for ending in (".js", ".mjs"):
        mimetypes.add_type("text/javascript", ending)
    with _listen(site.host, port) as listener:
        app, jobs = create_app(data_dir, site, quota, lessons)
        if first_view:
            _start_at(app.server, f"{site.prefix}?{urlencode(first_view)}")
        server = create_server(
            app.server,
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=os.name != "nt",
            max_request_body_size=MAX_BYTES + 1,
            # Taken off a path that has it, so a proxy may pass the prefix on or strip it.
            url_prefix=site.prefix.rstrip("/"),
        )
        host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(site.host, site.host)
        host = f"[{host}]" if ":" in host else host
        address = f"http://{host}:{listener.getsockname()[1]}{site.prefix}"
        click.echo(f"Communiscope is at {address}  (Ctrl+C stops it)")
        if site.shared:
            where = f" at {site.public_url}" if site.public_url else ""
            room = size_text(quota.per_owner)
            click.echo(f"It is shared{where}. Each browser may keep {room} of uploads.")
        threading.Thread(target=_warm_up, daemon=True).start()
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            server.run()
        finally:
            jobs.close()


def _start_at(server: Flask, address: str) -> None:
    @server.before_request
    def send_on() -> Response | None:
        return redirect(address) if request.path == "/" and not request.args else None


def _listen(host: str, port: int | None) -> socket.socket:
    """`create_server` shares no port on Windows, so a taken one is noticed there too."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for choice in (USUAL_PORT, 0) if port is None else (port,):
        try:
            return socket.create_server((host, choice), family=family, backlog=CONNECTIONS)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    raise click.ClickException(
        f"Cannot listen on {host}, port {port}: {cause}. Try another --port, or leave it out."
    )


def _warm_up() -> None:
    """Compile what a first visit needs, or load it from disk, in the order it is needed.

    Other methods compile when chosen: only one kernel compiles at a time, and a visitor's
    would have to wait.
    """
    graph = SAMPLES[DEFAULTS["graph"]].load()
    layout(graph)
    for name in FIRST_METHODS:
        METHODS[name].run(graph, record=True)
