"""Whose lists some targets may have come on to, since they or their edges changed."""

from __future__ import annotations

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, blocks, join, positions
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.panel import Panel
from supplygraph.scoring.evidence.scene import MEANING, WORDS, Group

_LEAST_VOTE, _ALIKE, _AT_ONCE = 0.002, 10, 8192


def reach(panel: Panel, targets: Array, listed: Pairs) -> Pairs:
    """Pairs of rows: each target with its own candidates, its voters' lookalikes, and those who list one like it."""
    scene, relation = panel.scene, panel.scene.task.relation
    if not len(targets):
        return Pairs.joined([])
    place, company = panel.candidates(scene.asking(scene.catalogue.queries(targets), relation.inverse))
    found, for_targets = [Pairs(company, targets[place], place)], scene.networks[relation].votes[:, targets]
    for likeness in (MEANING, WORDS):
        for rows in blocks(np.arange(len(scene.catalogue)), _AT_ONCE):
            votes = (Group(scene, relation, rows).voters(likeness) @ for_targets).tocoo()
            found.append(Pairs(rows[votes.row], targets[votes.col], votes.data).where(votes.data >= _LEAST_VOTE))
        near = similar_targets(scene, likeness).of(targets)
        near = near.where(positions(near.at) < _ALIKE)
        pair, alike = join(listed.to, near.to)
        found.append(Pairs(listed.at[pair], targets[near.at[alike]], near.value[alike]))
    return Pairs.joined(found)
