import numpy as np
import pytest

from supplygraph.evaluation import metrics


def test_ties_count_as_a_random_order_would():
    found = metrics.rank_measures(np.array([5.0, 1.0]), np.array([5.0] * 19 + [9.0]))
    assert found["mrr"] == pytest.approx([np.mean(1 / np.arange(2, 22)), 1 / 21])
    assert found["hits_at_10"] == pytest.approx([9 / 20, 0])


def test_sampled_hit_rate_equals_sampling():
    generator, negatives = np.random.default_rng(0), np.arange(500.0)
    drawn = np.mean([(generator.choice(negatives, 100, replace=False) > 451.5).sum() < 10 for _ in range(4000)])
    assert metrics.rank_measures(np.array([451.5]), negatives)["sampled_hr_at_10"] == pytest.approx([drawn], abs=0.02)


def test_reliability_of_a_known_case():
    found = metrics.reliability(np.array([0.15] * 4 + [0.95] * 4), np.array([1, 0, 0, 0, 1, 1, 1, 0]))
    assert [(row["from"], row["pairs"], row["true"]) for row in found["reliability"]] == [
        (0.1, 4, 0.25),
        (0.9, 4, 0.75),
    ]
    assert (found["ece"], found["brier_skill"]) == pytest.approx((0.15, 0.15))
