"""What we write, our own readers read back."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import agreement, louvain
from algorithms.reading.attributes import attach_bytes
from algorithms.reading.files import read_bytes
from algorithms.writing.files import GRAPH_FORMATS, result_bytes
from algorithms.writing.tables import TABLE_FORMATS
from tests.graphs import small_graphs

AWKWARD = [
    "007",
    "NA",
    "1e3",
    "=SUM(A1)",
    "-x",
    "<img src=x>",
    "$x$",
    "&amp;",
    "a\\",
    '"',
    "]",
    "#",
]
LETTERS = st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(" \"'&<>\\,;#[]")
# Readers drop the spaces around a name.
TEXTS = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=6).map(str.strip).filter(
    bool
)
NUMBERS = st.floats(-1e30, 1e30)


@st.composite
def described_graphs(draw):
    graph = draw(small_graphs(most_nodes=6, weights=(1, 2, 0.1, 1e-9, 1e20)))

    def column(values, **more):
        return draw(st.lists(values, min_size=graph.node_count, max_size=graph.node_count, **more))

    return replace(
        graph,
        nodes=column(TEXTS, unique=True),
        attributes={
            "word": column(TEXTS | st.none()),
            "age": column(st.integers(-99, 99)),
            "name": column(TEXTS),
        },
        positions=np.array(column(st.tuples(NUMBERS, NUMBERS), unique=True)),
    )


def weights(graph):
    pairs = zip(graph.edges.tolist(), graph.weights.tolist(), strict=True)
    return {frozenset(graph.names[end] for end in ends): weight for ends, weight in pairs}


def texts(graph, attribute):
    values = graph.attributes.get(attribute, [None] * graph.node_count)
    return [None if value is None else str(value) for value in values]


@pytest.mark.parametrize("form", GRAPH_FORMATS)
@settings(max_examples=30)
@given(graph=described_graphs())
def test_a_graph_file_reads_back_as_the_same_graph_and_communities(form, graph):
    result = louvain(graph)
    copy = read_bytes(result_bytes(result, form), f"out.{form}")
    assert copy.names == graph.names
    assert weights(copy) == weights(graph)
    assert copy.positions.tolist() == graph.positions.tolist()
    assert all(texts(copy, name) == texts(graph, name) for name in graph.attributes)
    assert agreement(copy.attributes["community"], result.labels).nmi == pytest.approx(1)


@pytest.mark.parametrize("form", TABLE_FORMATS)
@settings(max_examples=30)
@given(graph=described_graphs())
def test_a_membership_table_attaches_to_its_graph(form, graph):
    result, bare = louvain(graph), replace(graph, attributes={})
    copy = attach_bytes(bare, result_bytes(result, form), f"out.{form}")
    match = agreement(copy.attributes["community"], result.labels)
    assert (match.left_out, match.nmi) == (0, pytest.approx(1))
    assert texts(copy, "age") == texts(graph, "age")
