import math

import igraph
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from algorithms import SettingError, agreement


def check(a, b):
    found = agreement(a, b)
    assert found.nmi == pytest.approx(metrics.normalized_mutual_info_score(a, b), abs=1e-9)
    assert found.ari == pytest.approx(metrics.adjusted_rand_score(a, b), abs=1e-9)
    assert found.vi == pytest.approx(igraph.compare_communities(a, b, "vi"), abs=1e-9)
    assert found.nmi == pytest.approx(igraph.compare_communities(a, b, "nmi"), abs=1e-9)
    if found.nmi < 1:  # For equal partitions, AMI can be 0/0, which is taken as 1.
        assert found.ami == pytest.approx(metrics.adjusted_mutual_info_score(a, b), abs=1e-9)
        assert found.ari == pytest.approx(igraph.compare_communities(a, b, "adjusted_rand"))
    else:
        assert found.ami == 1


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3)), min_size=5, max_size=30))
def test_small_labellings_agree_with_scikit_learn_and_igraph(pairs):
    check(*map(list, zip(*pairs, strict=True)))


def test_large_labellings_agree_with_scikit_learn_and_igraph():
    random = np.random.default_rng(0)
    a = random.integers(40, size=5000)
    check(
        a.tolist(), np.where(random.random(5000) < 0.3, random.integers(9, size=5000), a).tolist()
    )


def test_nodes_with_no_label_are_left_out_and_counted():
    found = agreement([0, 0, 1, 1, None, 0], ["x", "x", "y", "y", "x", math.nan])
    assert (found.nmi, found.vi, found.left_out) == (1, 0, 2)


def test_nothing_to_compare_is_undefined():
    found = agreement([None, 1], [1, None])
    assert np.isnan([found.nmi, found.ami, found.ari, found.vi]).all()


def test_labellings_of_different_lengths_are_refused():
    with pytest.raises(SettingError, match="2 and 3"):
        agreement([0, 1], [0, 1, 2])
