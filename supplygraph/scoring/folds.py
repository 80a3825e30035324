"""A fold hides some known edges, to see whether they can be predicted from the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from supplygraph.scoring.arrays import Array
from supplygraph.scoring.labels import Labels

HIDDEN_SHARE = 0.3
"""A warm fold hides this share of a company's partners."""


class Fold(NamedTuple):
    rows: Array
    visible: Labels


def folds(labels: Labels, rows: Array, count: int, *, warm: bool, seed: int, most: int = 0) -> Iterator[Fold]:
    """Split `rows` (or `most` of them) into folds. Each hides its companies' edges: all, or a share if `warm`."""
    chosen = rows[np.argsort(draw(rows, seed), kind="stable")][: most or None]
    for part in np.array_split(chosen, max(1, min(count, len(chosen)))) if len(chosen) else []:
        yield Fold(np.sort(part), labels.keep(~(partly_hidden(labels, part, seed) if warm else labels.touching(part))))


def partly_hidden(labels: Labels, rows: Array, seed: int) -> Array:
    """Choose a share of these companies' edges to hide. All edges between two companies are hidden together."""
    return np.asarray(labels.touching(rows) & (draw_pairs(labels, seed + 1) < HIDDEN_SHARE))


def draw_pairs(labels: Labels, seed: int) -> Array:
    """Give each edge a number in [0, 1), which all edges between the same two companies share."""
    return draw(labels.pair_keys(), seed)


def draw(keys: Array, seed: int) -> Array:
    """Hash each key to a number in [0, 1). Unlike with a shuffle, adding a key changes no other key's number."""
    odd = np.random.default_rng(seed).integers(2**63, size=3, dtype=np.uint64) * 2 + 1
    mixed = keys.astype(np.uint64) + 1
    for factor in odd:
        mixed *= factor
        mixed ^= mixed >> 32
    return np.asarray((mixed >> 11) / 2**53)
