"""Every scorer, by name."""

from supplygraph.scoring.base import Scorer
from supplygraph.scoring.baselines import Cosine, Popularity, Random
from supplygraph.scoring.evidence.scorer import Evidence
from supplygraph.scoring.lir import Lir, dependence, span_length
from supplygraph.scoring.tsr import Tsr
from supplygraph.scoring.tsr_formulas import TERMS
from supplygraph.support.errors import InputError

BASELINES = ("random", "popularity", "cosine")
SCORERS: dict[str, Scorer] = {
    scorer.name: scorer
    for scorer in (
        Evidence(),
        *map(Tsr, TERMS),
        Lir("lir", dependence),
        Lir("lir-span", span_length),
        Popularity(),
        Cosine(),
        Random(),
    )
}


def scorer_named(name: str) -> Scorer:
    if name not in SCORERS:
        raise InputError(f"Unknown scorer {name!r}. Choose from {', '.join(SCORERS)}.")
    return SCORERS[name]
