"""What `evidence` must keep on real supply links."""

import pytest

from benchmarks.first_week import first_week
from benchmarks.networks import honesty, recall

pytestmark = [pytest.mark.floors, pytest.mark.usefixtures("data")]


@pytest.mark.parametrize(
    ("name", "warm", "floors"),
    [("disclosed", False, [0.50, 0.32]), ("disclosed", True, [0.60, 0.42]), ("taiwan", False, [0.44, 0.39])],
)
def test_recall_at_20(name, warm, floors):
    assert (recall(name, warm=warm) >= floors).all()


def test_confidence_is_honest_on_held_out_companies():
    for error, hits_over_confidence, _ in honesty("disclosed"):
        assert error <= 0.03
        assert 0.8 <= hits_over_confidence <= 2


def test_a_first_week(graph, tmp_path):
    week = first_week(graph, tmp_path, 0)
    excess = week["mean confidence"] / week["share true"]
    assert 0.5 <= excess <= 2 or (excess < 1 and week["calibration"] == "known"), week
    assert week["companies with a list"] >= 0.5, week
    assert week["top tenth true"] >= 2 * week["share true"], week
    assert week["own industry"] <= 1.5 * week["own industry, true links"], week
