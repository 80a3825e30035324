"""A company or known edge while its sources change: what they state, what the user has done, and what to write."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.relations import KEPT, MANUAL, REVIEW
from supplygraph.provenance.records import Former, Key, Record, Statement


class Item:
    def __init__(
        self, key: Key, held: dict[str, Any] | None, sources: tuple[str, ...] | None, record: Record | None
    ) -> None:
        """`held` are the properties in the graph, None if it is not there. With no `sources`, it was made by hand."""
        self.key, self.existed, self.held, self.had = key, held is not None, held or {}, sources
        self.record = record = record or Record()
        # Merging the two ends of an edge leaves no edge, but what was stated of it waits for `unmerge`.
        self.waiting = Record(
            [s for s in record.statements if self._waits(s.under)],
            formers=[former for former in record.formers if self._waits(former.under)],
        )
        if sources is None or sources == (REVIEW,):  # whatever was stated went when the user deleted it
            self.record = record = Record(by_hand=self.existed and sources is None)
        record.statements = [
            s for s in record.statements if s.source in (*(sources or ()), KEPT) and not self._waits(s.under)
        ]
        record.formers = [former for former in record.formers if not self._waits(former.under)]
        self.own_sources = [source for source in sources or () if source not in (REVIEW, *self._recorded_sources())]
        """Those that the user gave it."""
        stated = self.stated() if self.existed else {}
        self._aliases = listed(stated.get(ALIASES)) if self.is_company else []
        written = stated | record.written
        self.edited = {
            name: written.get(name)
            for name in self.held.keys() | written.keys()
            if not same(self.held.get(name), written.get(name)) and not self._is_aliases(name)
        }
        """For each property that the user has changed, what was last written to it."""
        self._given: dict[str, Any] = {}

    @property
    def is_company(self) -> bool:
        return len(self.key) == 1

    def stated(self) -> dict[str, Any]:
        return self.record.company_values(self.key[0]) if self.is_company else self.record.values()

    # What sources do

    def state(self, new: Statement, *, keep_existing: bool = False, overwrite_edits: bool = False) -> None:
        """A source's new word replaces its old on the values that it has, and stands over every other source's."""
        if self._waits(new.under):
            self.waiting.statements = _with(self.waiting.statements, new)
            return
        record = self.record
        if self.is_company and ALIASES in new.values:
            users = set(listed(self.held.get(ALIASES))) - set(self._aliases)
            before = [a for s in record.statements if _same_voice(s, new) for a in listed(s.values.get(ALIASES))]
            new = replace(new, values=new.values | {ALIASES: sorted({*before, *listed(new.values[ALIASES])} - users)})
        if keep_existing and self.existed:
            record.statements = self._behind_the_rest(new)
        else:
            record.statements = _with(record.statements, new)
        if overwrite_edits:
            for name in (*new.values, *((new.total_in, *DEALING_PROPERTIES) if new.dealings else ())):
                if name in new.values or name in self.stated():
                    self.edited.pop(name, None)

    def _behind_the_rest(self, new: Statement) -> list[Statement]:
        statements = self.record.statements
        own = [s for s in statements if _same_voice(s, new)]
        values = {name: v for name, v in new.values.items() if not any(name in s.values for s in own)}
        if self.is_company and self.stated().get("name") != self.key[0]:
            values.pop("name", None)
        if any(s.dealings for s in statements):
            new = replace(new, dealings=(), total_in="")
        if own and not values and not new.dealings:
            return statements
        return [replace(new, values=values), *statements]

    def withdraw(self, sources: Collection[str], spared: Callable[[Statement], bool] = lambda _: False) -> None:
        for record in (self.record, self.waiting):
            record.statements = [s for s in record.statements if s.source not in sources or spared(s)]
            for former in record.formers:
                former.sources = tuple(source for source in former.sources if source not in sources)
        self.own_sources = [source for source in self.own_sources if source not in sources]

    def drop_dealings(self, source: str, files: tuple[str, ...]) -> bool:
        """Those of the files whose names begin so. Returns whether there were any."""
        every = (statement for record in (self.record, self.waiting) for statement in record.statements)
        own = [s for s in every if s.source == source and s.file.startswith(files)]
        had = any(statement.dealings for statement in own)
        for statement in own:
            statement.dealings, statement.total_in = (), ""
        return had

    def keep(self, values: dict[str, Any]) -> None:
        """Leave a company that no source states as it was, for whatever still needs it."""
        if (
            not any(statement.source == KEPT and not statement.under for statement in self.record.statements)
            or self.had
        ):
            own = {name: value for name, value in values.items() if name != ALIASES or not self.record.formers}
            self.record.statements = [*(s for s in self.record.statements if s.under), Statement(KEPT, own)]

    # What a merge does

    def as_former(self) -> Former:
        """Give up the user's part, which then travels with the statements."""
        record, edits = self.record, {name: self.held.get(name) for name in self.edited}
        if self.is_company and (own := [a for a in listed(self.held.get(ALIASES)) if a not in self._aliases]):
            edits[ALIASES] = own
        name = str(self.held.get("name", "")) if self.is_company else ""
        former = Former(
            self.key,
            tuple(self.own_sources),
            self.sources() or (),
            edits,
            self.edited,
            record.called,
            record.by_hand,
            name,
        )
        self.edited, self.own_sources, record.by_hand, record.called = {}, [], False, ""
        return former

    def resume(self, former: Former) -> None:
        """Take the user's part back."""
        self.record.called = former.called or self.record.called
        self.record.by_hand |= former.by_hand
        self.had = self.had if self.existed else self.had or former.order
        self.own_sources += [source for source in former.sources if source not in self._recorded_sources()]
        for name, value in former.edits.items():
            if self._is_aliases(name):
                self._given[name] = value
            elif name not in self.edited:
                self.edited[name], self._given[name] = former.written.get(name), value

    def receive(self, statements: list[Statement], formers: list[Former]) -> None:
        """They go behind what is here."""
        for statement in reversed(statements):
            (self.waiting if self._waits(statement.under) else self.record).statements.insert(0, statement)
        for former in reversed(formers):
            (self.waiting if self._waits(former.under) else self.record).formers.insert(0, former)

    # What comes of it

    @property
    def has_sources(self) -> bool:
        return bool(self.own_sources or self._recorded_sources())

    @property
    def has_users_values(self) -> bool:
        edits = [self._given.get(name, self.held.get(name)) for name in self.edited]
        edits += [value for former in self.record.formers for value in former.edits.values()]
        own_aliases = self.is_company and set(listed(self.held.get(ALIASES))) - set(self._aliases)
        return bool(own_aliases) or any(value is not None for value in edits)

    def sources(self) -> tuple[str, ...] | None:
        """In the order that they came. None where it is again just as it was made by hand."""
        record, now = self.record, [*self.own_sources, *self._recorded_sources()]
        judged = REVIEW in (self.had or ())
        if record.by_hand and not (judged or self.own_sources or record.statements or record.formers):
            return None
        if not now and not judged and not self.is_company and self.has_users_values:
            now = [MANUAL]
        return tuple(dict.fromkeys([*(source for source in self.had or () if source in now), *now]))

    def changes(self) -> dict[str, Any]:
        """The properties to set; None removes one. It also brings the record up to date with the user's edits."""
        wanted = self.stated()
        self.record.written = {name: was for name, was in self.edited.items() if not same(was, wanted.get(name))}
        if self.is_company:
            held = [*listed(self.held.get(ALIASES)), *self._given.get(ALIASES, ())]
            now = listed(wanted.get(ALIASES))
            kept = [alias for alias in held if alias in now or alias not in self._aliases]
            aliases = list(dict.fromkeys([*kept, *(alias for alias in now if alias not in self._aliases)]))
            wanted[ALIASES] = self.held.get(ALIASES) if aliases == listed(self.held.get(ALIASES)) else aliases or None
        wanted |= {name: self._given.get(name, self.held.get(name)) for name in self.edited}
        return {
            name: wanted.get(name)
            for name in wanted.keys() | self.held.keys()
            if not same(wanted.get(name), self.held.get(name))
        }

    def all_but_the_users(self) -> dict[str, None]:
        """The properties to remove from a node that is given back."""
        own_aliases = {ALIASES} if set(listed(self.held.get(ALIASES))) - set(self._aliases) else set()
        return dict.fromkeys((self.held.keys() | self.stated().keys()) - self.edited.keys() - own_aliases)

    def to_store(self) -> Record | None:
        """None where there is nothing to remember."""
        record, waiting = self.record, self.waiting
        if waiting.statements or waiting.formers:
            statements, formers = record.statements + waiting.statements, record.formers + waiting.formers
            return replace(record, statements=statements, formers=formers)
        return record if record.statements or record.formers or record.borrowed or record.called else None

    def _recorded_sources(self) -> list[str]:
        record = self.record
        by_hand = record.by_hand or any(former.by_hand for former in record.formers)
        stated = [statement.source for statement in record.statements if statement.source != KEPT]
        return [MANUAL] * by_hand + stated + [source for former in record.formers for source in former.sources]

    def _waits(self, under: Key) -> bool:
        return len(under) == 2 and under[0] != under[1] and self.key[0] == self.key[1]

    def _is_aliases(self, name: str) -> bool:
        """The user's aliases and the sources' stand side by side, so that list is edited item by item."""
        return name == ALIASES and self.is_company


def same(a: Any, b: Any) -> bool:
    """In a graph, 1 and 1.0 and true are three values."""
    if type(a) is not type(b):
        return False
    return len(a) == len(b) and all(map(same, a, b)) if isinstance(a, list) else bool(a == b or (a != a and b != b))


def _same_voice(a: Statement, b: Statement) -> bool:
    return (a.source, a.file, a.under) == (b.source, b.file, b.under)


def _with(statements: list[Statement], new: Statement) -> list[Statement]:
    """A value that a source does not repeat keeps its place, so that it cannot rise above a later one."""
    restated = {*new.values, *((new.total_in, *DEALING_PROPERTIES) if new.dealings else ())}
    kept = []
    for old in statements:
        if new.dealings and (old.source, old.file, old.under) == (new.source, "", new.under):
            # Amounts and dates that it had stated as plain values, as in format 1.
            kept += [replace(old, values=rest)] if (rest := _without(old.values, restated)) else []
        elif not _same_voice(old, new):
            kept.append(old)
        elif rest := _without(old.values, restated):
            kept.append(Statement(old.source, rest, old.file, under=old.under))
    return [*kept, new]


def _without(values: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
