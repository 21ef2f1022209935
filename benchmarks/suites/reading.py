import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import igraph

from algorithms import read_graph
from benchmarks.files import lines, random_rows
from benchmarks.race import Entrant, Race

TITLE = "Reading a large table"
ROWS = 1_000_000


def races(seed: int) -> Iterator[Race]:
    _, rows = random_rows(ROWS, seed)
    with tempfile.TemporaryDirectory() as folder:
        for title, form in (("numbers", "{},{}"), ("weighted names", "n{},n{},{}")):
            table, ncol = Path(folder, "large.csv"), Path(folder, "large.ncol")
            table.write_text(text := lines(form, rows))
            # Read_Ncol takes spaces only, and leaves repeated edges as they are.
            ncol.write_text(text.replace(",", " "))
            peer = Entrant(partial(igraph.Graph.Read_Ncol, str(ncol), directed=False))
            ours = Entrant(partial(read_graph, table))
            yield Race(f"CSV of {title}, {ROWS:,} rows", ours, {"igraph": peer})
