"""Running the app under waitress."""

import mimetypes
import os
import socket
import threading
import webbrowser
from pathlib import Path

import click
from waitress.server import create_server

from algorithms import METHODS, layout
from dashboard.app import create_app
from dashboard.samples import SAMPLES

USUAL_PORT = 8050
THREADS, CONNECTIONS = 24, 1000


def serve(host: str, port: int | None, data_dir: Path, *, open_browser: bool) -> None:
    """Serve until interrupted. With no port given, take the usual one or else any free one."""
    # Windows can map these endings to plain text, which browsers refuse to run as modules.
    for ending in (".js", ".mjs"):
        mimetypes.add_type("text/javascript", ending)
    listener = _listen(host, port)
    app, jobs = create_app(data_dir)
    server = create_server(
        app.server,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=os.name != "nt",
    )
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
    click.echo(f"Communiscope is at {address}  (Ctrl+C stops it)")
    threading.Thread(target=_warm_up, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        server.run()
    finally:
        jobs.close()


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
    """Compile the kernels, or load them from disk, in the order a first visit needs them."""
    graph = SAMPLES["textbook"].load()
    layout(graph)
    for method in METHODS.values():
        method.run(graph)
