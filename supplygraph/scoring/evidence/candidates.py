"""Candidates are the pairs worth scoring: a few hundred targets for each company, rather than all."""

from collections.abc import Iterable

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, best, distinct
from supplygraph.scoring.evidence.context import MEANING, CompanyBatch, ScoringContext, Similarity
from supplygraph.scoring.neighbours import Neighbours

_NEAREST, _FEW, _SPARE = 40, 400, 3


def pool(asked: CompanyBatch, proposals: Iterable[Pairs], wanted: int = 0) -> tuple[Array, Array]:
    """Merge the proposals into sorted (position, target) pairs. If few targets are allowed, return every pair."""
    context, allowed = asked.context, asked.context.allowed
    long_list = wanted > _NEAREST
    if np.count_nonzero(allowed) <= _FEW + (_SPARE * wanted if long_list else 0):
        return cross_join(asked, np.flatnonzero(allowed))[:2]
    found = Pairs.joined(proposals)
    if long_list:
        near = asked.neighbours(context.search("many targets", MEANING, allowed, _SPARE * wanted), MEANING)
        connected = best(np.where(allowed, asked.network.in_degree, 0)[None].astype(np.float32), _SPARE * wanted).to
        found = Pairs.joined([found, near, cross_join(asked, connected)])
    at, to = np.divmod(distinct(found.at * len(allowed) + found.to), len(allowed))
    return at[allowed[to]], to[allowed[to]]


def cross_join(asked: CompanyBatch, targets: Array) -> Pairs:
    at = np.repeat(np.arange(len(asked)), len(targets))
    return Pairs(at, np.tile(targets, len(asked)), np.ones(len(at), np.float32))


def similar_targets(context: ScoringContext, similarity: Similarity) -> Neighbours:
    """Return a search among the allowed targets only, as filtering afterwards could leave none."""
    return context.search(
        "targets" if context.task.allowed is None else "allowed", similarity, context.allowed, _NEAREST
    )
