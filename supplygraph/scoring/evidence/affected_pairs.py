"""This finds the companies whose top list a changed target could enter."""

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, blocks, join, positions
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.context import MEANING, WORDS, CompanyBatch
from supplygraph.scoring.evidence.signal_set import SignalSet

_LEAST_VOTE, _ALIKE, _AT_ONCE = 0.002, 10, 8192


def affected_pairs(signal_set: SignalSet, targets: Array, listed: Pairs) -> Pairs:
    """Pair each target with its candidates, the companies whose voters link to it, and those that list one like it."""
    context, relation = signal_set.context, signal_set.context.task.relation
    if not len(targets):
        return Pairs.joined([])
    place, company = signal_set.candidates(context.asking(context.catalogue.queries(targets), relation.inverse))
    found, for_targets = [Pairs(company, targets[place], place)], context.networks[relation].votes[:, targets]
    for similarity in (MEANING, WORDS):
        for rows in blocks(np.arange(len(context.catalogue)), _AT_ONCE):
            votes = (CompanyBatch(context, relation, rows).voters(similarity) @ for_targets).tocoo()
            found.append(Pairs(rows[votes.row], targets[votes.col], votes.data).where(votes.data >= _LEAST_VOTE))
        near = similar_targets(context, similarity).of(targets)
        near = near.where(positions(near.at) < _ALIKE)
        pair, alike = join(listed.to, near.to)
        found.append(Pairs(listed.at[pair], targets[near.at[alike]], near.value[alike]))
    return Pairs.joined(found)
