from collections.abc import Iterator
from functools import partial

from algorithms import bridges, compare, layout, louvain, traits
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Layout, and questions about a result"


def races(seed: int) -> Iterator[Race]:
    for groups, size in ((20, 100), (50, 400)):
        name, graph = inputs.planted(groups, size, 10, seed)
        result = louvain(graph)
        yield Race(f"layout, {name}", Entrant(partial(layout, graph)))
        yield Race(f"traits, {name}", Entrant(partial(traits, graph, result.groups)))
        yield Race(f"bridges, {name}", Entrant(partial(bridges, graph, result.labels)))
    name, graph = inputs.planted(8, 40, 8, seed)
    yield Race(f"compare every method, {name}", Entrant(partial(compare, graph)))
