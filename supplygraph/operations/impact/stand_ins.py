"""Which affected suppliers are sole sources, and which unaffected companies could stand in for them."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.links import SupplyNetwork
from supplygraph.domain.relations import INFERRED_OWNS, Relation
from supplygraph.graph import inferred
from supplygraph.matching.groups import GroupGuess
from supplygraph.matching.spelling import spelling
from supplygraph.operations.impact.candidates import Candidates
from supplygraph.operations.impact.category_sets import CategorySets
from supplygraph.operations.impact.gaps import Gaps, find_gaps
from supplygraph.operations.impact.result import Replacement
from supplygraph.operations.impact.trades import Trade, Trades
from supplygraph.scoring.arrays import Array, Pairs, distinct, entries, row_entries
from supplygraph.scoring.base import NO_GROUP
from supplygraph.scoring.labels import degrees
from supplygraph.scoring.trade_likeness import sample_of
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import check_cancelled

_EACH, _OTHERS_NEEDED = 3, 3
_LIKELY_RIVAL = 0.5
"""An inferred competitor of this confidence among a buyer's suppliers rules out a claim of a sole source."""
_PAIRS_AT_ONCE, _USUAL_CANDIDATES = 150_000, 60


class Advice(NamedTuple):
    sole_sources: list[str]
    replacements: list[Replacement]


class _Comparisons(NamedTuple):
    """These parallel arrays compare the supplier of each of some gaps with other companies."""

    gap: Array
    other: Array
    at_hand: Array
    """This marks the companies that supply the gap's buyer already."""
    trade: Array
    score: Array


def advise(
    session: Session, snapshot: Snapshot, network: SupplyNetwork, buyers: Collection[str], down: set[str]
) -> dict[str, Advice]:
    """Return each buyer's sole sources, and whom it could call. `down` has the buyers, and all others that are hit."""
    ids, advice = snapshot.catalogue.ids, {buyer: Advice([], []) for buyer in buyers}
    adviser, alone = _Adviser(snapshot, network, buyers, down), list[tuple[str, str]]()
    for gaps, compared in adviser.compared():
        for buyer, replacement in adviser.replacements(gaps, compared):
            advice[buyer].replacements.append(replacement)
        sole = gaps.where(adviser.are_alone(gaps, compared))
        alone += [(ids[buyer], ids[supplier]) for buyer, supplier in zip(sole.buyer, sole.supplier, strict=True)]
    likely_rivals = {
        id_: {rival for rival, confidence in zip(rivals, confidences, strict=True) if confidence >= _LIKELY_RIVAL}
        for id_, rivals, confidences in inferred.competitors(session.graph(), {supplier for _, supplier in alone})
    }
    for buyer, supplier in alone:
        if likely_rivals.get(supplier, set()).isdisjoint(link.far for link in network.links(buyer)):
            advice[buyer].sole_sources.append(supplier)
    return advice


class _Adviser:
    def __init__(self, snapshot: Snapshot, network: SupplyNetwork, buyers: Collection[str], down: set[str]) -> None:
        self._snapshot, self._catalogue, row_of = snapshot, snapshot.catalogue, snapshot.catalogue.row_of
        self._company, self._of_one_group = cache(self._catalogue.companies.__getitem__), cache(self._are_of_one_group)
        self._named = ~self._catalogue.placeholders  # a placeholder has no trade
        self._free = self._named.copy()
        self._free[[row_of[id_] for id_ in down if id_ in row_of]] = False
        self._categories = CategorySets(network.table, row_of)
        lost = self._named & ~self._free
        self._gaps, self._current = find_gaps(self._catalogue, network, self._categories, buyers, lost)
        self._rejected = snapshot.labels.rejections(Relation.SUPPLIERS)
        self._rivals = snapshot.labels.claims(Relation.COMPETITORS)
        self._unrelated = {frozenset(edge.key[:2]) for edge in snapshot.ownership if not edge.positive}
        self._read_as_one = {frozenset(key[:2]) for key in snapshot.claims if key[2] == INFERRED_OWNS}

    def compared(self) -> Iterator[tuple[Gaps, _Comparisons]]:
        """Yield some gaps at a time, each compared with its buyer's current suppliers and with its candidates."""
        if not len(self._gaps.buyer):
            return
        candidates = Candidates(self._snapshot, self._categories, self._gaps, self._free)
        current = row_entries(self._current, distinct(self._gaps.buyer))
        trades, size = Trades(self._snapshot, np.concatenate([candidates.rows, current.to])), len(self._catalogue)
        for gaps in self._batches():
            found = Pairs.joined([self._worth_comparing(gaps, trades), candidates.of(gaps)])
            gap, other = np.divmod(distinct(found.at * size + found.to), size)
            sold = entries(self._current, gaps.buyer[gap], other).astype(np.int64) - 1
            at_hand = sold >= 0
            category = self._categories.agreement(
                gaps.bought[gap], np.where(at_hand, sold, self._categories.main[other])
            )
            yield gaps, _Comparisons(gap, other, at_hand, *trades.compare(gaps.supplier[gap], other, category, at_hand))

    def _batches(self) -> Iterator[Gaps]:
        """Split the gaps by the pairs that they make, as one buyer may have thousands of suppliers."""
        pairs = degrees(self._current)[self._gaps.buyer] + _USUAL_CANDIDATES
        batch = np.cumsum(pairs) // _PAIRS_AT_ONCE
        for part in np.split(np.arange(len(batch)), np.flatnonzero(np.diff(batch)) + 1):
            check_cancelled()
            yield self._gaps.where(part)

    def _worth_comparing(self, gaps: Gaps, trades: Trades) -> Pairs:
        """Return the buyers' other suppliers, except where labels alone settle all that is asked of a gap."""
        current = row_entries(self._current, gaps.buyer)
        current = current.where(current.to != gaps.supplier[current.at])
        is_open = np.ones(len(gaps.buyer), dtype=bool)
        is_open[current.at[trades.same_by_label(gaps.supplier[current.at], current.to)]] = False
        return current.where((is_open | gaps.to_replace)[current.at])

    def are_alone(self, gaps: Gaps, compared: _Comparisons) -> Array:
        """Say whether enough of the buyer's other suppliers are in other trades, and none may be in this one's."""
        apart, alike = (
            np.bincount(compared.gap[compared.at_hand & marked], minlength=len(gaps.buyer))
            for marked in (
                (compared.trade == Trade.DIFFERENT) & self._named[compared.other],
                compared.trade >= Trade.PERHAPS_SAME,
            )
        )
        return np.asarray((apart >= _OTHERS_NEEDED) & (alike == 0))

    def replacements(self, gaps: Gaps, compared: _Comparisons) -> Iterator[tuple[str, Replacement]]:
        """Yield each buyer with a few companies in the same trade: current suppliers, known competitors, the rest."""
        fitting = gaps.to_replace[compared.gap] & (compared.trade == Trade.SAME) & self._free[compared.other]
        gap, other, at_hand, _, score = (column[fitting] for column in compared)
        standing = self._categories.standing(other, gaps.bought[gap])
        order = np.lexsort((other, -score, -standing, -score.round(2), ~at_hand, gap))
        order = order[entries(self._rejected, gaps.buyer[gap], other)[order] == 0]
        ranked, known = other[order].tolist(), at_hand[order].tolist()
        starts = np.searchsorted(gap[order], np.arange(len(gaps.buyer) + 1)).tolist()
        ids, names = self._catalogue.ids, self._catalogue.names
        for buyer, supplier, start, end in zip(
            gaps.buyer.tolist(), gaps.supplier.tolist(), starts, starts[1:], strict=False
        ):
            for place in islice(self._callable(supplier, ranked, range(start, end)), _EACH):
                yield ids[buyer], Replacement(ids[ranked[place]], names[ranked[place]], ids[supplier], known[place])

    def _callable(self, supplier: int, ranked: list[int], places: range) -> Iterator[int]:
        """Yield the places in `ranked`, leaving out the supplier's group and second entries of one company."""
        seen = set()
        for place in places:
            name = spelling(self._catalogue.names[ranked[place]])
            if name not in seen and not self._of_one_group(supplier, ranked[place]):
                seen.add(name)
                yield place

    def _are_of_one_group(self, supplier: int, other: int) -> bool:
        """A statement that two compete, or that one does not own the other, outranks a likeness of their names."""
        if self._snapshot.groups[supplier] == self._snapshot.groups[other] != NO_GROUP:
            return True
        pair = self._company(supplier), self._company(other)
        if (ids := frozenset(company.id for company in pair)) in self._unrelated or ids in self._read_as_one:
            return ids not in self._unrelated
        groups = self._groups
        return groups.said_to_be_one(*pair) or (groups.named_as_one(*pair) and not self._rivals[supplier, other])

    @cached_property
    def _groups(self) -> GroupGuess:
        return self._catalogue.derived("group guess", lambda: GroupGuess(partial(sample_of, self._catalogue)))
