"""Running every method that suits a graph, and timing each."""

import time
from dataclasses import dataclass
from typing import Any

from algorithms.catalogue import METHODS
from algorithms.convert import GraphLike, as_graph
from algorithms.declaration import MOST_BYTES, Method
from algorithms.errors import SettingError
from algorithms.generators import barbell
from algorithms.graph import Graph
from algorithms.result import Result

MOST_SECONDS = 20.0


@dataclass(frozen=True)
class Trial:
    """One method's run with its default settings, or why there was none."""

    method: Method
    result: Result[Any] | None = None
    seconds: float = 0.0
    skipped: str = ""


def in_running_order(graph: Graph) -> list[Method]:
    """Every method, the one forecast to be quickest first."""
    return sorted(METHODS.values(), key=lambda each: each.cost(graph, each.parse({})).seconds)


def try_method(graph: Graph, method: Method, most_seconds: float = MOST_SECONDS) -> Trial:
    cost = method.cost(graph, method.parse({}))
    if cost.bytes > MOST_BYTES:
        return Trial(method, skipped="needs too much memory")
    if cost.seconds > most_seconds:
        return Trial(method, seconds=cost.seconds, skipped="too slow")
    method.run(barbell(4, 1))  # Loads its kernels, which is no part of its time.
    start = time.perf_counter()
    try:
        result = method.run(graph)
    except SettingError as refusal:
        return Trial(method, skipped=str(refusal))
    return Trial(method, result, time.perf_counter() - start)


def compare(graph: GraphLike, most_seconds: float = MOST_SECONDS) -> list[Trial]:
    """Try every method, skipping any that is forecast to take longer than `most_seconds`.

    >>> {trial.method.name: len(trial.result.groups) for trial in compare(barbell(4, 0))}["louvain"]
    2
    """
    graph = as_graph(graph)
    return [try_method(graph, method, most_seconds) for method in METHODS.values()]
