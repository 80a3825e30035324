"""Whose lists some targets may have come on to, since they or their edges changed."""

from __future__ import annotations

from supplygraph.scoring.arrays import Array, Pairs, join, positions
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.panel import Panel
from supplygraph.scoring.evidence.scene import MEANING, WORDS

_LEAST_VOTE, _ALIKE = 0.002, 10


def reach(panel: Panel, targets: Array, listed: Pairs) -> Pairs:
    """Pairs of rows: each target with its own candidates, its voters' lookalikes, and those who list one like it."""
    scene, relation = panel.scene, panel.scene.task.relation
    if not len(targets):
        return Pairs.joined([])
    place, company = panel.candidates(scene.asking(scene.catalogue.queries(targets), relation.inverse))
    found, everyone = [Pairs(company, targets[place], place)], scene.everyone(relation)
    for likeness in (MEANING, WORDS):
        votes = (everyone.voters(likeness) @ everyone.network.votes[:, targets]).tocoo()
        found.append(Pairs(votes.row, targets[votes.col], votes.data).where(votes.data >= _LEAST_VOTE))
        near = similar_targets(scene, likeness).of(targets)
        near = near.where(positions(near.at) < _ALIKE)
        pair, alike = join(listed.to, near.to)
        found.append(Pairs(listed.at[pair], targets[near.at[alike]], near.value[alike]))
    return Pairs.joined(found)
