"""The Louvain method and its steps."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Ints
from algorithms.declaration import Cost, method
from algorithms.errors import SettingError
from algorithms.graph import Graph
from algorithms.methods.louvain.level import Level
from algorithms.methods.louvain.moving import Sweep, settle
from algorithms.parameters import SEED, Choice, Flag, Nodes, Number, Partition
from algorithms.partition import Grouping, complete, labels_from
from algorithms.result import Result
from algorithms.words import natural_key

# From this many edges on, sweeps skip nodes whose neighbours have not moved.
SKIP_FROM_EDGES = 2000
SHUFFLED_RUNS = 512

RESOLUTION = Number(
    "resolution",
    "Resolution γ",
    "Higher values give more, smaller communities.",
    low=0,
    high=1e6,
    step=0.1,
    main=True,
)


@dataclass(frozen=True)
class Collapse:
    """Communities become the nodes of the next level."""

    parents: Ints
    """Each node's super-node."""
    level: Level


@method(
    "Louvain",
    family="Main methods",
    use="Grows groups by raising modularity. The quick first choice at any size.",
    parameters=[
        RESOLUTION,
        Choice(
            "order",
            "Visiting order",
            "The order in which a sweep visits the nodes.",
            {
                "random": "Random, by seed",
                "input": "As in the file",
                "alphabetical": "Alphabetical",
                "typed": "As typed",
            },
            main=True,
        ),
        Nodes(
            "first",
            "Visit first",
            "Names with commas between. The other nodes follow as in the file.",
            main=True,
            only_if={"order": ("typed",)},
            unset="names, with commas",
        ),
        SEED,
        Partition("start", "Start from", "The partition to begin with.", unset="Single nodes"),
        Flag("one_sweep", "One sweep per level", "Collapse at once, even if nodes would move."),
        Flag(
            "one_neighbour",
            "Try one random neighbour",
            "Consider one neighbour outside the community, not all of them.",
        ),
        Choice(
            "skip",
            "Skip settled nodes",
            "Revisit a node only after one of its neighbours has moved.",
            {"auto": f"From {SKIP_FROM_EDGES:,} edges", "always": "Always", "never": "Never"},
        ),
    ],
    cost=lambda graph, _: Cost(2e-7 * graph.edge_count),
    lecture={"order": "input", "one_sweep": True},
)
def louvain(
    graph: Graph,
    resolution: float = 1.0,
    seed: int = 0,
    *,
    order: str = "random",
    first: Sequence[Hashable] | None = None,
    start: Grouping | None = None,
    one_sweep: bool = False,
    one_neighbour: bool = False,
    skip: str = "auto",
    record: bool = False,
) -> Result[Sweep | Collapse]:
    """Move each node to the neighbouring community that raises Q most; collapse; repeat.

    Joining community C changes Q by link(v, C)/m - resolution * degree(v) vol(C) / 2m^2. A node
    stays when no move beats staying, and of tied communities takes the lowest-numbered. Blondel,
    Guillaume, Lambiotte and Lefebvre, "Fast unfolding of communities in large networks" (2008).

    >>> louvain("AB AC BC BD DE DF DG EF FG".split()).labels.tolist()
    [1, 1, 1, 0, 0, 0, 0]
    """
    if first is not None and order != "typed":
        raise SettingError('The setting first needs order="typed".')
    random = np.random.default_rng(seed)
    skipping = skip == "always" or (skip == "auto" and graph.edge_count >= SKIP_FROM_EDGES)
    level, labels = Level.of(graph), _starting_labels(graph, start)
    turn = None if order == "random" else _turns(graph, order, first or ())
    membership: Ints = np.arange(graph.node_count)
    steps: list[Sweep | Collapse] = []
    while graph.edge_count:
        visiting = _shuffled(level.node_count, random) if turn is None else np.argsort(turn)
        for sweep in settle(
            level,
            labels,
            visiting.astype(np.uint32),
            resolution,
            skip=skipping,
            record=record,
            draw=random.random if one_neighbour else None,
        ):
            if sweep:
                steps.append(sweep)
            if one_sweep:
                break
        collapsed, parents = level.collapse(labels)
        if collapsed.node_count == level.node_count:
            break
        level, membership = collapsed, parents[membership]
        labels = np.arange(level.node_count, dtype=np.uint32)
        if turn is not None:
            turn = _earliest(turn, parents)
        if record:
            steps.append(Collapse(parents, level))
    notes = ["Sweeps skipped nodes whose neighbours had not moved."] if skipping else []
    return Result(graph, membership, steps, notes)


def _starting_labels(graph: Graph, start: Grouping | None) -> Ints:
    if start is None:
        return np.arange(graph.node_count, dtype=np.uint32)
    # A given group that spans components starts as one community in each.
    groups = complete(labels_from(graph, start)) * graph.node_count + graph.components
    _, founders, community = np.unique(groups, return_index=True, return_inverse=True)
    return founders[community].astype(np.uint32)


def _shuffled(count: int, random: np.random.Generator) -> Ints:
    """A random order. A large graph is shuffled in runs of nodes, which are quicker to read."""
    run = 1 + count // SHUFFLED_RUNS
    nodes = (random.permutation(-(-count // run))[:, None] * run + np.arange(run)).ravel()
    return nodes[nodes < count]


def _turns(graph: Graph, order: str, first: Sequence[Hashable]) -> Ints:
    """Each node's place in the visiting order."""
    if unknown := [node for node in first if node not in graph.index]:
        raise SettingError(f"“{unknown[0]}” in the visiting order is not a node of this graph.")
    nodes = list(dict.fromkeys([*(graph.index[node] for node in first), *range(graph.node_count)]))
    if order == "alphabetical":
        nodes.sort(key=lambda node: natural_key(graph.names[node]))
    return np.argsort(nodes)


def _earliest(turn: Ints, parents: Ints) -> Ints:
    """A super-node takes the turn of its earliest member."""
    earliest = np.full(int(parents.max()) + 1, turn.max())
    np.minimum.at(earliest, parents, turn)
    return earliest
