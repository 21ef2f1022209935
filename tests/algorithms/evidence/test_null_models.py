import itertools

import networkx as nx
import numpy as np
import pytest

from algorithms import as_graph, cut_clustering, louvain, min_cut
from algorithms.evidence.axioms import try_axioms
from algorithms.evidence.null_models import (
    edges_inside,
    expected_inside,
    modularity_without_own_terms,
    rejoinings,
    scattered_around,
    two_edge_paths,
)
from algorithms.measures.structure import locality
from tests.graphs import KARATE, TEXTBOOK

HALVES = np.array([1, 1, 1, 0, 0, 0, 0])
LOOPED = as_graph([("a", "a", 2), ("a", "b", 1), ("b", "c", 3), ("c", "a", 1), ("c", "d", 2)])


@pytest.mark.parametrize("graph", [TEXTBOOK, KARATE, LOOPED])
def test_the_listed_paths_give_networkx_s_transitivity(graph):
    paths, plain = two_edge_paths(graph), nx.Graph(graph.edges[~graph.is_loop].tolist())
    assert paths.closed.mean() == pytest.approx(nx.transitivity(plain))
    assert paths.closed.tolist() == [plain.has_edge(one, other) for one, _, other in paths.nodes]


def test_thrown_edges_close_a_path_as_often_as_the_formula_says():
    path = two_edge_paths(TEXTBOOK).nodes[0]
    throws = [{*map(frozenset, scattered_around(TEXTBOOK, path, seed))} for seed in range(1500)]
    assert {len(each - {frozenset(path[:2]), frozenset(path[1:])}) for each in throws} == {7}
    closed = np.mean([frozenset(path[::2]) in each for each in throws])
    assert closed == pytest.approx(locality(TEXTBOOK).chance, abs=0.035)


def test_rejoined_stubs_keep_degrees_and_meet_the_expectation():
    draws = rejoinings(TEXTBOOK, 20_000)
    assert (np.sort(draws.reshape(len(draws), -1)) == np.arange(18)).all()
    mean = edges_inside(TEXTBOOK, HALVES, draws).mean()
    assert mean == pytest.approx(expected_inside(TEXTBOOK, HALVES), abs=0.03)


@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [0, 1, 2, 3], [0, 0, 0, 0]])
def test_the_form_without_own_terms_is_the_sum_over_different_nodes(labels):
    matrix, degrees, stubs = LOOPED.matrix.toarray(), LOOPED.degrees, 2 * LOOPED.total_weight
    by_hand = sum(
        matrix[v, w] - 2 * degrees[v] * degrees[w] / stubs
        for v, w in itertools.permutations(range(4), 2)
        if labels[v] == labels[w]
    )
    found = modularity_without_own_terms(LOOPED, np.array(labels), 2)
    assert found == pytest.approx(by_hand / stubs)


@pytest.mark.parametrize(
    ("run", "passed"),
    [
        (lambda: cut_clustering(TEXTBOOK, 0.5), [False, True, True]),
        (lambda: min_cut(TEXTBOOK), [True, False, True]),
        (lambda: louvain(KARATE), [True, True, False]),
    ],
)
def test_each_axiom_can_fail_alone(run, passed):
    result = run()
    found = try_axioms(result)
    assert [each.passed for each in (found.scale, found.richness, found.consistency)] == passed
    change = found.consistency.result.graph.weights / result.graph.weights
    inside = np.equal(*result.labels[result.graph.edges].T)
    assert change[inside].min() >= 1 > change[~inside].max()
