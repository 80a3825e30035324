"""Gathering the signals for a block of queries, and the routes behind them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, dots, follow, spans
from supplygraph.scoring.base import Routes, Task
from supplygraph.scoring.catalogue import NO_ROW, Queries
from supplygraph.scoring.evidence.network import Network, own_rows
from supplygraph.scoring.evidence.signals import OBJECTIONS, Likeness, Values
from supplygraph.scoring.evidence.space import Space
from supplygraph.scoring.labels import degrees

VOTERS, NEIGHBOURS = 50, 20
ALIKE = 0.3
"""The centred cosine from which two companies count as the same kind of business."""
_HEAT, _WORD_HEAT, _NEIGHBOUR_HEAT = 0.1, 0.05, 0.2
_WORDS_ALIKE = 0.1


@dataclass(frozen=True)
class Testimony:
    """What the graph says about one block of queries."""

    signals: dict[str, Values]
    warm: Array
    """Whether each query has partners in this relation."""
    nearest_voter: Array
    voters: list[tuple[Sparse, Sparse, bool]]
    """For each vote: who voted, over which edges, and whether it reaches the related companies' neighbours."""
    nearby: Sparse
    """For each related company, its neighbours."""


class Witness:
    def __init__(self, task: Task, space: Space) -> None:
        self.task, self.space, self.network = task, space, Network(task)
        self.voter_count = VOTERS if task.l1 is None else task.l1
        self.neighbours = space.neighbours(NEIGHBOURS if task.l2 is None else task.l2)

    def testify(self, queries: Queries) -> Testimony:
        space, network = self.space, self.network
        vectors = space.centre(queries.vectors)
        described = np.asarray(vectors.any(axis=1))
        likeness = vectors @ space.vectors.T
        likeness[queries.members, queries.rows[queries.members]] = -np.inf
        words = self._shared_words(queries)

        def cosines(at: Array, to: Array) -> Array:
            return dots(vectors, at, space.vectors, to)

        def nearest(edges: Sparse) -> Pairs:
            found = best(_among(likeness, edges, space.described), self.voter_count, cosines)
            return found.where(described[found.at])

        listers, inverse_listers = nearest(network.listed), nearest(network.inverse)
        by_text, by_inverse = (_ballot(v, _HEAT, ALIKE, likeness.shape) for v in (listers, inverse_listers))
        by_words = _ballot(self._word_voters(words), _WORD_HEAT, _WORDS_ALIKE, likeness.shape)
        by_partners = self._partner_voters(queries)
        own = own_rows(network.partners, queries)
        own_votes = own_rows(network.partner_votes, queries)

        votes, word_votes = by_text @ network.listed_votes, by_words @ network.listed_votes
        both = (votes + word_votes) * np.float32(0.5)
        related = np.flatnonzero(np.bincount(np.concatenate([both.indices, own.indices]), minlength=1))
        near = self.neighbours.of(related)
        nearby = _ballot(near._replace(at=related[near.at]), _NEIGHBOUR_HEAT, ALIKE, network.partners.shape)

        alike_at, alike_to = np.divmod(np.flatnonzero(likeness > ALIKE), likeness.shape[1])
        alike = Pairs(alike_at, alike_to, likeness[alike_at, alike_to].round(5) - ALIKE).matrix(likeness.shape)
        trade = self.task.relation is not Relation.COMPETITORS
        likeness[queries.members, queries.rows[queries.members]] = 0
        signals: dict[str, Values] = {
            "routes": _root(votes),
            "word routes": _root(word_votes),
            "routes nearby": _root(both @ nearby),
            "inverse routes": _root(by_inverse @ network.inverse_votes),
            "likeness": Likeness(likeness, cosines),
            "shared words": np.sqrt(words, out=words),
            "rivalry": alike * trade + own_rows(network.competitors, queries) * np.float32(ALIKE),
            "named before": network.named_before,
            "track record": network.track_record,
            "connections": network.connections,
            "in the network": network.in_network,
            "own partners": _root(own_votes @ nearby),
            "shared partners": _root(by_partners @ network.partner_votes),
            OBJECTIONS: self._objections(queries, alike),
        }
        nearest_voter = np.zeros(len(queries))
        for found in (listers, inverse_listers):
            np.maximum.at(nearest_voter, found.at, found.value)
        members = queries.members
        itself = Pairs(members, queries.rows[members], np.ones(len(members))).matrix(likeness.shape)
        voters = [
            (by_text + by_words, network.listed, True),
            (itself, network.partners, True),
            (by_inverse, network.inverse, False),
            (by_partners, network.partners, False),
        ]
        return Testimony(signals, degrees(own) > 0, nearest_voter, voters, nearby)

    def routes(self, testimony: Testimony, queries: Queries, at: Array, to: Array) -> Routes:
        """Walk back from each target to the voters that reached it."""
        size, vectors = len(self.task.catalogue), self.task.catalogue.vectors
        pairs = np.arange(len(at))
        via = follow(testimony.nearby.T.tocsr(), to)
        pair, related = np.concatenate([pairs, via.at]), np.concatenate([to, via.to])
        wanted = at[pair] * size + related
        is_wanted = np.zeros(len(queries) * size, dtype=bool)
        is_wanted[wanted] = True

        found = []
        for ballot, edges, reaches_nearby in testimony.voters:
            voter = follow(ballot, np.arange(len(queries)))
            hop = follow(edges, voter.to)
            hop = Pairs(voter.at[hop.at] * size + hop.to, voter.to[hop.at], hop.value)
            hop = hop.where(is_wanted[hop.at])
            hop = hop.where(np.argsort(hop.at))
            keys = wanted if reaches_nearby else wanted[: len(at)]
            first, last = (np.searchsorted(hop.at, keys, side) for side in ("left", "right"))
            end, index = spans(first, last - first)
            found.append(end * size + hop.to[index])
        keys = np.sort(np.concatenate(found))  # several times quicker than `np.unique`, which hashes
        end, similar = np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)
        # A known edge that ends at the query says nothing about where else it might trade.
        elsewhere = related[end] != queries.rows[at[pair[end]]]
        end, similar = end[elsewhere], similar[elsewhere]

        starts, start = np.unique(at[pair[end]] * size + similar, return_inverse=True)
        first_hop = dots(queries.vectors, starts // size, vectors, starts % size)
        first_hop[queries.rows[starts // size] == starts % size] = 1
        ends, last_of = np.unique(end, return_inverse=True)
        last_hop = np.where(ends < len(at), 1, dots(vectors, related[ends], vectors, to[pair[ends]]))
        return Routes(pair[end], similar, related[end], first_hop[start], last_hop[last_of]).ordered()

    def _shared_words(self, queries: Queries) -> Array:
        """TF-IDF cosines of the queries with every other company."""
        members = queries.members
        inside = (queries.rows != NO_ROW).all()
        asked = self.space.words[queries.rows] if inside else self.space.words_of(queries.texts)
        table = self.space.word_cosines(asked)
        table[members, queries.rows[members]] = 0
        return table

    def _word_voters(self, words: Array) -> Pairs:
        table = _among(words, self.network.listed)
        table[table == 0] = -np.inf
        return best(table, self.voter_count)

    def _partner_voters(self, queries: Queries) -> Sparse:
        """The companies whose known dealings overlap most with each query's."""
        overlap = (own_rows(self.network.dealings, queries) @ self.network.dealers).tocoo()
        found = Pairs(overlap.row, overlap.col, overlap.data)
        found = found.where((found.to != queries.rows[found.at]) & (degrees(self.network.partners) > 0)[found.to])
        table = np.full(overlap.shape, -np.inf, dtype=np.float32)
        table[found.at, found.to] = found.value
        top = best(table, self.voter_count)
        total = np.bincount(top.at, top.value, minlength=len(queries))
        return top._replace(value=top.value / (total[top.at] + 1)).matrix(table.shape)

    def _objections(self, queries: Queries, alike: Sparse) -> Sparse:
        """Rejections by the query and by companies like it, of the target and of companies like it.

        The sum is not normalised and has no cut-off by count, so one more rejection can only add to it.
        """
        rejections = self.network.rejections
        if not rejections.nnz:
            return sparse.csr_array(alike.shape, dtype=np.float32)
        own = own_rows(rejections, queries)
        rejected = np.unique(own.indices).astype(np.int64)
        near = self.neighbours.of(rejected)
        closeness = (np.maximum(near.value - ALIKE, 0) / (1 - ALIKE)) ** 2
        lookalikes = Pairs(rejected[near.at], near.to, closeness).matrix(rejections.shape)
        return (own + own @ lookalikes + (alike / np.float32(1 - ALIKE)).power(2) @ rejections).log1p()


def _among(table: Array, edges: Sparse, able: Array | bool = True) -> Array:
    """A copy of the table with the companies that have no edge struck out."""
    if not edges.nnz:
        return np.empty((len(table), 0), dtype=np.float32)
    return np.asarray(table + np.where((degrees(edges) > 0) & able, np.float32(0), np.float32(-np.inf)))


def _ballot(voters: Pairs, heat: float, alike: float, shape: tuple[int, int]) -> Sparse:
    """Softmax weights, with an abstainer at `alike`: the nearest of a far-off lot gets little say."""
    weight = np.exp((voters.value.astype(np.float64) - alike) / heat)
    total = np.bincount(voters.at, weight, minlength=shape[0])
    return voters._replace(value=weight / (total[voters.at] + 1)).matrix(shape)


def _root(votes: Sparse) -> Sparse:
    """Diminishing returns. Built by hand, as scipy's own `sqrt` first sorts every row."""
    return sparse.csr_array((np.sqrt(votes.data), votes.indices, votes.indptr), shape=votes.shape)
