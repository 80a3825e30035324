"""The pairs worth scoring: a few hundred targets for each company, rather than all."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, best, distinct
from supplygraph.scoring.evidence.scene import MEANING, Group, Likeness, Scene
from supplygraph.scoring.neighbours import Neighbours

_NEAREST, _FEW, _SPARE = 40, 400, 3


def pool(asked: Group, proposals: Iterable[Pairs], wanted: int = 0) -> tuple[Array, Array]:
    """Places in the group and targets' rows, in order. Among few targets, all of them."""
    scene, allowed = asked.scene, asked.scene.allowed
    if np.count_nonzero(allowed) <= _FEW + _SPARE * wanted * (wanted > _NEAREST):
        return for_all(asked, np.flatnonzero(allowed))[:2]
    found = Pairs.joined(proposals)
    if wanted > _NEAREST:  # a long list
        near = asked.neighbours(scene.search("many targets", MEANING, allowed, _SPARE * wanted), MEANING)
        connected = best((asked.network.chosen * allowed)[None].astype(np.float32), _SPARE * wanted).to
        found = Pairs.joined([found, near, for_all(asked, connected)])
    at, to = np.divmod(distinct(found.at * len(allowed) + found.to), len(allowed))
    return at[allowed[to]], to[allowed[to]]


def for_all(asked: Group, targets: Array) -> Pairs:
    at = np.repeat(np.arange(len(asked)), len(targets))
    return Pairs(at, np.tile(targets, len(asked)), np.ones(len(at), np.float32))


def similar_targets(scene: Scene, likeness: Likeness) -> Neighbours:
    """They are drawn from the allowed targets, as a filter afterwards could leave none."""
    return scene.search("targets" if scene.task.allowed is None else "allowed", likeness, scene.allowed, _NEAREST)
