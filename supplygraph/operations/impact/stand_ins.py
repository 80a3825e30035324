"""Which affected suppliers are sole sources, and which unaffected companies could stand in for them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.links import SupplyNetwork
from supplygraph.domain.relations import INFERRED_OWNS, Relation
from supplygraph.graph import inferred
from supplygraph.matching.groups import GroupGuess
from supplygraph.matching.spelling import spelling
from supplygraph.operations.impact.candidates import Candidates
from supplygraph.operations.impact.result import Replacement
from supplygraph.operations.impact.trade_labels import broad_categories, category_keys, main_categories
from supplygraph.operations.impact.trades import Category, Trade, Trades
from supplygraph.scoring.arrays import Array, Sparse
from supplygraph.scoring.base import NO_GROUP
from supplygraph.scoring.trade_likeness import sample_of
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import check_cancelled

_SUPPLIERS_REPLACED, _EACH, _OTHERS_NEEDED = 10, 3, 3
_LIKELY_RIVAL = 0.5
"""An inferred competitor of this confidence among a buyer's suppliers rules out a claim of a sole source."""
_PAIRS_AT_ONCE = 100_000
Categories = frozenset[str]


class Advice(NamedTuple):
    sole_sources: list[str]
    replacements: list[Replacement]


class _Gap(NamedTuple):
    """A buyer loses a supplier. Companies are rows of the catalogue."""

    buyer: int
    supplier: int
    bought: Categories
    current: Mapping[int, Categories]
    """These are all the buyer's current suppliers, each with the categories that it is in."""
    to_replace: bool


def advise(
    session: Session, snapshot: Snapshot, network: SupplyNetwork, buyers: Collection[str], down: set[str]
) -> dict[str, Advice]:
    """Return each buyer's sole sources, and whom it could call. `down` has all that are out or affected."""
    ids, advice = snapshot.catalogue.ids, {buyer: Advice([], []) for buyer in buyers}
    adviser = _Adviser(snapshot, network, down)
    gaps = [gap for buyer in buyers for gap in adviser.gaps(buyer)]
    alone = []
    for gap, others, trade, score in adviser.compared(gaps):
        advice[ids[gap.buyer]].replacements.extend(adviser.replacements(gap, others, trade, score))
        if adviser.is_alone(gap, others, trade):
            alone.append(gap)
    likely_rivals = {
        id_: {rival for rival, confidence in zip(rivals, confidences, strict=True) if confidence >= _LIKELY_RIVAL}
        for id_, rivals, confidences in inferred.competitors(session.graph(), {ids[gap.supplier] for gap in alone})
    }
    for gap in alone:
        if likely_rivals.get(ids[gap.supplier], set()).isdisjoint(ids[row] for row in gap.current):
            advice[ids[gap.buyer]].sole_sources.append(ids[gap.supplier])
    return advice


class _Adviser:
    def __init__(self, snapshot: Snapshot, network: SupplyNetwork, down: set[str]) -> None:
        self._snapshot, self._catalogue, self._network, self._down = snapshot, snapshot.catalogue, network, down
        catalogue, labels, row_of = snapshot.catalogue, snapshot.labels, snapshot.catalogue.row_of
        self._standings = {row_of[id_]: found for id_, found in main_categories(network.table).items() if id_ in row_of}
        self._main = {row: frozenset(standings) for row, standings in self._standings.items()}
        self._company, self._of_one_group = cache(catalogue.companies.__getitem__), cache(self._are_of_one_group)
        self._broad = broad_categories(self._main.values())
        self._named = ~catalogue.placeholders
        self._free = self._named.copy()
        self._free[[row_of[id_] for id_ in down if id_ in row_of]] = False
        self._rejected = _cells(labels.rejections(Relation.SUPPLIERS))
        self._rivals = _cells(labels.claims(Relation.COMPETITORS))
        self._unrelated = {frozenset(edge.key[:2]) for edge in snapshot.ownership if not edge.positive}
        self._read_as_one = {frozenset(key[:2]) for key in snapshot.claims if key[2] == INFERRED_OWNS}

    def gaps(self, buyer: str) -> Iterator[_Gap]:
        """Yield the buyer's affected suppliers, the largest first. A placeholder has no trade, and is left out."""
        row_of = self._catalogue.row_of
        links = [link for link in self._network.links(buyer) if link.far in row_of and buyer in row_of]
        stated = {row_of[link.far]: category_keys(link.categories) for link in links}
        main = {row: self._main.get(row, frozenset()) for row in stated}
        # A stray invoice under another heading does not put a supplier in that trade.
        bought = {row: (keys & main[row]) or keys or main[row] for row, keys in stated.items()}
        current = {row: stated[row] | main[row] for row in stated}
        lost = [row_of[link.far] for link in links if link.far in self._down and self._named[row_of[link.far]]]
        for place, row in enumerate(lost):
            yield _Gap(row_of[buyer], row, bought[row], current, place < _SUPPLIERS_REPLACED)

    def compared(self, gaps: list[_Gap]) -> Iterator[tuple[_Gap, Array, Array, Array]]:
        """Yield each gap with other companies, current suppliers first, and the `Trade` and score of each."""
        if not gaps:
            return
        wanted = {(gap.supplier, gap.bought) for gap in gaps if gap.to_replace}
        candidates = Candidates(self._snapshot, {supplier for supplier, _ in wanted}, self._free, self._standings)
        strangers = {key: candidates.of(*key) for key in wanted}
        rows = {*chain(*strangers.values(), *{gap.buyer: gap.current for gap in gaps}.values())}
        trades = Trades(self._snapshot, np.array(sorted(rows)))

        def others(gap: _Gap) -> list[int]:
            beyond = strangers[gap.supplier, gap.bought] if gap.to_replace else []
            return [row for row in dict.fromkeys(chain(gap.current, beyond)) if row != gap.supplier]

        for batch in _batches((gap, others(gap)) for gap in gaps):
            cells = [
                (gap.supplier, row, self._category_agreement(gap, row), row in gap.current)
                for gap, found in batch
                for row in found
            ]
            at, to, category, at_hand = np.array(cells, dtype=np.int64).reshape(-1, 4).T
            cuts = np.cumsum([len(found) for _, found in batch])[:-1]
            columns = (np.split(column, cuts) for column in (to, *trades.compare(at, to, category, at_hand > 0)))
            yield from zip((gap for gap, _ in batch), *columns, strict=True)

    def _category_agreement(self, gap: _Gap, other: int) -> Category:
        if not gap.bought or not (sold := gap.current.get(other) or self._main.get(other)):
            return Category.UNKNOWN
        if not (shared := gap.bought & sold):
            return Category.DIFFERENT
        return Category.SAME_BUT_BROAD if shared <= self._broad else Category.SAME

    def is_alone(self, gap: _Gap, others: Array, trade: Array) -> bool:
        """Say whether enough of the buyer's other suppliers are in other trades, and none may be in this one's."""
        others, trade = (column[: len(gap.current) - 1] for column in (others, trade))
        apart = np.count_nonzero((trade == Trade.DIFFERENT) & self._named[others])
        return bool(apart >= _OTHERS_NEEDED and (trade < Trade.PERHAPS_SAME).all())

    def replacements(self, gap: _Gap, others: Array, trade: Array, score: Array) -> list[Replacement]:
        """Return a few companies in the same trade: current suppliers first, then known competitors, then the rest."""
        if not gap.to_replace:
            return []
        catalogue, fitting = self._catalogue, (trade == Trade.SAME) & self._free[others]
        scores = dict(zip(others[fitting].tolist(), score[fitting].tolist(), strict=True))

        def best_first(row: int) -> tuple[float, ...]:
            standing = sum(value for key, value in self._standings.get(row, {}).items() if key in gap.bought)
            return row not in gap.current, -round(scores[row], 2), -standing, -scores[row], row

        ranked = sorted(scores, key=best_first)
        return [
            Replacement(catalogue.ids[row], catalogue.names[row], catalogue.ids[gap.supplier], row in gap.current)
            for row in islice(self._callable(gap, ranked), _EACH)
        ]

    def _callable(self, gap: _Gap, ranked: list[int]) -> Iterator[int]:
        """Leave out the buyer, those that it rejected, the supplier's group, and second entries of one company."""
        seen = set()
        for row in ranked:
            name = spelling(self._catalogue.names[row])
            barred = row == gap.buyer or (gap.buyer, row) in self._rejected or name in seen
            if not barred and not self._of_one_group(gap.supplier, row):
                seen.add(name)
                yield row

    def _are_of_one_group(self, supplier: int, other: int) -> bool:
        """A statement that two compete, or that one does not own the other, outranks a likeness of their names."""
        if self._snapshot.groups[supplier] == self._snapshot.groups[other] != NO_GROUP:
            return True
        pair = self._company(supplier), self._company(other)
        if (ids := frozenset(company.id for company in pair)) in self._unrelated or ids in self._read_as_one:
            return ids not in self._unrelated
        groups = self._groups
        return groups.said_to_be_one(*pair) or (groups.named_as_one(*pair) and (supplier, other) not in self._rivals)

    @cached_property
    def _groups(self) -> GroupGuess:
        return self._catalogue.derived("group guess", lambda: GroupGuess(partial(sample_of, self._catalogue)))


def _cells(matrix: Sparse) -> set[tuple[int, int]]:
    cells = matrix.tocoo()
    return set(zip(cells.row.tolist(), cells.col.tolist(), strict=True))


def _batches(gaps: Iterable[tuple[_Gap, list[int]]]) -> Iterator[list[tuple[_Gap, list[int]]]]:
    batch, pairs = [], 0
    for gap, others in gaps:
        batch.append((gap, others))
        pairs += len(others)
        if pairs >= _PAIRS_AT_ONCE:
            check_cancelled()
            yield batch
            batch, pairs = [], 0
    if batch:
        yield batch
