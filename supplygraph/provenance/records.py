"""The record of one company or known edge, and the properties that follow from it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from supplygraph.domain.dealings import Dealing, amounts_shown, dates_shown, total
from supplygraph.domain.properties import ALIASES, joined, listed
from supplygraph.provenance.counting import count_once
from supplygraph.provenance.statements import EXPORTED, Key, Statement

_SAYS_ONLY_AMOUNT = re.compile(r"amount\s*(\(.{1,3}\))?", re.IGNORECASE)


@dataclass(slots=True)
class UserEdits:
    """What the user had done to an item that a merge removed. It is kept so that `unmerge` can give it back."""

    original_ids: Key
    sources: tuple[str, ...] = ()
    """These are the sources that the user added in Cypher."""
    source_order: tuple[str, ...] = ()
    """These are all the item's sources, in the order in which it listed them."""
    edits: dict[str, Any] = field(default_factory=dict)
    """These are the edited values. None stands for a property that was removed."""
    written: dict[str, Any] = field(default_factory=dict)
    initial_name: str = ""
    made_in_cypher: bool = False
    name: str = ""


@dataclass(slots=True)
class ItemRecord:
    statements: list[Statement] = field(default_factory=list)
    """The latest statement comes last."""
    written: dict[str, Any] = field(default_factory=dict)
    """If the user has edited a property and its stated value has changed since, this has the value last written."""
    initial_name: str = ""
    """This is the name that a company came with. It shows while no source states another."""
    made_in_cypher: bool = False
    added_by_attach: tuple[str, ...] = ()
    """On a user's node, this lists what `attach` added: `sources`, and perhaps the `label` and an `id`."""
    merged_edits: list[UserEdits] = field(default_factory=list)

    def values(self) -> dict[str, Any]:
        """Return each property's latest value. A value that a merge brought counts only where there is no other."""
        if len(self.statements) == 1 and not self.merged_edits and not self.statements[0].dealings:
            return dict(self.statements[0].values)
        shown: dict[str, Any] = {}
        for moved in self.merged_edits:
            shown |= _latest([s for s in self.statements if s.original_ids == moved.original_ids]) | moved.edits
        formerly = {moved.original_ids for moved in self.merged_edits}
        shown |= _latest(
            sorted((s for s in self.statements if s.original_ids not in formerly), key=lambda s: not s.original_ids)
        )
        if any(statement.dealings for statement in self.statements):
            shown |= _of_dealings([statement for statement in self.statements if statement.dealings])
        return {name: value for name, value in shown.items() if value is not None}

    def company_values(self, id_: str) -> dict[str, Any]:
        """Return the values of a company, which always has a name and collects the aliases of all its statements."""
        values = self.values()
        names = [s.values["name"] for s in self.statements if "name" in s.values and not s.original_ids]
        values.pop("name", None)
        if names or not self.made_in_cypher:
            values["name"] = names[-1] if names else self.initial_name or id_
        if not self.made_in_cypher:
            values.setdefault("description", "")
        aliases = [alias for s in self.statements for alias in listed(s.values.get(ALIASES))]
        for moved in self.merged_edits:
            aliases += [*moved.original_ids, moved.name, *listed(moved.edits.get(ALIASES))]
        if aliases := sorted(set(aliases) - {"", id_}):
            values[ALIASES] = aliases
        return values


def _latest(statements: list[Statement]) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for statement in statements:
        shown |= statement.values
        if statement.dealings and statement.file.path != EXPORTED:
            shown |= _as_one_ledger([s for s in statements if s.source == statement.source and s.dealings])
    return shown


def _as_one_ledger(files: list[Statement]) -> dict[str, Any]:
    """A source's monthly files give what they would as one file, in whatever order they were loaded."""
    columns: dict[str, list[Any]] = {}
    for file in sorted(files, key=lambda s: (min(d.day or date.max for d in s.dealings), s.file.path, s.file.sheet)):
        for name, value in file.values.items():
            columns.setdefault(name, []).append(value)
    return {
        name: joined(values) if len(set(map(repr, values))) > 1 and {*map(type, values)} == {str} else values[0]
        for name, values in columns.items()
    }


def _of_dealings(ledgers: list[Statement]) -> dict[str, Any]:
    """Return an edge's amounts and dates. A column such as `spend` also shows its source's total under that name."""

    def counted(statements: Iterable[Statement]) -> list[tuple[Statement, Sequence[Dealing]]]:
        return count_once([(statement.original_ids, statement) for statement in statements]).counted

    shown: dict[str, Any] = {}
    for source, name in dict.fromkeys((s.source, s.file.total_in) for s in ledgers):
        if name and not _SAYS_ONLY_AMOUNT.fullmatch(name):
            files = counted(s for s in ledgers if s.source == source)
            amount = total(d.value for s, dealings in files if s.file.total_in == name for d in dealings)
            shown |= {} if amount is None else {name: amount}
    shown |= amounts_shown([d for _, dealings in counted(ledgers) for d in dealings], ledgers[-1].valued_in)
    return shown | dates_shown([dealing for statement in ledgers for dealing in statement.dealings])
