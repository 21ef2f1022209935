import itertools
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.driving import running_app
from benchmarks.race import Entrant, Race
from tests.browser.driving import App

TITLE = "Louvain through the page, from the action to the finished picture, and on the command line"


def _upload(app: App, path: Path, runs: Iterator[int]) -> None:
    path.write_text(
        f"{path.read_text()}extra{next(runs)} 1\n"
    )  # A new graph, so nothing is cached.
    before = app.address.get("graph")
    app.page.locator("input[type=file]").first.set_input_files(path)
    app.page.wait_for_function(f"!location.search.includes('graph={before}')")
    app.settle()


def _go(app: App, runs: Iterator[int], **changes: str | None) -> None:
    """Change the address as a button would, with a new seed so that nothing is cached."""
    app.page.evaluate(
        "(changes) => document.querySelector('#player').player.host.change(changes)",
        {"seed": str(next(runs)), **changes},
    )
    app.settle()


def _step(app: App) -> None:
    app.page.evaluate("""async () => {
        const { player } = document.querySelector('#player');
        player.clock.seek(1 + (player.clock.step % 5));
        do await new Promise(requestAnimationFrame); while (!player.settled);
    }""")


def races(seed: int) -> Iterator[Race]:
    runs = itertools.count(1)
    with running_app(reduced_motion="reduce") as app, tempfile.TemporaryDirectory() as folder:
        for groups, size in ((5, 24), (20, 50), (50, 200)):
            name, graph = inputs.planted(groups, size, 10, seed)
            path = Path(folder, "graph.txt")
            path.write_text("".join(f"{u} {v}\n" for u, v in graph.edges.tolist()))
            command = [sys.executable, "-m", "dashboard", "run", path, "--method", "louvain"]
            app.open(graph="karate", method="louvain")
            for action, run in {
                "open the file": partial(_upload, app, path, runs),
                "change a setting": partial(_go, app, runs),
                "step": partial(_step, app),
                "communities report": partial(_go, app, runs, report="communities"),
                "measures report": partial(_go, app, runs, report="measures"),
                "side by side": partial(_go, app, runs, report=None, page="compare", view="pair"),
                "`communiscope run`": partial(subprocess.check_output, command),
            }.items():
                yield Race(f"{name}: {action}", Entrant(run))
