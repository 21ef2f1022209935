from collections.abc import Iterator
from functools import partial

from algorithms import METHODS
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Recording the steps, beside the same run unrecorded"


def races(seed: int) -> Iterator[Race]:
    for method, groups, size in (
        ("girvan-newman", 8, 40),
        ("louvain", 50, 200),
        ("spectral", 10, 200),
    ):
        name, graph = inputs.planted(groups, size, 8, seed)
        run = partial(METHODS[method].run, graph)
        yield Race(
            f"{method}, {name}", Entrant(partial(run, record=True)), {"unrecorded": Entrant(run)}
        )
