"""All that signals can look at: descriptions, known edges, and the companies at the two ends of some pairs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array, Pairs, Sparse, blocks, dots, positions
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import NO_ROW, Describe, Queries
from supplygraph.scoring.evidence.network import Network
from supplygraph.scoring.evidence.space import Space
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.neighbours import Neighbours

T = TypeVar("T")

VOTERS, LOOKALIKES = 50, 20
_NO_LIMIT = 500  # further voters would have no say worth counting
_AT_ONCE = 8192
ALIKE = 0.3
"""The centred cosine from which two companies count as the same kind of business."""


class Likeness(NamedTuple):
    """A way for two companies to be alike, and how a cosine becomes a say in a vote."""

    of: str
    least: float
    abstainer: float
    """Where an imaginary voter stands, so that the nearest of a far-off lot gets little say."""
    heat: float


MEANING, WORDS = Likeness("vectors", 0.05, ALIKE, 0.1), Likeness("words", 0.02, 0.1, 0.06)


class Scene:
    def __init__(self, task: Task, space: Space, whole: Scene | None = None) -> None:
        """`whole` is the scene that this one hides some edges of. Its searches are used again."""
        self.task, self.space, self.catalogue, self.whole = task, space, task.catalogue, whole
        self.relations = tuple(dict.fromkeys((task.relation, task.relation.inverse)))
        self.labels = _followed(task)
        self.networks = {relation: Network(self.labels, relation, task.inverses) for relation in self.relations}
        self.voter_count = VOTERS if task.l1 is None else min(task.l1 or _NO_LIMIT, _NO_LIMIT)
        self.lookalike_count = LOOKALIKES if task.l2 is None else task.l2 or 2 * _NO_LIMIT
        self.allowed = np.ones(len(self.catalogue), dtype=bool) if task.allowed is None else task.allowed
        self._rows = np.arange(len(self.catalogue))
        # Not the groups themselves: they lead back here, and a cycle would keep a finished scene's arrays in memory.
        self._kept: dict[Relation, dict[Hashable, Any]] = {relation: {} for relation in self.relations}
        self._searches: dict[str, Neighbours] = {}

    @cached_property
    def linked(self) -> Array:
        """Whether each company has any known partner, in any relation."""
        true = self.labels.keep(self.labels.any_positive() & (self.labels.source != self.labels.target))
        return np.bincount(np.concatenate([true.source, true.target]), minlength=true.size) > 0

    def everyone(self, relation: Relation) -> Group:
        return Group(self, relation, self._rows, of_everyone=self._kept[relation])

    def asking(self, queries: Queries, relation: Relation) -> Group:
        return Group(self, relation, queries.rows, queries if (queries.rows == NO_ROW).any() else None)

    def pairs(self, asked: Group, at: Array, to: Array) -> Claims:
        """A few targets are looked at by themselves, and many as part of the whole catalogue."""
        relation = asked.relation.inverse
        if (self.task.bulk and not self.whole) or len(to) > len(self.catalogue) // 2:
            return Claims(End(asked, at), End(self.everyone(relation), to))
        rows, places = np.unique(to, return_inverse=True)
        return Claims(End(asked, at), End(Group(self, relation, rows), places))

    def voters(self, relation: Relation, likeness: Likeness) -> Neighbours:
        """Each company's nearest among those that have partners in this relation."""
        if self.whole:
            return self.whole.voters(relation, likeness)
        return self.search(relation, likeness, self.networks[relation].count > 0, self.voter_count)

    def search(self, purpose: str, likeness: Likeness, members: Array, count: int) -> Neighbours:
        def make() -> Neighbours:
            rows = getattr(self.everyone(self.task.relation), likeness.of)
            searchable = members & (self.catalogue.described | (likeness is WORDS))
            return Neighbours(rows, searchable, count, bulk=self.task.bulk)

        if (key := f"{purpose} by {likeness.of}") not in self._searches:
            self._searches[key] = self.catalogue.neighbours(key, make, (self.space.version, count), members)
        return self._searches[key]


def _followed(task: Task) -> Labels:
    relation, labels = task.relation, task.labels
    if task.inverses is not False or relation.symmetric:
        return labels
    return labels.keep(~labels.of_type(relation.inverse.known, relation.inverse.negative))


class Group:
    """Some companies, or a text, as those whose `relation` is sought. Every array has a row for each of them."""

    def __init__(
        self,
        scene: Scene,
        relation: Relation,
        rows: Array,
        texts: Queries | None = None,
        of_everyone: dict[Hashable, Any] | None = None,
    ) -> None:
        """The whole catalogue comes with `of_everyone`, where what has been worked out for it is kept."""
        self.scene, self.relation, self.network = scene, relation, scene.networks[relation]
        self.rows, self.role = rows, relation.inverse.noun
        self.texts, self._is_everyone = texts, of_everyone is not None
        self._kept = {} if of_everyone is None else of_everyone

    def __len__(self) -> int:
        return len(self.rows)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found

    def described(self, name: str, describe: Describe, version: Hashable = None) -> Any:
        """What depends on the companies alone is worked out once for the whole catalogue."""
        catalogue, texts = self.scene.catalogue, self.texts
        if texts is not None:
            return self.kept(
                ("described", name), lambda: describe([Company("", "", text) for text in texts.texts], texts.vectors)
            )
        return self.kept(("described", name), lambda: self.own(catalogue.by_company(name, describe, version)))

    def described_by_columns(self, name: str, describe: Describe) -> Any:
        """The same where `describe` chooses its own columns, and so must not see those that are to be ignored."""
        ignored = {column.lower() for column in self.scene.task.ignored_columns}

        def without(company: Company) -> Company:
            return replace(
                company, properties={k: v for k, v in company.properties.items() if k.lower() not in ignored}
            )

        def rest(companies: Sequence[Company], vectors: Array) -> Any:
            return describe(list(map(without, companies)) if ignored else companies, vectors)

        return self.described(name, rest, tuple(sorted(ignored)))

    def own(self, whole: Array | Sparse) -> Any:
        """The group's rows of something that has one for every company. A text's row is empty."""
        if self.texts is None:
            return whole if self._is_everyone else whole[self.rows]
        blank = np.zeros if isinstance(whole, np.ndarray) else sparse.csr_array
        return blank((len(self), *whole.shape[1:]), dtype=whole.dtype)

    @property
    def raw_vectors(self) -> Array:
        return np.asarray(self.own(self.scene.catalogue.vectors) if self.texts is None else self.texts.vectors)

    @property
    def vectors(self) -> Array:
        return np.asarray(self.described("vectors", self.scene.space.vectors, self.scene.space.version))

    @property
    def gist(self) -> Array:
        return np.asarray(self.described("gist", self.scene.space.gist, self.scene.space.version))

    @property
    def words(self) -> Sparse:
        return self.described("words", self.scene.space.words, self.scene.space.version)

    @cached_property
    def partners(self) -> Sparse:
        return self.own(self.network.partners)

    def neighbours(self, search: Neighbours, likeness: Likeness) -> Pairs:
        return search.of(self.rows) if self.texts is None else search.near(getattr(self, likeness.of))

    def voters(self, likeness: Likeness) -> Sparse:
        """[company, voter]: the say of each similar company that has partners. A row sums to less than 1."""
        return self._ballots(likeness)[0]

    @property
    def lookalikes(self) -> Sparse:
        """The same for just the nearest few, by meaning and by words together."""
        return self.kept("lookalikes", lambda: (self._ballots(MEANING)[1] + self._ballots(WORDS)[1]) * np.float32(0.5))

    def _ballots(self, likeness: Likeness) -> tuple[Sparse, Sparse]:
        def make() -> tuple[Sparse, Sparse]:
            search = self.scene.voters(self.relation, likeness)
            if len(self) <= _AT_ONCE:
                return self._says(self.neighbours(search, likeness), len(self), likeness)
            parts = (self._says(search.of(rows), len(rows), likeness) for rows in blocks(self.rows, _AT_ONCE))
            return tuple(sparse.vstack(own, format="csr") for own in zip(*parts, strict=True))

        return self.kept(likeness, make)

    def _says(self, near: Pairs, size: int, likeness: Likeness) -> tuple[Sparse, Sparse]:
        scene, standing = self.scene, self.network.standing
        near = near.where((near.value >= likeness.least) & (standing[near.to] > 0))
        odds = np.exp((near.value.astype(np.float64) - likeness.abstainer) / likeness.heat) * standing[near.to]
        say = near._replace(value=odds / (np.bincount(near.at, odds)[near.at] + 1)).narrow()
        shape = size, len(scene.catalogue)
        return say.matrix(shape), say.where(positions(say.at) < (scene.lookalike_count + 1) // 2).matrix(shape)


@dataclass(frozen=True)
class End:
    """One end of some pairs."""

    group: Group
    at: Array
    """Each pair's place in the group."""

    @cached_property
    def rows(self) -> Array:
        """Each pair's row in the catalogue."""
        return np.asarray(self.group.rows[self.at])


@dataclass(frozen=True)
class Claims:
    """Pairs to be scored: that each `target` is among its `asked` company's partners. Best in runs of one asker."""

    asked: End
    target: End

    def __len__(self) -> int:
        return len(self.asked.at)

    @cached_property
    def cosines(self) -> Array:
        """Of the two centred vectors."""
        return dots(self.asked.group.vectors, self.asked.at, self.target.group.vectors, self.target.at)

    def both_ways(self) -> Iterator[tuple[End, End]]:
        yield self.asked, self.target
        yield self.target, self.asked

    def where(self, keep: Array) -> Claims:
        return Claims(End(self.asked.group, self.asked.at[keep]), End(self.target.group, self.target.at[keep]))
