"""One job on one input, done by Communiscope and by its peers."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

MOST_RUNS = 300
SCORED_RUNS = 15
ENOUGH_SECONDS = 1.0
# OpenMP and BLAS threads spin for a while after their work, which would slow the next entrant.
REST_SECONDS = 0.15


@dataclass(frozen=True)
class Entrant:
    run: Callable[[], Any]
    """The timed call. Building the entrant's own graph type comes before it."""
    quality: Callable[[Any], float] | None = None
    """Scores what `run` returned, untimed."""


@dataclass(frozen=True)
class Race:
    input: str
    ours: Entrant
    peers: Mapping[str, Entrant] = field(default_factory=dict)
    measure: str = "Q"
    """What the quality is."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    quality: float | None


def clock(entrant: Entrant, *, warm_up: bool = False) -> Timing:
    """The median time of as many runs as fit in about a second, and the first ones' quality."""
    if warm_up:
        entrant.run()
    gc.collect()
    time.sleep(REST_SECONDS)
    times: list[float] = []
    outcomes: list[Any] = []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        outcome = entrant.run()
        times.append(time.perf_counter() - start)
        if entrant.quality and len(outcomes) < SCORED_RUNS:
            outcomes.append(outcome)
    quality = statistics.fmean(map(entrant.quality, outcomes)) if entrant.quality else None
    return Timing(statistics.median(times), quality)
