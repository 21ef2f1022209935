"""k-means++ and Lloyd's steps."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.kernels import in_parallel, kernel
from algorithms.progress import report

STARTS = 10
MOST_ROUNDS = 100
# A round that lowers the cost by less than this share is the last.
LEAST_GAIN = 1e-5


class Round(NamedTuple):
    """Every point goes to its nearest centre; of tied centres, the first."""

    centres: Floats
    labels: Ints
    cost: float


def kmeans(points: Floats, k: int, seed: int) -> list[Round]:
    """The rounds of the best of ten seeded starts."""
    draws = np.random.default_rng(seed).random((STARTS, k, 2 + int(np.log(k))))
    batch = 2 if points.size * k > 200_000 else 1
    best: list[Round] = []
    for first in range(0, STARTS, batch):
        report("Running k-means", first / STARTS)
        for rounds in in_parallel(
            lambda start: _lloyd(points, _seed_centres(points, draws[start])),
            range(first, first + batch),
        ):
            if not best or rounds[-1].cost < best[-1].cost * (1 - 1e-7):
                best = rounds
    return best


def _lloyd(points: Floats, centres: Floats) -> list[Round]:
    rounds: list[Round] = []
    for _ in range(MOST_ROUNDS):
        labels, cost, means = _assign(points, centres)
        rounds.append(Round(centres, labels, cost))
        if len(rounds) > 1 and (
            cost >= rounds[-2].cost * (1 - LEAST_GAIN) or np.array_equal(labels, rounds[-2].labels)
        ):
            break
        centres = means
    return rounds


@kernel
def _assign(points: Floats, centres: Floats) -> tuple[Ints, float, Floats]:
    """Nearest centres, the cost, and each cluster's mean."""
    k, dimensions = centres.shape
    by_axis = centres.T.copy()
    labels = np.empty(len(points), np.int32)
    means, sizes, distances = np.zeros((k, dimensions)), np.zeros(k), np.empty(k)
    cost, worst, worst_point = 0.0, -1.0, 0
    for point in range(len(points)):
        for centre in range(k):
            distances[centre] = 0.0
        for axis in range(dimensions):
            coordinate = points[point, axis]
            for centre in range(k):
                distances[centre] += (coordinate - by_axis[axis, centre]) ** 2
        nearest = 0
        for centre in range(1, k):
            if distances[centre] < distances[nearest]:
                nearest = centre
        labels[point] = nearest
        cost += distances[nearest]
        if distances[nearest] > worst:
            worst, worst_point = distances[nearest], point
        sizes[nearest] += 1
        for axis in range(dimensions):
            means[nearest, axis] += points[point, axis]
    for centre in range(k):
        for axis in range(dimensions):
            if sizes[centre]:
                means[centre, axis] /= sizes[centre]
            else:  # An empty cluster restarts at the worst-served point.
                means[centre, axis] = points[worst_point, axis]
    return labels, cost, means


@kernel
def _seed_centres(points: Floats, draws: Floats) -> Floats:
    """Draw a few points per centre, in proportion to squared distance, and keep the best."""
    count, dimensions = points.shape
    by_axis = points.T.copy()
    centres = np.empty((len(draws), dimensions))
    nearest, trial, kept = np.full(count, np.inf), np.empty(count), np.empty(count)
    total = 0.0
    for centre in range(len(draws)):
        least = np.inf
        for draw in draws[centre]:
            pick, left = (0, draw * total) if centre else (int(draw * count), -1.0)
            while pick < count - 1 and left >= nearest[pick]:
                left -= nearest[pick]
                pick += 1
            for point in range(count):
                trial[point] = 0.0
            for axis in range(dimensions):
                coordinate = by_axis[axis, pick]
                for point in range(count):
                    trial[point] += (by_axis[axis, point] - coordinate) ** 2
            cost = 0.0
            for point in range(count):
                trial[point] = min(trial[point], nearest[point])
                cost += trial[point]
            if cost < least:
                least, trial, kept = cost, kept, trial
                for axis in range(dimensions):
                    centres[centre, axis] = points[pick, axis]
            if not centre:
                break
        total, nearest, kept = least, kept, nearest
    return centres
