"""Graphs that the tests share."""

import itertools

import igraph
import networkx as nx
import numpy as np
from hypothesis import strategies as st

from algorithms import Graph, as_graph

TEXTBOOK = as_graph(["AB", "AC", "BC", "BD", "DE", "DF", "DG", "EF", "FG"])
KARATE = as_graph(nx.karate_club_graph(), weighted=False)
KARATE_WEIGHTED = as_graph(nx.karate_club_graph())
LES_MISERABLES = as_graph(nx.les_miserables_graph(), weighted=False)
LES_MISERABLES_WEIGHTED = as_graph(nx.les_miserables_graph())

AWKWARD = {
    "empty": as_graph([]),
    "one node": as_graph(nx.empty_graph(1)),
    "no edges": as_graph(nx.empty_graph(4)),
    "one edge": as_graph(["ab"]),
    "only loops": as_graph(["aa", "bb"]),
    "loops": as_graph(["aa", "ab", "bc", "ca", "cd", "dd", "de", "ef", "fd"]),
    "disconnected": as_graph(
        nx.disjoint_union_all([nx.barbell_graph(3, 0), nx.path_graph(5), nx.empty_graph(2)])
    ),
    "fractional weights": as_graph(
        [("a", "b", 0.1), ("b", "c", 0.2), ("a", "c", 0.3), ("c", "d", 1e-3), ("d", "e", 70.5)]
    ),
    "complete": as_graph(nx.complete_graph(6)),
    "star": as_graph(nx.star_graph(6)),
    "cycle": as_graph(nx.cycle_graph(12)),
    "textbook": TEXTBOOK,
    "weighted karate": KARATE_WEIGHTED,
}


@st.composite
def small_graphs(draw, most_nodes=10, weights=(1, 2, 3, 0.5, 0.1), loops=True):
    count = draw(st.integers(1, most_nodes))
    pairs = itertools.combinations_with_replacement if loops else itertools.combinations
    edges = [pair for pair in pairs(range(count), 2) if draw(st.integers(0, 2)) == 0]
    choices = st.sampled_from(weights) if draw(st.booleans()) else st.just(1)
    values = np.array([draw(choices) for _ in edges], dtype=float)
    return Graph(list(range(count)), np.array(edges, dtype=np.int64).reshape(-1, 2), values)


def scaled(graph, factor):
    return Graph(graph.nodes, graph.edges, graph.weights * factor)


def to_networkx(graph):
    copy = nx.Graph()
    copy.add_nodes_from(graph.nodes)
    for (source, target), weight in zip(graph.edges, graph.weights, strict=True):
        copy.add_edge(graph.nodes[source], graph.nodes[target], weight=weight)
    return copy


def to_igraph(graph):
    weights = {"weight": graph.weights.tolist()}
    return igraph.Graph(graph.node_count, graph.edges.tolist(), edge_attrs=weights)


def sizes(result):
    return [len(community) for community in result.communities]
