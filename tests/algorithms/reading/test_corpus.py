"""Public files, as real tools wrote them."""

import json
from collections import Counter

import pytest

from algorithms import GraphError, read_graph
from algorithms.reading.attributes import attach
from tests.algorithms.reading.specimens import edges_of


@pytest.mark.parametrize("folder", ["classic", "formats"])
def test_every_file_gives_its_counts(corpus, folder):
    for entry in json.loads((corpus / folder / "manifest.json").read_text("utf-8")):
        path = corpus / folder / entry["file"]
        if "labels_for" in entry:
            graph = attach(read_graph(corpus / folder / entry["labels_for"]), path)
            assert None not in graph.attributes["group"], path.name
            continue
        if entry["negative_weights"]:
            with pytest.raises(GraphError, match=r"ACSM3.*COL6A2.*negative"):
                read_graph(path)
            graph = read_graph(path, weighted=False)
        else:
            graph = read_graph(path)
            assert graph.weighted == entry["weighted"], path.name
        loops = graph.is_loop.sum()
        found = graph.node_count, graph.edge_count - loops, loops
        assert found == (entry["nodes"], entry["simple_edges"], entry["self_loops"]), path.name


@pytest.mark.parametrize(
    ("file", "edge", "weight"),
    [
        ("gml_newman_celegansneural.gml", ("1", "72"), 2),
        ("graphml_gephi_got.graphml", ("Rattleshirt", "Ygritte"), 9),
        ("graphml_yed_uc01.graphml", ("Start", "v_BrowserStopped"), 1),
        ("gexf12_gephilite_lesmis.gexf", ("Cosette", "Valjean"), 31),
        ("json_d3_index_miserables.json", ("Cosette", "Valjean"), 31),
        ("json_graphology_lesmis.json", ("Cosette", "Valjean"), 31),
        ("cyjs_flat_elements.json", ("n42", "n58"), 31),
        ("pajek_matrix_kansas.net", ("Civil Def.", "Sherrif"), 8),
        ("pajek_utf8_bom.net", ("Jürgen Müller", "∰∈∀≋∞⊚"), 1),
        ("mtx_integer_ragusa16.mtx", ("14", "2"), 1),
        ("out.foodweb-baydry", ("1", "3"), 21.9353),
        ("edgelist_everglades.edges", ("3", "67"), 2832.627),
        ("csv_noheader_got.csv", ("Aemon", "Samwell"), 31),
        ("tsv_string_alzheimers.tsv", ("ACHE", "APOE"), 0.769),
        ("matrix_gephi_padded.csv", ("B", "D"), 3.5),
        ("xlsx_matrix.xlsx", ("A", "D"), 1),
        ("sif_multiword.sif", ("HJKOL coltrane", "TRAF6"), 1),
        ("dot_unix.dot", ("5th Edition", "PWB 1.0"), 1),
        ("dl_edgelist_eies.dl", ("32", "32"), 219),
        ("metis_lesmis_weighted.graph", ("1", "4"), 10),
    ],
)
def test_names_and_weights(corpus, file, edge, weight):
    assert edges_of(read_graph(corpus / "formats" / file))[edge] == weight


def test_the_dolphins_get_their_groups_by_id(corpus):
    graph = attach(
        read_graph(corpus / "classic/dolphins.gml"), corpus / "classic/dolphins-groups.txt"
    )
    assert Counter(graph.attributes["group"]) == {1: 42, 2: 20}
