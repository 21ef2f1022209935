import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import SettingError, as_graph, generators, louvain, modularity
from algorithms.measures import inner_cuts
from algorithms.measures.communities import community_measures
from algorithms.measures.quality import partition_measures
from tests.graphs import AWKWARD, KARATE, TEXTBOOK, scaled, small_graphs, to_igraph, to_networkx

BEST = [set("ABC"), set("DEFG")]


def near(value):
    return pytest.approx(value, nan_ok=True, abs=1e-12)


def over(above, below):
    return above / below if below else math.nan


@st.composite
def partitioned(draw, **options):
    graph = draw(small_graphs(**options))
    return graph, np.array([draw(st.integers(0, 2)) for _ in graph.nodes])


def sets_of(labels):
    return [set(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)]


def least_conductance(part):
    if not nx.is_connected(part):
        return 0
    sides = (itertools.combinations(part, size) for size in range(1, len(part) // 2 + 1))
    return min(nx.conductance(part, side, weight="weight") for side in itertools.chain(*sides))


def test_the_textbook_partition():
    measures = partition_measures(TEXTBOOK, BEST)
    assert measures.modularity == near(59 / 162)
    assert measures.ncut == near(18 / 77)
    assert measures.ratio_cut == near(1 / 3 + 1 / 4)
    assert measures.coverage == near(8 / 9)
    assert measures.performance == near(19 / 21)
    assert measures.density == near((8 / 9 + 11 / 12) / 2)
    assert measures.inter_conductance == near(6 / 7)
    assert (measures.intra_conductance, measures.intra_is_bound) == (near(3 / 5), False)
    significance = [measures.coverage_significance, measures.performance_significance]
    rounded = [round(value, 4) for each in significance for value in (each.difference, each.ratio)]
    assert rounded == [0.3642, 1.6941, 0.3122, 1.5268]


@given(small_graphs(), st.data())
def test_overlapping_sets_agree_with_networkx(graph, data):
    groups = data.draw(st.lists(st.sets(st.sampled_from(graph.nodes), min_size=1), max_size=4))
    measures, copy, n = community_measures(graph, groups), to_networkx(graph), graph.node_count
    assert len(measures.size) == len(groups)
    for place, group in enumerate(groups):
        rest, part = set(copy) - group, nx.Graph(copy.subgraph(group))
        cut = nx.cut_size(copy, group, rest, weight="weight")
        volume, other = (nx.volume(copy, side, weight="weight") for side in (group, rest))
        assert measures.inner_weight[place] == near(part.size("weight"))
        part.remove_edges_from(list(nx.selfloop_edges(part)))
        sparsity = over(cut, len(group) * len(rest))
        expected = {
            "size": len(group),
            "cut": cut,
            "volume": volume,
            "pieces": nx.number_connected_components(part),
            "density": over(part.size(), math.comb(len(group), 2)),
            "conductance": over(cut, min(volume, other)),
            "expansion": over(cut, min(len(group), len(rest))),
            "sparsity": sparsity,
            "normalised_sparsity": over(sparsity * n * n, volume + other),
        }
        assert {name: getattr(measures, name)[place] for name in expected} == near(expected)


@given(partitioned(), st.sampled_from([0.5, 1, 2]))
def test_modularity_agrees_with_networkx_and_igraph(case, resolution):
    graph, labels = case
    found = modularity(graph, labels, resolution)
    assert found == near(to_igraph(graph).modularity(labels.tolist(), "weight", resolution))
    if graph.edge_count:
        copy = to_networkx(graph)
        assert found == near(nx.community.modularity(copy, sets_of(labels), resolution=resolution))
    else:
        assert math.isnan(found)


@given(partitioned(weights=(1,), loops=False))
def test_coverage_and_performance_agree_with_networkx(case):
    graph, labels = case
    if graph.edge_count:
        measures = partition_measures(graph, labels)
        expected = nx.community.partition_quality(to_networkx(graph), sets_of(labels))
        assert (measures.coverage, measures.performance) == near(expected)


@given(partitioned(most_nodes=9))
def test_intra_conductance_agrees_with_brute_force(case):
    graph, labels = case
    parts = [to_networkx(graph).subgraph(group) for group in sets_of(labels) if len(group) > 1]
    measures = partition_measures(graph, labels)
    assert measures.intra_conductance == near(min(map(least_conductance, parts), default=math.nan))
    assert not measures.intra_is_bound


def test_the_sweep_is_marked_as_a_bound_and_is_one(monkeypatch):
    labels = louvain(KARATE).labels
    exact = partition_measures(KARATE, labels).inner_cuts.conductance
    monkeypatch.setattr(inner_cuts, "EXACT_UP_TO", 2)
    swept = partition_measures(KARATE, labels)
    assert swept.intra_is_bound
    assert (swept.inner_cuts.at_least <= exact + 1e-12).all()
    assert (exact <= swept.inner_cuts.conductance + 1e-12).all()


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("split", [np.zeros_like, np.copy], ids=["whole", "singletons"])
def test_awkward_graphs_give_a_share_or_nan_at_any_scale(name, split):
    graph = AWKWARD[name]
    labels = split(np.arange(graph.node_count))
    plain, tiny = (partition_measures(each, labels) for each in (graph, scaled(graph, 1e-9)))
    for share in ("coverage", "performance", "density", "inter_conductance", "intra_conductance"):
        value = getattr(plain, share)
        assert math.isnan(value) or -1e-12 <= value <= 1 + 1e-12
        assert getattr(tiny, share) == near(value)
    assert math.isnan(plain.ncut) == math.isnan(plain.modularity) == (not graph.edge_count)
    assert tiny.performance_significance.ratio == near(plain.performance_significance.ratio)


def test_a_results_groups_are_indices_even_when_nodes_are_numbers():
    graph = as_graph((edge + 1).tolist() for edge in generators.barbell(4, 1).edges[::-1])
    result = louvain(graph)
    cuts = [community_measures(graph, each).cut for each in (result.groups, result.communities)]
    assert cuts[0].tolist() == cuts[1].tolist() == [1, 1]


def test_a_partition_is_derived_from_overlapping_groups():
    measures = partition_measures(TEXTBOOK, [set("ABD"), set("DEFG")])
    assert measures.derived
    assert measures.labels.tolist() == [1, 1, 2, 0, 0, 0, 0]
    assert not partition_measures(TEXTBOOK, BEST).derived


def test_unlabelled_nodes_are_in_no_community():
    assert community_measures(TEXTBOOK, ["x", "x", None, "y", "y", "y", ""]).size.tolist() == [2, 3]


@pytest.mark.parametrize(
    ("grouping", "message"),
    [([{"A", "Z"}], "“Z” is not"), ([np.array([7])], "0 to 6"), ([0, 1], "2 labels for 7")],
)
def test_a_wrong_grouping_is_refused_by_name(grouping, message):
    with pytest.raises(SettingError, match=message):
        community_measures(TEXTBOOK, grouping)
