"""This is all that signals can look at: descriptions, known edges, and the companies at both ends of some pairs.

A company's voters are the most similar companies that have known partners; each votes for its partners. Its lookalikes
are its nearest few voters, by meaning and by words together.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array, Pairs, Sparse, blocks, dots, positions, sparse_dots
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import NO_ROW, Describe, Queries
from supplygraph.scoring.evidence.network import PartnerNetwork
from supplygraph.scoring.evidence.text_space import TextSpace
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.support.memo import Memo

T = TypeVar("T")

VOTERS, LOOKALIKES = 50, 20
_NO_LIMIT = 500  # further voters would have negligible weight
_AT_ONCE = 8192
ALIKE = 0.3
"""Two companies count as the same kind of business when the cosine of their centred vectors reaches this."""


class Similarity(NamedTuple):
    """Names the feature that companies are compared by, and sets the softmax that turns cosines into vote weights."""

    feature: str
    least: float
    abstain_at: float
    """The softmax includes an abstention at this cosine, so that a company with only distant voters gets weak votes."""
    temperature: float


MEANING, WORDS = Similarity("vectors", 0.05, ALIKE, 0.1), Similarity("words", 0.02, 0.1, 0.06)


class ScoringContext:
    def __init__(self, task: Task, space: TextSpace, parent: ScoringContext | None = None) -> None:
        """A fold's context hides some edges of its `parent`, and reuses the parent's voter searches."""
        self.task, self.space, self.catalogue, self.parent = task, space, task.catalogue, parent
        self.relations = tuple(dict.fromkeys((task.relation, task.relation.inverse)))
        self.labels = _visible_labels(task)
        self.networks = {r: PartnerNetwork.of(self.labels, r, task.inverses) for r in self.relations}
        self.voter_count = VOTERS if task.l1 is None else min(task.l1 or _NO_LIMIT, _NO_LIMIT)
        self.lookalike_count = LOOKALIKES if task.l2 is None else task.l2 or 2 * _NO_LIMIT
        self.allowed = np.ones(len(self.catalogue), dtype=bool) if task.allowed is None else task.allowed
        self._rows = np.arange(len(self.catalogue))
        # Batches refer to this context, so caching them here would make a cycle that keeps large arrays alive.
        self._caches = {relation: Memo() for relation in self.relations}
        self._shared = Memo()

    @cached_property
    def linked(self) -> Array:
        """Mark the companies that have a known partner in any relation."""
        true = self.labels.keep(self.labels.any_positive() & (self.labels.source != self.labels.target))
        return np.bincount(np.concatenate([true.source, true.target]), minlength=true.size) > 0

    def kept_with_catalogue(self, name: str, make: Callable[[], T]) -> T:
        """Cache a value that no edge bears on with the catalogue, so that it outlasts a change of edges."""
        return self._shared.get(name, lambda: self.catalogue.derived(name, make, self._settings))

    @cached_property
    def _settings(self) -> Hashable:
        return self.space.version, self.task.ignored_columns, np.packbits(self.allowed).tobytes()

    def everyone(self, relation: Relation) -> CompanyBatch:
        return CompanyBatch(self, relation, self._rows, shared_cache=self._caches[relation])

    def asking(self, queries: Queries, relation: Relation) -> CompanyBatch:
        return CompanyBatch(self, relation, queries.rows, queries if (queries.rows == NO_ROW).any() else None)

    def pairs(self, asked: CompanyBatch, at: Array, to: Array) -> ClaimPairs:
        """Build the claims to score. Many targets use the whole catalogue's cached features; a few get a new batch."""
        relation = asked.relation.inverse
        # Fitting asks about no pairs at all to learn the terms' names, and needs no features for that.
        if (self.task.bulk and not self.parent and len(to)) or len(to) > len(self.catalogue) // 2:
            return ClaimPairs(PairEnd(asked, at), PairEnd(self.everyone(relation), to))
        rows, places = np.unique(to, return_inverse=True)
        return ClaimPairs(PairEnd(asked, at), PairEnd(CompanyBatch(self, relation, rows), places))

    def voters(self, relation: Relation, similarity: Similarity) -> Neighbours:
        """Return the search for each company's nearest among those that have partners in this relation."""
        if self.parent:
            return self.parent.voters(relation, similarity)
        return self.search(relation, similarity, self.networks[relation].count > 0, self.voter_count)

    def search(self, purpose: str, similarity: Similarity, members: Array, count: int) -> Neighbours:
        def make() -> Neighbours:
            rows = getattr(self.everyone(self.task.relation), similarity.feature)
            searchable = members & (self.catalogue.described | (similarity is WORDS))
            return Neighbours(rows, searchable, count, bulk=self.task.bulk)

        key, version = f"{purpose} by {similarity.feature}", (self.space.version, count)
        return self._shared.get(key, lambda: self.catalogue.neighbours(key, make, version, members), version)


def _visible_labels(task: Task) -> Labels:
    relation, labels = task.relation, task.labels
    if task.inverses is not False or relation.symmetric:
        return labels
    return labels.keep(~labels.of_type(relation.inverse.known, relation.inverse.negative))


class CompanyBatch:
    """Holds the features of some companies, or texts, whose `relation` is sought. Every array has a row for each."""

    def __init__(
        self,
        context: ScoringContext,
        relation: Relation,
        rows: Array,
        texts: Queries | None = None,
        shared_cache: Memo | None = None,
    ) -> None:
        """The batch of the whole catalogue is given a `shared_cache`, which outlives it."""
        self.context, self.relation, self.network = context, relation, context.networks[relation]
        self.rows, self.role = rows, relation.inverse.noun
        self.texts, self._is_everyone = texts, shared_cache is not None
        self._cache = Memo() if shared_cache is None else shared_cache

    def __len__(self) -> int:
        return len(self.rows)

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        return self._cache.get(key, make)

    def described(self, name: str, describe: Describe, version: Hashable = None) -> Any:
        """Return the batch's rows of a feature that needs no edges, and so is computed once per catalogue."""
        catalogue, texts = self.context.catalogue, self.texts
        if texts is not None:
            return self.cached(
                ("described", name), lambda: describe([Company("", "", text) for text in texts.texts], texts.vectors)
            )
        return self.cached(("described", name), lambda: self.select(catalogue.by_company(name, describe, version)))

    def described_by_columns(self, name: str, describe: Describe, version: Hashable = None) -> Any:
        """Call `described` for a feature that picks its columns itself, hiding the ignored columns from it."""
        ignored = {column.lower() for column in self.context.task.ignored_columns}

        def without(company: Company) -> Company:
            return replace(
                company, properties={k: v for k, v in company.properties.items() if k.lower() not in ignored}
            )

        def rest(companies: Sequence[Company], vectors: Array) -> Any:
            return describe(list(map(without, companies)) if ignored else companies, vectors)

        return self.described(name, rest, (version, *sorted(ignored)) if ignored else version)

    def select(self, table: Array | Sparse) -> Any:
        """Return the batch's rows of a table that has one for every company. A text's row is empty."""
        if self.texts is None:
            return table if self._is_everyone else table[self.rows]
        blank = np.zeros if isinstance(table, np.ndarray) else sparse.csr_array
        return blank((len(self), *table.shape[1:]), dtype=table.dtype)

    @property
    def raw_vectors(self) -> Array:
        return np.asarray(self.select(self.context.catalogue.vectors) if self.texts is None else self.texts.vectors)

    @property
    def vectors(self) -> Array:
        return np.asarray(self.described("vectors", self.context.space.vectors, self.context.space.version))

    @property
    def reduced(self) -> Array:
        return np.asarray(self.described("reduced", self.context.space.reduced, self.context.space.version))

    @property
    def words(self) -> Sparse:
        return self.described("words", self.context.space.words, self.context.space.version)

    @property
    def compared_words(self) -> Sparse:
        """Return the words that pairs are compared by. A shared name hints at trade, but not at competition."""
        if not self.relation.symmetric:
            return self.words
        return self.described("trade words", self.context.space.trade_words, self.context.space.version)

    @cached_property
    def partners(self) -> Sparse:
        return self.select(self.network.partners)

    def neighbours(self, search: Neighbours, similarity: Similarity) -> Pairs:
        return search.of(self.rows) if self.texts is None else search.near(getattr(self, similarity.feature))

    def voters(self, similarity: Similarity) -> Sparse:
        """Return the vote weights, [company, voter]. A row sums to less than 1."""
        return self._voter_matrices(similarity)[0]

    @property
    def lookalikes(self) -> Sparse:
        """Return the vote weights of only the nearest few voters, averaged over meaning and words."""
        return self.cached(
            "lookalikes", lambda: (self._voter_matrices(MEANING)[1] + self._voter_matrices(WORDS)[1]) * np.float32(0.5)
        )

    def _voter_matrices(self, similarity: Similarity) -> tuple[Sparse, Sparse]:
        def make() -> tuple[Sparse, Sparse]:
            search = self.context.voters(self.relation, similarity)
            if len(self) <= _AT_ONCE:
                return self._vote_weights(self.neighbours(search, similarity), len(self), similarity)
            parts = (self._vote_weights(search.of(rows), len(rows), similarity) for rows in blocks(self.rows, _AT_ONCE))
            return tuple(sparse.vstack(matrices, format="csr") for matrices in zip(*parts, strict=True))

        return self.cached(similarity, make)

    def _vote_weights(self, near: Pairs, size: int, similarity: Similarity) -> tuple[Sparse, Sparse]:
        context, reliability = self.context, self.network.reliability
        near = near.where((near.value >= similarity.least) & (reliability[near.to] > 0))
        odds = (
            np.exp((near.value.astype(np.float64) - similarity.abstain_at) / similarity.temperature)
            * reliability[near.to]
        )
        weight = near._replace(value=odds / (np.bincount(near.at, odds)[near.at] + 1)).narrow()
        shape = size, len(context.catalogue)
        return weight.matrix(shape), weight.where(positions(weight.at) < (context.lookalike_count + 1) // 2).matrix(
            shape
        )


@dataclass(frozen=True)
class PairEnd:
    """Holds the companies at one end of some pairs. `at` is each pair's position in the batch."""

    batch: CompanyBatch
    at: Array

    @cached_property
    def rows(self) -> Array:
        """Return each pair's row in the catalogue."""
        return np.asarray(self.batch.rows[self.at])


@dataclass(frozen=True)
class ClaimPairs:
    """Each pair claims that `target` is a partner of `asked`. Scoring is quickest when pairs are grouped by asker."""

    asked: PairEnd
    target: PairEnd

    def __len__(self) -> int:
        return len(self.asked.at)

    @cached_property
    def cosines(self) -> Array:
        """Return the cosine of each pair's centred vectors."""
        return dots(self.asked.batch.vectors, self.asked.at, self.target.batch.vectors, self.target.at)

    @cached_property
    def shared_words(self) -> Array:
        """Return the cosine of each pair's `compared_words`."""
        asked, target = self.asked, self.target
        return sparse_dots(asked.batch.compared_words, asked.at, target.batch.compared_words, target.at)

    def both_ways(self) -> Iterator[tuple[PairEnd, PairEnd]]:
        yield self.asked, self.target
        yield self.target, self.asked

    def seller_and_buyer(self) -> tuple[PairEnd, PairEnd]:
        sells = self.asked.batch.relation is Relation.CUSTOMERS
        return (self.asked, self.target) if sells else (self.target, self.asked)

    def where(self, keep: Array) -> ClaimPairs:
        return ClaimPairs(
            PairEnd(self.asked.batch, self.asked.at[keep]), PairEnd(self.target.batch, self.target.at[keep])
        )
