"""A directory looks a company up by id, then name, then alias, then spelling. Threads can share a filled one."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from supplygraph.domain.names import fold
from supplygraph.matching.likeness import WORTH_SUGGESTING, NameSimilarity
from supplygraph.matching.spelling import spelling, undotted

CANDIDATES = 3


class Alike(NamedTuple):
    id: str
    name: str
    score: float


class Directory:
    def __init__(self, merged_into: Mapping[str, str] | None = None) -> None:
        """A company that was merged keeps an entry, so that what is stated under its id can be given back."""
        self.names: dict[str, str] = {}
        self._into = merged_into or {}
        self._named: dict[str, set[str]] = defaultdict(set)
        self._aliased: dict[str, set[str]] = defaultdict(set)
        self._every: list[tuple[str, str]] = []
        self._folded: dict[str, set[str]] = defaultdict(set)
        self._undotted: dict[str, set[str]] = defaultdict(set)
        self._spelled: dict[str, dict[str, set[frozenset[str]]]] = defaultdict(lambda: defaultdict(set))
        self._indexed, self._indexing = 0, threading.Lock()

    def add(self, id_: str, name: str, aliases: Iterable[str] = ()) -> None:
        """Add or rename a company. Its old name still finds it."""
        if self.names.get(id_) != name:
            self.names[id_] = name
            self._named[name].add(id_)
            self._every.append((id_, name))
        for alias in aliases:
            self._aliased[alias].add(id_)
            self._every.append((id_, alias))

    @property
    def every_name(self) -> list[tuple[str, str]]:
        """Return each name and alias, after the id of the company that has it now."""
        return [(self.holder(id_), name) for id_, name in self._every]

    def holder(self, id_: str) -> str:
        return self._into.get(id_, id_)

    def find(self, typed: str, *, exact: bool = False) -> set[str]:
        """Return the ids that the text could mean. Several mean that it is ambiguous."""
        return {typed} if typed in self.names else self.called(typed) or (set() if exact else self.spelled(typed))

    def called(self, typed: str) -> set[str]:
        return self._distinct(self._named.get(typed) or self._aliased.get(typed) or set())

    def spelled(self, typed: str) -> set[str]:
        """Return the ids that match ignoring case; failing that, with the same legal form; then a compatible one."""
        self._index()
        parsed = spelling(typed)
        if (same := self._folded.get(fold(typed)) or self._undotted.get(undotted(typed))) or not parsed.key:
            return self._distinct(same or set())
        forms_of = self._spelled.get(parsed.key, {})
        alike = {id_ for id_, forms in forms_of.items() if parsed.forms and parsed.forms in forms}
        return self._distinct(alike or {id_ for id_, forms in forms_of.items() if any(map(parsed.agrees_with, forms))})

    def nearest(self, typed: Sequence[str], count: int = CANDIDATES) -> Iterator[list[Alike]]:
        """Yield, for each name, the companies that look most like it by any of their names."""
        every = list(self._every)
        for hits in NameSimilarity([name for _, name in every]).nearest(typed, count + 3):
            best: dict[str, Alike] = {}
            for place, score in hits:
                id_ = self.holder(every[place][0])
                best.setdefault(id_, Alike(id_, self.names[id_], score))
            yield [alike for alike in best.values() if alike.score >= WORTH_SUGGESTING][:count]

    def _distinct(self, ids: set[str]) -> set[str]:
        """Keep one id for each set of merged companies, preferring the one that survived the merge."""
        if len(ids) < 2:
            return ids
        survivors_last = sorted(ids, key=lambda id_: (id_ not in self._into, id_))
        return set({self.holder(id_): id_ for id_ in survivors_last}.values())

    def _index(self) -> None:
        """Index the spellings on first use, as most files use ids or exact names."""
        with self._indexing:
            for id_, name in self._every[self._indexed :]:
                parsed = spelling(name)
                self._folded[fold(name)].add(id_)
                self._undotted[undotted(name)].add(id_)
                self._spelled[parsed.key][id_].add(parsed.forms)
                self._indexed += 1
