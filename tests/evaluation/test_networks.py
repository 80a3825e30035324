"""What `evidence` must keep on real supply links."""

import pytest

from benchmarks.first_week import first_week
from benchmarks.networks import SHARES, honesty, recall, thinned

pytestmark = [pytest.mark.floors, pytest.mark.usefixtures("data")]


@pytest.mark.parametrize(
    ("name", "warm", "floors"),
    [("disclosed", False, [0.51, 0.32]), ("disclosed", True, [0.60, 0.42]), ("taiwan", False, [0.45, 0.44])],
)
def test_recall_at_20(name, warm, floors):
    assert (recall(name, warm=warm) >= floors).all()


def test_confidence_is_honest_on_held_out_companies():
    for error, hits_over_confidence, _ in honesty("disclosed"):
        assert error <= 0.03
        assert 0.8 <= hits_over_confidence <= 2


@pytest.mark.parametrize(("edges", "floors"), [(0, [0.27, 0.16]), (100, [0.34, 0.18])])
def test_recall_at_20_with_few_links(edges, floors):
    assert (recall("disclosed", edges=edges) >= floors).all()


@pytest.mark.parametrize("name", ["disclosed", "taiwan"])
@pytest.mark.parametrize("share", SHARES)
def test_confidence_sums_to_the_hits_in_the_whole_network(name, share):
    chance, true = thinned(name, share, 1)
    assert 0.5 <= true.sum() / chance.sum() <= 2


def test_a_first_week(graph, tmp_path):
    week = first_week(graph, tmp_path, 0)
    assert 0.5 <= week["mean confidence"] / week["share true"] <= 2, week
    assert week["companies with a list"] >= 0.5, week
    assert week["top tenth true"] >= 2 * week["share true"], week
    assert week["own industry"] <= 1.5 * week["own industry, true links"], week
