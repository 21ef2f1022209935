import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import modularity
from algorithms.methods.single_link import single_link
from tests.graphs import KARATE, KARATE_WEIGHTED, TEXTBOOK, small_graphs, to_networkx


@given(small_graphs(12), st.integers(0, 99))
def test_it_is_kruskal_on_the_shuffled_edges_with_q_at_every_level(graph, seed):
    result, sets = single_link(graph, seed=seed, record=True), nx.utils.UnionFind()
    used = []
    for edge in result.order.tolist():
        source, target = graph.edges[edge].tolist()
        if sets[source] != sets[target]:
            sets.union(source, target)
            used.append(edge)
    assert result.used.tolist() == used
    plain = to_networkx(graph)
    for number, step in enumerate(result.steps, 1):
        leaders = result.leaders_after(number)
        assert step.value == pytest.approx(modularity(graph, leaders))
        assert step.kept_size + step.absorbed_size == (leaders == step.kept).sum()
        ends = leaders[graph.edges]
        assert np.array_equal(ends[:, 0] == ends[:, 1], result.closed <= number)
        shared = nx.common_neighbors(plain, *graph.edges[used[number - 1]].tolist())
        assert result.shared_neighbours[number - 1] == len(shared)
        assert step.value <= result.modularity + 1e-9


def test_the_bridge_of_the_textbook_graph_is_noticed_and_often_crossed_too_early():
    results = [single_link(TEXTBOOK, 2, seed) for seed in range(20)]
    for result in results:
        (edge,) = result.used[result.bridges]
        assert {TEXTBOOK.names[node] for node in TEXTBOOK.edges[edge]} == set("BD")
    right = sum(result.communities == [set("DEFG"), set("ABC")] for result in results)
    assert 0 < right < 10


def test_weights_do_not_change_the_merges():
    assert np.array_equal(single_link(KARATE).merges, single_link(KARATE_WEIGHTED).merges)
    assert "hops" in single_link(KARATE_WEIGHTED).notes[0]
    assert single_link(KARATE).merge_table()["step"] == list(range(1, 34))
