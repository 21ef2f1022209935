import numpy as np
import pytest

import algorithms
from algorithms import SettingError, generators
from dashboard.generated import GENERATORS, generated


@pytest.mark.parametrize("maker", GENERATORS.values(), ids=GENERATORS)
def test_an_id_names_its_settings_and_the_forecast_bounds_the_graph(maker):
    settings = maker.parse({})
    assert generated(maker.graph_id(settings)) == (maker, settings)
    graph, (nodes, edges) = maker.function(**settings), maker.size(*settings.values())
    assert graph.node_count == nodes
    assert edges / 2 <= graph.edge_count <= 1.1 * edges


@pytest.mark.parametrize(
    ("graph_id", "cause"),
    [
        ("ring-of-cliques_1000_1000", "1,000,000 nodes; generators stop at 100,000"),
        ("ring-of-cliques_2_5000", "edges; generators stop at 1,000,000"),
        ("random-graph_5_11_0", "at most 10 edges"),
        ("planted-partition_2_5_5_1_0", "at most 4 edges from a node to its own group"),
        ("two-moons_x_0_1_0", "points must be a whole number"),
    ],
)
def test_what_cannot_be_built_is_refused(graph_id, cause):
    with pytest.raises(SettingError, match=cause):
        generated(graph_id)


@pytest.mark.parametrize("shape", [generators.two_moons, generators.circles])
def test_spectral_clustering_finds_the_shapes(shape):
    graph = shape(200)
    found = algorithms.spectral(graph, k=2).labels
    assert algorithms.agreement(found, graph.attributes["group"]).ari > 0.95
    assert np.array_equal(graph.positions, shape(200).positions)
    assert not np.array_equal(graph.positions, shape(200, seed=1).positions)


def test_without_noise_points_lie_on_their_circles():
    graph = generators.circles(30, noise=0)
    radii = np.where(np.array(graph.attributes["group"]) == 1, 1, 0.5)
    assert np.linalg.norm(graph.positions, axis=1) == pytest.approx(radii)
