"""The commands for running a server."""

from pathlib import Path

import click
import platformdirs


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8050, or else a free one]")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_data_path("communiscope", appauthor=False),
    show_default=True,
    help="Where uploads are kept.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(port: int | None, host: str, data_dir: Path, no_browser: bool) -> None:
    """Start the app."""
    from dashboard.serving import server  # Dash is slow to import, and --help does not need it.

    server.serve(host, port, data_dir, open_browser=not no_browser)


COMMANDS = [serve]
