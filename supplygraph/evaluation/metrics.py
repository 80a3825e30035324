"""Measures of a ranking. Ties count as a random order would, on average."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.special import digamma
from scipy.stats import hypergeom

from supplygraph.scoring.arrays import Array

SAMPLED_NEGATIVES = 100
_RESAMPLES, _BINS = 1000, 10


def rank_measures(positives: Array, negatives: Array) -> dict[str, Array]:
    """Return each positive's measures when it alone is ranked among the negatives."""
    ordered, total = np.sort(negatives), len(negatives)
    above = total - np.searchsorted(ordered, positives, side="right")
    places = total - np.searchsorted(ordered, positives, side="left") - above + 1

    def within(cut: int) -> Array:
        return np.asarray(np.clip(cut - above, 0, places) / places)

    sampled = _sampled_hits(total)
    return {
        "sampled_hr_at_10": (sampled[above + places] - sampled[above]) / places,
        "hits_at_10": within(10),
        "hits_at_20": within(20),
        "mrr": (digamma(above + places + 1) - digamma(above + 1)) / places,
    }


@lru_cache(maxsize=128)
def _sampled_hits(total: int) -> Array:
    """Return cumulative sums, by the number of negatives ranked higher, of the chance that under ten are sampled."""
    higher, drawn = np.arange(total + 1), min(SAMPLED_NEGATIVES, total)
    terms = hypergeom.logpmf(np.arange(10)[:, None], max(total, 1), higher, drawn)
    return np.concatenate([[0], np.cumsum(np.exp(terms).sum(axis=0))])


class Judged(NamedTuple):
    """The scores of one company's judged targets. A target can be labelled both true and false."""

    scores: Array
    true: Array
    false: Array

    def auc(self) -> float:
        true, false = self.scores[self.true, None], self.scores[self.false]
        return float((true > false).mean() + (true == false).mean() / 2)

    def called_true(self) -> Array:
        """Return the chance that each target is among the best R, where R is the number of true targets."""
        called = min(int(self.true.sum()), int(np.isfinite(self.scores).sum()))
        if not called:
            return np.zeros(len(self.scores))
        cut = np.sort(self.scores)[-called]
        above, tied = self.scores > cut, self.scores == cut
        return np.asarray(np.where(tied, (called - above.sum()) / tied.sum(), above))


def f1_at_r(companies: list[Judged]) -> float:
    called = np.concatenate([company.called_true() for company in companies])
    _, true, false = map(np.concatenate, zip(*companies, strict=True))
    right = called[true].sum()
    return float(2 * right / (right + called[false].sum() + true.sum()))


def interval(sums: Array, counts: Array, seed: int) -> tuple[float, float]:
    """Return a 95% bootstrap interval, resampling companies, for a mean over their positives."""
    draws = np.random.default_rng(seed).integers(len(sums), size=(_RESAMPLES, len(sums)))
    low, high = np.percentile(sums[draws].sum(axis=1) / counts[draws].sum(axis=1), [2.5, 97.5])
    return round(float(low), 4), round(float(high), 4)


def reliability(confidence: Array, outcome: Array) -> dict[str, Any]:
    """Return the reliability table in ten equal bins, its expected calibration error, and the Brier skill."""
    if not len(confidence):
        return {"ece": None, "brier_skill": None, "base_rate": None, "mean_confidence": None, "reliability": []}
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    table = [
        {
            "from": int(number) / _BINS,
            "to": int(number + 1) / _BINS,
            "pairs": int((bins == number).sum()),
            "confidence": round(float(confidence[bins == number].mean()), 4),
            "true": round(float(outcome[bins == number].mean()), 4),
        }
        for number in np.unique(bins)
    ]
    rate = float(outcome.mean())
    brier = float(((confidence - outcome) ** 2).mean())
    return {
        "ece": sum(row["pairs"] * abs(row["confidence"] - row["true"]) for row in table) / len(bins),
        "brier_skill": 1 - brier / (rate * (1 - rate)) if 0 < rate < 1 else None,
        "base_rate": rate,
        "mean_confidence": float(confidence.mean()),
        "reliability": table,
    }


def spread_of_offers(targets: Array, companies: int) -> dict[str, float | None]:
    """Return the share of companies that are ever offered, and the share of offers that go to the top ten."""
    offers = np.sort(np.bincount(targets, minlength=companies))
    return {
        "coverage": int(np.count_nonzero(offers)) / companies,
        "hub_share": float(offers[-10:].sum() / len(targets)) if len(targets) else None,
    }
