"""Which unaffected companies could stand in for an affected supplier."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.links import SupplyNetwork
from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.operations.impact.result import Replacement
from supplygraph.scoring.arrays import Pairs, dots, unit
from supplygraph.scoring.search import Pool
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot

_CLOSELY, _SOMEWHAT = 0.4, 0.3
"""Centred cosines. Every company has inferred competitors, so one counts only if it is somewhat alike, or sure."""
_SURE, _NEAREST = 0.5, 8


_SUPPLIERS_REPLACED, _EACH = 10, 3


class Advice(NamedTuple):
    sole_sources: list[str]
    replacements: list[Replacement]


def advise(
    session: Session, snapshot: Snapshot, network: SupplyNetwork, buyers: Collection[str], down: set[str]
) -> dict[str, Advice]:
    """Return each buyer's sole sources, and whom it could call. `down` has all that are out or affected."""
    suppliers = {link.far for buyer in buyers for link in network.links(buyer) if link.far in down}
    stand_ins, catalogue = StandIns(session.graph(), snapshot, suppliers, down), snapshot.catalogue
    refused = snapshot.labels.rejections(Relation.SUPPLIERS).tocoo()
    rejected = {(catalogue.ids[a], catalogue.ids[b]) for a, b in zip(refused.row, refused.col, strict=True)}
    advice = {}
    for buyer in buyers:
        current = [link.far for link in network.links(buyer)]
        working = [seller for seller in current if seller not in down]
        at_hand = {seller: stand_ins.among(seller, working) for seller in current if seller in down}
        replacements = [
            Replacement(other, catalogue.names[catalogue.row_of[other]], seller, other in current)
            for seller, known in islice(at_hand.items(), _SUPPLIERS_REPLACED)
            for other in islice(
                (o for o in dict.fromkeys(chain(known, stand_ins.anywhere(seller))) if (buyer, o) not in rejected),
                _EACH,
            )
        ]
        advice[buyer] = Advice([seller for seller, known in at_hand.items() if not known], replacements)
    return advice


class StandIns:
    def __init__(self, database: Database, snapshot: Snapshot, suppliers: Collection[str], hit: Iterable[str]) -> None:
        """`suppliers` are those to be replaced, and `hit` all that are out or affected."""
        catalogue = snapshot.catalogue
        self._row_of, ids = catalogue.row_of, catalogue.ids
        # Descriptions share boilerplate, which the mean takes out. It is shrunk, or a few would be opposites.
        mean = catalogue.vectors.sum(axis=0) / (catalogue.described.sum() + 20)
        self._vectors = vectors = unit((catalogue.vectors - mean) * catalogue.described[:, None])
        needed, free = np.zeros(len(ids), dtype=bool), np.ones(len(ids), dtype=bool)
        needed[[self._row_of[id_] for id_ in suppliers]], free[[self._row_of[id_] for id_ in hit]] = True, False

        stated, denied = (m(Relation.COMPETITORS).tocoo() for m in (snapshot.labels.claims, snapshot.labels.rejections))
        self._denied = {(ids[a], ids[b]) for a, b in zip(denied.row.tolist(), denied.col.tolist(), strict=True)}
        likely = self._inferred(database, suppliers)
        alike = dots(vectors, likely.at, vectors, likely.to)
        rows = np.flatnonzero(needed)
        near = Pool(vectors, free & catalogue.described).nearest(vectors[rows], _NEAREST)
        every = Pairs.joined(
            [
                Pairs(stated.row, stated.col, 3 + dots(vectors, stated.row, vectors, stated.col)),
                likely._replace(value=alike + 0.1).where((alike >= _SOMEWHAT) | (likely.value >= _SURE)),
                near._replace(at=rows[near.at]).where(near.value >= _CLOSELY),
            ]
        )
        self._rivals: dict[str, dict[str, None]] = defaultdict(dict)
        ranked = every.where(needed[every.at] & free[every.to]).top(0)
        for a, b in zip(ranked.at.tolist(), ranked.to.tolist(), strict=True):
            if (ids[a], ids[b]) not in self._denied:
                self._rivals[ids[a]][ids[b]] = None

    def _inferred(self, database: Database, suppliers: Collection[str]) -> Pairs:
        row_of = self._row_of
        cells = [
            (row_of[id_], row_of[other], confidence)
            for id_, others, confidences in inferred.competitors(database, suppliers)
            for other, confidence in zip(others, confidences, strict=True)
            if other in row_of
        ]
        at, to, value = np.array(cells).reshape(-1, 3).T
        return Pairs(at.astype(np.int64), to.astype(np.int64), value)

    def anywhere(self, supplier: str) -> Iterable[str]:
        """Known competitors first, and then the most alike."""
        return self._rivals[supplier]

    def among(self, supplier: str, others: list[str]) -> list[str]:
        if not others:
            return []
        cosines = self._vectors[[self._row_of[id_] for id_ in others]] @ self._vectors[self._row_of[supplier]]
        return [
            other
            for other, cosine in zip(others, cosines.tolist(), strict=True)
            if other in self._rivals[supplier] or (cosine >= _CLOSELY and (supplier, other) not in self._denied)
        ]
