import functools
import threading

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import CancelledError, SettingError, as_graph, generators, watch
from algorithms.methods.exact_modularity import rounds
from algorithms.methods.exact_modularity.method import exact_modularity
from algorithms.methods.exact_modularity.program import Program
from tests import graphs
from tests.graphs import scaled, sizes, small_graphs, to_igraph


@functools.cache
def all_partitions(size):
    found = [()]
    for _ in range(size):
        found = [(*each, label) for each in found for label in range(max(each, default=-1) + 2)]
    return np.array(found)


def by_brute_force(graph, resolution=1.0):
    twice = 2 * graph.total_weight
    gains = graph.matrix.toarray() - resolution * np.outer(graph.degrees, graph.degrees) / twice
    labels = all_partitions(graph.node_count)
    return ((labels[:, :, None] == labels[:, None, :]) * gains).sum(axis=(1, 2)).max() / twice


@pytest.fixture
def no_stars(monkeypatch):
    """Stars settle small graphs before the integer program is reached."""
    monkeypatch.setattr(rounds, "violated_stars", lambda _: np.empty((0, 3), np.int64))


@given(small_graphs(most_nodes=8, weights=(1, 2, 0.1, 0.3, 1e-3, 50)), st.sampled_from([0.5, 1, 2]))
def test_it_agrees_with_brute_force(graph, resolution):
    result = exact_modularity(graph, resolution, record=True)
    assert result.optimal
    if graph.edge_count:
        best = by_brute_force(graph, resolution)
        assert result.modularity == pytest.approx(best, abs=1e-9)
        assert result.upper_bound == result.modularity
        assert all(step.lower - 1e-9 <= best <= step.upper + 1e-9 for step in result.steps)


@pytest.mark.parametrize("stars", [True, False])
def test_it_agrees_with_igraph_where_fractions_get_in_the_way(stars, request):
    if not stars:
        request.getfixturevalue("no_stars")
    steps = []
    for seed in range(8):
        graph = generators.random_graph(14, 30, seed)
        result = exact_modularity(graph, record=True)
        expected = to_igraph(graph).community_optimal_modularity().modularity
        assert result.modularity == pytest.approx(expected)
        steps += result.steps[1:]
    if stars:
        assert any(len(broken.leaves) > 2 for step in steps for broken in step.worst)
    else:
        assert any(step.whole for step in steps)


@pytest.mark.parametrize(
    ("graph", "communities", "quality"),
    [
        (graphs.TEXTBOOK, 2, 59 / 162),
        (graphs.KARATE, 4, 0.419790),
        (graphs.LES_MISERABLES, 6, 0.560008),
        (graphs.KARATE_WEIGHTED, 4, 0.444904),
        (graphs.LES_MISERABLES_WEIGHTED, 6, 0.566688),
    ],
)
def test_known_optima(graph, communities, quality):
    result = exact_modularity(graph, time_limit=None)
    assert result.optimal
    assert (len(result.groups), result.modularity) == (
        communities,
        pytest.approx(quality, abs=1e-6),
    )


def test_karates_optimum_has_the_published_sizes():
    assert sizes(exact_modularity(graphs.KARATE)) == [12, 11, 6, 5]


def test_a_self_loop_counts():
    result = exact_modularity(["aa", "ab", "bc", "cd"])
    assert (result.communities, result.modularity) == ([{"a", "b"}, {"c", "d"}], 0.21875)


@pytest.mark.parametrize(
    "shape",
    [nx.cycle_graph(13), nx.petersen_graph(), nx.grid_2d_graph(4, 5), nx.ring_of_cliques(15, 3)],
)
def test_the_choice_among_tied_optima_ignores_the_unit_of_weight(shape):
    graph = as_graph([(u, v, 0.3 if u == 0 else 0.1) for u, v in shape.edges])
    answers = {tuple(exact_modularity(scaled(graph, by)).labels) for by in (1, 1e-7, 3, 7e8)}
    assert len(answers) == 1


@given(small_graphs(most_nodes=12))
def test_replaying_the_rounds_gives_the_result(graph):
    result = exact_modularity(graph, record=True)
    if result.steps:
        labels = result.steps[0].labels.copy()
        for step in result.steps[1:]:
            labels[step.members] = step.labels
            assert all(broken.value > 1 for broken in step.worst)
        assert (np.equal.outer(labels, labels) == np.equal.outer(*[result.labels] * 2)).all()
        assert result.steps[-1].upper == pytest.approx(result.modularity)


def test_a_time_limit_gives_a_partition_and_a_proven_gap():
    result = exact_modularity(generators.random_graph(150, 600), time_limit=0.2)
    assert not result.optimal
    assert 0.25 < result.modularity < result.upper_bound < 1
    assert "time limit" in result.notes[0]


@pytest.mark.usefixtures("no_stars")
def test_a_bound_from_an_unfinished_integer_program_is_true(monkeypatch):
    graph, solve = generators.random_graph(30, 75, 1), Program.solve

    def hurried(program, best, deadline, activity):
        soon = rounds.time.monotonic() + 0.15
        return solve(program, best, soon if program.whole else deadline, activity)

    with monkeypatch.context() as patch:
        patch.setattr(Program, "solve", hurried)
        stopped = exact_modularity(graph)
    monkeypatch.undo()
    best = exact_modularity(graph).modularity
    assert stopped.modularity - 1e-9 <= best <= stopped.upper_bound + 1e-9


@pytest.mark.usefixtures("no_stars")
@pytest.mark.parametrize("whole", [False, True], ids=["linear", "integer"])
def test_cancelling_stops_the_solver_itself(whole, monkeypatch):
    programs, solve = [], Program.solve
    monkeypatch.setattr(
        Program, "solve", lambda program, *rest: programs.append(program) or solve(program, *rest)
    )

    def cancel(activity, done):
        if activity.startswith("Q is between") and programs[-1].whole == whole:
            raise CancelledError

    graph = generators.random_graph(50, 150) if whole else generators.random_graph(600, 6000)
    with watch(cancel), pytest.raises(CancelledError):
        exact_modularity(graph, time_limit=None)
    for thread in threading.enumerate():
        if thread.name.startswith("highs"):
            thread.join()
    assert programs[-1]._highs.getModelStatus().name == "kInterrupt"


def test_it_refuses_a_component_that_cannot_fit_but_takes_many_small_ones():
    with pytest.raises(SettingError, match="GB of memory"):
        exact_modularity(nx.path_graph(20_000))
    pairs = exact_modularity([(node, node + 1) for node in range(0, 20_000, 2)])
    assert pairs.optimal
    assert sizes(pairs) == [2] * 10_000
