"""Which source stated which value, for one company or known edge, and what shows of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from supplygraph.domain.dealings import Dealing, SourceDealings, summarise, total
from supplygraph.domain.properties import ALIASES, joined, listed

EXPORTED = "export"
"""The file of dealings that came back in an export. They may well be those of one of the source's real files."""

Key = tuple[str, ...]
"""A company's id, or an edge's two ids."""


@dataclass(slots=True)
class Statement:
    """What one source says of one item."""

    source: str
    values: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    """An edge's dealings are kept file by file, as loading a file again replaces its own."""
    dealings: tuple[Dealing, ...] = ()
    total_in: str = ""
    """The file's own name for its amounts."""
    under: Key = ()
    """The ids that it was stated under, where a merge has moved it."""


@dataclass(slots=True)
class Former:
    """The user's part in an item that a merge has moved, for `unmerge` to give back."""

    under: Key
    sources: tuple[str, ...] = ()
    """Those that the user gave it."""
    order: tuple[str, ...] = ()
    """All of them, as they stood."""
    edits: dict[str, Any] = field(default_factory=dict)
    """None stands for a property that was removed."""
    written: dict[str, Any] = field(default_factory=dict)
    called: str = ""
    by_hand: bool = False
    name: str = ""


@dataclass(slots=True)
class Record:
    statements: list[Statement] = field(default_factory=list)
    """The latest last."""
    written: dict[str, Any] = field(default_factory=dict)
    """For a property that the user has edited, what was last written to it, if that is not what is stated now."""
    called: str = ""
    """The name that a company came with, which shows while no source states one beside its id."""
    by_hand: bool = False
    """Whether it was made in Cypher."""
    borrowed: tuple[str, ...] = ()
    """On a node of the user's own, what `attach` gave it: `sources`, and perhaps the `label` and an `id`."""
    formers: list[Former] = field(default_factory=list)

    def values(self) -> dict[str, Any]:
        """Each property's latest value. Those that a merge brought count only where there is no other."""
        if len(self.statements) == 1 and not self.formers and not self.statements[0].dealings:
            return dict(self.statements[0].values)
        shown: dict[str, Any] = {}
        for former in self.formers:
            shown |= _latest([s for s in self.statements if s.under == former.under]) | former.edits
        formerly = {former.under for former in self.formers}
        shown |= _latest(sorted((s for s in self.statements if s.under not in formerly), key=lambda s: not s.under))
        if any(statement.dealings for statement in self.statements):
            shown |= _of_dealings(self)
        return {name: value for name, value in shown.items() if value is not None}

    def dealings(self) -> list[SourceDealings]:
        return [[file.dealings for file in files] for files in _ledgers(self.statements)]

    def company_values(self, id_: str) -> dict[str, Any]:
        values = self.values()
        names = [s.values["name"] for s in self.statements if "name" in s.values and not s.under]
        values.pop("name", None)
        if names or not self.by_hand:
            values["name"] = names[-1] if names else self.called or id_
        if not self.by_hand:
            values.setdefault("description", "")
        aliases = [alias for s in self.statements for alias in listed(s.values.get(ALIASES))]
        for former in self.formers:
            aliases += [*former.under, former.name, *listed(former.edits.get(ALIASES))]
        if aliases := sorted(set(aliases) - {"", id_}):
            values[ALIASES] = aliases
        return values


def _latest(statements: list[Statement]) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for statement in statements:
        shown |= statement.values
        if statement.dealings and statement.file != EXPORTED:
            shown |= _as_one_ledger([s for s in statements if s.source == statement.source and s.dealings])
    return shown


def _as_one_ledger(files: list[Statement]) -> dict[str, Any]:
    """A source's monthly files give what they would as one file, in whatever order they were loaded."""
    columns: dict[str, list[Any]] = {}
    for file in sorted(files, key=lambda s: (min(d.day or date.max for d in s.dealings), s.file)):
        for name, value in file.values.items():
            columns.setdefault(name, []).append(value)
    return {
        name: joined(values) if len(set(map(repr, values))) > 1 and {*map(type, values)} == {str} else values[0]
        for name, values in columns.items()
    }


def _ledgers(statements: list[Statement]) -> list[list[Statement]]:
    """Each source's files of dealings, the latest source last."""
    sources: dict[tuple[str, bool], list[Statement]] = {}
    for statement in statements:
        if statement.dealings:
            key = statement.source, statement.file == EXPORTED
            sources[key] = [*sources.pop(key, []), statement]
    return list(sources.values())


def _of_dealings(record: Record) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for files in _ledgers(record.statements):
        for name in {file.total_in for file in files} - {""}:
            own = total(dealing.amount for file in files if file.total_in == name for dealing in file.dealings)
            shown |= {} if own is None else {name: own}
    return shown | summarise(record.dealings())
