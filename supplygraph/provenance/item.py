"""A company or known edge while a job changes its sources: what they state, what the user did, and what to write."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import date
from typing import Any

from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.relations import KEPT, MANUAL, REVIEW
from supplygraph.provenance.counting import Stated, stated_on
from supplygraph.provenance.records import ItemRecord, UserEdits
from supplygraph.provenance.statements import EXPORTED, Key, Statement


class TrackedItem:
    def __init__(
        self,
        key: Key,
        edge_type: str,
        properties: dict[str, Any] | None,
        sources: tuple[str, ...] | None,
        record: ItemRecord | None,
    ) -> None:
        """Compare an item's properties with its record, to find the user's edits.

        `properties` is None if the item is not in the graph yet. `sources` is None if it was made in Cypher.
        """
        self.key, self.existed, self.properties, self.old_sources = (
            key,
            properties is not None,
            properties or {},
            sources,
        )
        self.edge_key = key[0], key[-1], edge_type
        self.record = record = record or ItemRecord()
        # Merging the two ends of an edge leaves no edge, so what was stated of it lies dormant until `unmerge`.
        self.dormant = ItemRecord(
            [s for s in record.statements if self._is_dormant(s.original_ids)],
            merged_edits=[moved for moved in record.merged_edits if self._is_dormant(moved.original_ids)],
        )
        if sources is None or sources == (REVIEW,):  # whatever was stated went when the user deleted it
            self.record = record = ItemRecord(made_in_cypher=self.existed and sources is None)
        record.statements = [
            s
            for s in record.statements
            if s.source in (*(sources or ()), KEPT) and not self._is_dormant(s.original_ids)
        ]
        record.merged_edits = [moved for moved in record.merged_edits if not self._is_dormant(moved.original_ids)]
        self.user_sources = [source for source in sources or () if source not in (REVIEW, *self._recorded_sources())]
        """These are the sources that the user added in Cypher."""
        self.old_statements = self.statements
        stated = self.stated() if self.existed else {}
        self._stated_aliases = listed(stated.get(ALIASES)) if self.is_company else []
        written = stated | record.written
        self.edited = {
            name: written.get(name)
            for name in self.properties.keys() | written.keys()
            if not same(self.properties.get(name), written.get(name)) and not self._is_aliases(name)
        }
        """This maps each property that the user has changed to the value that was last written to it."""
        self._restored: dict[str, Any] = {}
        """These are the user's edits that an `unmerge` is giving back."""

    @property
    def is_company(self) -> bool:
        return len(self.key) == 1

    @property
    def statements(self) -> list[Statement]:
        """Return all the statements, with those that lie dormant."""
        return self.record.statements + self.dormant.statements

    def ledgers(self) -> list[Stated]:
        return stated_on(self.edge_key, self.statements)

    def stated(self) -> dict[str, Any]:
        """Return the properties as the sources state them, without the user's edits."""
        return self.record.company_values(self.key[0]) if self.is_company else self.record.values()

    # What sources do

    def state(self, new: Statement, *, keep_existing: bool = False, overwrite_edits: bool = False) -> None:
        """Add a statement. It replaces the same source's earlier values, and outranks those of all other sources."""
        if self._is_dormant(new.original_ids):
            self.dormant.statements = _superseding(self.dormant.statements, new)
            return
        record = self.record
        if self.is_company and ALIASES in new.values:
            users = set(self._user_aliases())
            before = [a for s in record.statements if _same_origin(s, new) for a in listed(s.values.get(ALIASES))]
            new = replace(new, values=new.values | {ALIASES: sorted({*before, *listed(new.values[ALIASES])} - users)})
        if keep_existing and self.existed:
            record.statements = self._filling_blanks(new)
        else:
            record.statements = _superseding(record.statements, new)
        if overwrite_edits:
            for name in (*new.values, *((new.file.total_in, *DEALING_PROPERTIES) if new.dealings else ())):
                if name in new.values or name in self.stated():
                    self.edited.pop(name, None)

    def _filling_blanks(self, new: Statement) -> list[Statement]:
        """Return the statements with `new` placed first, so that it shows only where there was no value."""
        statements = self.record.statements
        earlier = [s for s in statements if _same_origin(s, new)]
        values = {name: v for name, v in new.values.items() if not any(name in s.values for s in earlier)}
        if self.is_company and self.stated().get("name") != self.key[0]:
            values.pop("name", None)
        if any(s.dealings for s in statements):
            new = Statement(new.source, new.values, new.original_ids)
        if earlier and not values and not new.dealings:
            return statements
        return [replace(new, values=values), *statements]

    def withdraw(self, sources: Collection[str], spared: Callable[[Statement], bool] = lambda _: False) -> None:
        """Remove the statements of these sources, except those that `spared` picks."""
        for record in (self.record, self.dormant):
            record.statements = [s for s in record.statements if s.source not in sources or spared(s)]
            for moved in record.merged_edits:
                moved.sources = tuple(source for source in moved.sources if source not in sources)
        self.user_sources = [source for source in self.user_sources if source not in sources]

    def replace_statement(self, old: Statement, new: Statement | None) -> None:
        """Put another statement in the place of one, or with None remove it."""
        for record in (self.record, self.dormant):
            record.statements = list(filter(None, (new if s is old else s for s in record.statements)))

    def keep(self, values: dict[str, Any]) -> None:
        """Keep the values of a company that no source states any longer, in case an edge or an edit still needs it."""
        if (
            not any(statement.source == KEPT and not statement.original_ids for statement in self.record.statements)
            or self.old_sources
        ):
            kept = {name: value for name, value in values.items() if name != ALIASES or not self.record.merged_edits}
            self.record.statements = [*(s for s in self.record.statements if s.original_ids), Statement(KEPT, kept)]

    # What a merge does

    def take_user_edits(self) -> UserEdits:
        """Remove and return the user's edits, so that a merge can move them along with the statements."""
        record, edits = self.record, {name: self.properties.get(name) for name in self.edited}
        if aliases := self._user_aliases():
            edits[ALIASES] = aliases
        name = str(self.properties.get("name", "")) if self.is_company else ""
        moved = UserEdits(
            self.key,
            tuple(self.user_sources),
            self.sources() or (),
            edits,
            self.edited,
            record.initial_name,
            record.made_in_cypher,
            name,
        )
        self.edited, self.user_sources, record.made_in_cypher, record.initial_name = {}, [], False, ""
        return moved

    def restore_user_edits(self, moved: UserEdits) -> None:
        """Take back the edits that a merge had moved away."""
        self.record.initial_name = moved.initial_name or self.record.initial_name
        self.record.made_in_cypher |= moved.made_in_cypher
        self.old_sources = self.old_sources if self.existed else self.old_sources or moved.source_order
        self.user_sources += [source for source in moved.sources if source not in self._recorded_sources()]
        for name, value in moved.edits.items():
            if self._is_aliases(name):
                self._restored[name] = value
            elif name not in self.edited:
                self.edited[name], self._restored[name] = moved.written.get(name), value

    def receive(self, statements: list[Statement], merged_edits: list[UserEdits]) -> None:
        """Take in what a merge has moved here. It ranks below what the item has already."""
        for statement in reversed(statements):
            (self.dormant if self._is_dormant(statement.original_ids) else self.record).statements.insert(0, statement)
        for moved in reversed(merged_edits):
            (self.dormant if self._is_dormant(moved.original_ids) else self.record).merged_edits.insert(0, moved)

    # What comes of it

    @property
    def has_sources(self) -> bool:
        return bool(self.user_sources or self._recorded_sources())

    @property
    def has_users_values(self) -> bool:
        edits = [self._restored.get(name, self.properties.get(name)) for name in self.edited]
        edits += [value for moved in self.record.merged_edits for value in moved.edits.values()]
        return bool(self._user_aliases()) or any(value is not None for value in edits)

    def sources(self) -> tuple[str, ...] | None:
        """Return the sources in the order in which they came, or None if the item is only made in Cypher."""
        record, now = self.record, [*self.user_sources, *self._recorded_sources()]
        judged = REVIEW in (self.old_sources or ())
        if record.made_in_cypher and not (judged or self.user_sources or record.statements or record.merged_edits):
            return None
        if not now and not judged and not self.is_company and self.has_users_values:
            now = [MANUAL]
        return tuple(dict.fromkeys([*(source for source in self.old_sources or () if source in now), *now]))

    def changes(self) -> dict[str, Any]:
        """Return the properties to set so that the graph shows what is stated. A value of None removes one."""
        wanted = self.stated()
        if self.is_company:
            held = [*listed(self.properties.get(ALIASES)), *self._restored.get(ALIASES, ())]
            now = listed(wanted.get(ALIASES))
            kept = [alias for alias in held if alias in now or alias not in self._stated_aliases]
            aliases = list(dict.fromkeys([*kept, *(alias for alias in now if alias not in self._stated_aliases)]))
            wanted[ALIASES] = (
                self.properties.get(ALIASES) if aliases == listed(self.properties.get(ALIASES)) else aliases or None
            )
        wanted |= {name: self._restored.get(name, self.properties.get(name)) for name in self.edited}
        return {
            name: wanted.get(name)
            for name in wanted.keys() | self.properties.keys()
            if not same(wanted.get(name), self.properties.get(name))
        }

    def properties_to_detach(self) -> dict[str, None]:
        """Return the properties to remove from a user's node that stops being a company."""
        users = {*self.edited, ALIASES} if self._user_aliases() else {*self.edited}
        return dict.fromkeys((self.properties.keys() | self.stated().keys()) - users)

    def to_store(self) -> ItemRecord | None:
        """Return the record to store, which also remembers the user's edits. Return None if it would be empty."""
        stated = self.stated() if self.edited else {}
        record = replace(
            self.record,
            statements=self.statements,
            merged_edits=self.record.merged_edits + self.dormant.merged_edits,
            written={name: was for name, was in self.edited.items() if not same(was, stated.get(name))},
        )
        needed = record.statements or record.merged_edits or record.added_by_attach or record.initial_name
        return record if needed else None

    def _user_aliases(self) -> list[str]:
        shown = listed(self.properties.get(ALIASES)) if self.is_company else []
        return [alias for alias in shown if alias not in self._stated_aliases]

    def _recorded_sources(self) -> list[str]:
        record = self.record
        made_in_cypher = record.made_in_cypher or any(moved.made_in_cypher for moved in record.merged_edits)
        stated = [statement.source for statement in record.statements if statement.source != KEPT]
        stated += [source for moved in record.merged_edits for source in moved.sources]
        return [MANUAL, *stated] if made_in_cypher else stated

    def _is_dormant(self, original_ids: Key) -> bool:
        return len(original_ids) == 2 and original_ids[0] != original_ids[1] and self.key[0] == self.key[1]

    def _is_aliases(self, name: str) -> bool:
        """The user's aliases and the sources' stand side by side, so that list is edited item by item."""
        return name == ALIASES and self.is_company


def same(a: Any, b: Any) -> bool:
    """Compare two values as the graph does, where 1, 1.0 and true are three different values."""
    if type(a) is not type(b):
        return False
    if isinstance(a, list):
        return len(a) == len(b) and all(map(same, a, b))
    # NaN is not equal to itself, and neither are two copies of the driver's Vector.
    return bool(a == b) or (not isinstance(a, str | int | date) and repr(a) == repr(b))


def _same_origin(a: Statement, b: Statement) -> bool:
    return (a.source, a.file.path, a.original_ids) == (b.source, b.file.path, b.original_ids)


def _superseding(statements: list[Statement], new: Statement) -> list[Statement]:
    """Append a statement, and remove the values that it restates from the same source's earlier ones.

    A value that the source does not repeat keeps its place, so that it cannot rise above a later source's.
    """
    restated = {*new.values, *((new.file.total_in, *DEALING_PROPERTIES) if new.dealings else ())}
    kept = []
    for old in statements:
        # A ledger's dealings are left to `reloading`. New ones do replace amounts that were stated as plain values.
        replaceable = not old.dealings or old.file.path == new.file.path == EXPORTED
        if not replaceable or (old.source, old.original_ids) != (new.source, new.original_ids):
            kept.append(old)
        elif rest := _without(old.values, restated):
            kept.append(Statement(old.source, rest, old.original_ids))
    return [*kept, new]


def _without(values: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
