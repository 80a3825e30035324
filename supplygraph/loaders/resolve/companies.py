"""This module finds or creates the company of each row and mention, and records what is stated of it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.dealings import Value
from supplygraph.domain.properties import ALIASES, JOINED_BY, listed
from supplygraph.domain.relations import REVIEW
from supplygraph.domain.values import Company
from supplygraph.loaders.batch import AliasRow, CompanyRow, CompanyTable, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.resolve.id_clashes import IdClashes
from supplygraph.loaders.resolve.linker import NameLinker, described
from supplygraph.loaders.resolve.statements import SaidOfCompany, Statements
from supplygraph.loaders.tables.companies import check_lengths
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


class CompanyResolver:
    def __init__(self, existing: Mapping[str, Company], linker: NameLinker, out: Statements) -> None:
        self.existing, self.linker, self.out = existing, linker, out
        self.places: dict[tuple[Origin, str], list[str]] = defaultdict(list)
        self.first_stated: dict[str, tuple[Origin, CompanyRow]] = {}
        """This has the file and row that brought each new company."""
        self.clashes: dict[Origin, IdClashes] = defaultdict(IdClashes)
        self.conflicts: list[str] = []
        self.created: dict[str, EdgeTable | None] = {}
        """This has each company that was made for an unknown name, with the table of edges that named it."""
        self.ignored: dict[str, None] = {}

    def add_table(self, table: CompanyTable) -> None:
        linker, before = self.linker, len(self.first_stated)
        # A list with no descriptions that names other sources' companies is there to add to those.
        adds_to_others = table.no_text is not None and any(map(self._names_company_of_other_source, table.rows))
        for row in table.rows:
            check_cancelled()
            id_, values = self._company_of(row, table)
            if id_ is None and adds_to_others and linker.options.unknown != "create":
                linker.unknown_names[Mention(row.id or row.name, row.name if row.id else "")].append(row.place)
                continue
            name = row.name
            if id_ is None:
                name = row.name if row.id else linker.new_name(row.name)
                id_ = linker.options.id_prefix + row.id if row.id else name
                self.first_stated[id_] = table.origin, row
                if adds_to_others:
                    self.created[id_] = None
            linker.add(id_, values.get("name") or ("" if id_ in linker.names else name), listed(values.get(ALIASES)))
            linker.add_lei(id_, values)
            if name != row.name:
                linker.linked(row.name, id_)
            self.places[table.origin, id_].append(row.place)
            if table.no_text is None:
                self.out.row_ids.append(id_)
            for source in row.sources:
                self._state(table.origin, source, id_, row, values).exported = table.exported
        if table.no_text and len(self.first_stated) > before:
            self.out.warnings.append(table.no_text)

    def _company_of(self, row: CompanyRow, table: CompanyTable) -> tuple[str | None, dict[str, Any]]:
        """Find a row's company and the values stated of it. A name is stated only beside the company's own id."""
        linker = self.linker
        values = row.properties | ({"description": row.description} if row.description else {})
        if row.id is None:
            return linker.by_id(row.name, "") or linker.by_name(row.name, row.place), values
        prefixed_id = linker.options.id_prefix + row.id
        id_ = (
            (prefixed_id if prefixed_id in linker.names else None) if table.exported else linker.by_id(row.id, row.name)
        )
        if id_ is None and not table.exported and (id_ := linker.without_an_id(row.name)):
            return id_, values | {ALIASES: [*listed(values.get(ALIASES)), prefixed_id]}
        if id_ and not table.exported and (table.origin, id_) not in self.places:
            same_text = bool(row.description) and row.description == self.description(id_)
            self._note_id(table.origin, id_, row.name, row.sources, same_text=same_text)
        return id_, values | ({"name": row.name} if row.name and id_ in (None, prefixed_id, f"{prefixed_id}.0") else {})

    def _names_company_of_other_source(self, row: CompanyRow) -> bool:
        linker = self.linker
        if row.id is None:
            found = linker.directory.find(row.name, exact=linker.options.exact_names)
        else:
            found = set(filter(None, [linker.by_id(row.id, row.name)]))
        return any(self._sources(id_) != set(row.sources) for id_ in found)

    def _sources(self, id_: str) -> set[str]:
        return set(self.first_stated[id_][1].sources if id_ in self.first_stated else self.existing[id_].sources or ())

    def description(self, id_: str) -> str:
        return self.first_stated[id_][1].description if id_ in self.first_stated else self.existing[id_].description

    def _note_id(self, origin: Origin, id_: str, name: str, sources: tuple[str, ...], *, same_text: bool) -> None:
        same_source = not self._sources(id_).isdisjoint(sources)
        self.clashes[origin].note(id_, name, self.linker.names, same_source=same_source, same_text=same_text)

    def _state(self, origin: Origin, source: str, id_: str, row: CompanyRow, values: dict[str, Any]) -> SaidOfCompany:
        """Within a file, a repeated company's texts are joined, and its first value of each property wins."""
        if (said := self.out.companies.get((origin, source, id_))) is None:
            said = self.out.companies[origin, source, id_] = SaidOfCompany(dict(values), self.linker.names[id_])
            return said
        for name, value in values.items():
            kept = said.values.setdefault(name, value)
            if name == "description" and f"\n{value}\n" not in f"\n{kept}\n":
                said.values[name] = f"{kept}\n{value}"
                if len(said.values[name]) > limits.DESCRIPTION_LENGTH:
                    check_lengths(replace(row, description=said.values[name]))
            elif name == ALIASES:
                said.values[name] = list(dict.fromkeys([*kept, *value]))
            elif name != "description" and kept != value:
                self.conflicts.append(f"{row.place}: {name} {value!r} (kept {kept!r})")
        return said

    def add_alias(self, origin: Origin, row: AliasRow) -> None:
        directory = self.linker.directory
        if row.id not in directory.names:
            raise InputError(f"{row.place}: no company has the id {row.id!r}. Correct it, or run `match` again.")
        name, taken = directory.names[row.id], set(map(directory.holder, directory.find(row.typed, exact=True)))
        if not row.holds:
            if directory.find(row.typed) == {row.id}:
                self.out.warnings.append(
                    f"{row.place}: {row.typed!r} will go on matching {name}. To part them, give it a company of its "
                    f"own with `add`, or load with {spell('exact_names')}."
                )
        elif others := taken - {directory.holder(row.id)}:
            self.out.warnings.append(
                f"{row.place}: {row.typed!r} already names the company with the id {some(sorted(others))}, so it was "
                f"not made an alias of {name}. If the two are one, use `merge`."
            )
        elif row.typed not in (name, row.id):
            self.linker.add(row.id, name, [row.typed])
            company = CompanyRow(row.place, row.id, "", "", {}, (row.source,))
            self._state(origin, row.source, row.id, company, {ALIASES: [row.typed]})

    def unknown_rule(self, table: EdgeTable) -> str:
        """Return what is done with a table's unknown names: `create`, `refuse` or `skip`."""
        return self.linker.options.unknown or ("create" if table.is_ledger or table.of_ownership else "refuse")

    def of_mention(self, mention: Mention, rows: list[EdgeRow], table: EdgeTable) -> list[str]:
        """Return the companies that a mention in these rows means: one, several in a list, or none if it is unknown."""
        linker, place, creates = self.linker, table.at(rows[0]), self.unknown_rule(table) == "create"
        sources = tuple(source for source in rows[0].sources if source != REVIEW)
        if id_ := linker.of(mention, place):
            if mention.name and not table.exported and id_ == linker.options.id_prefix + mention.typed:
                self._note_id(table.origin, id_, mention.name, sources, same_text=False)
            # Loaded by itself, this file would have made the company, so unloading the later one must leave it.
            comes_later = id_ in self.first_stated and self.first_stated[id_][0].place > table.origin.place
            if comes_later and creates and not table.exported:
                self._state_name_only(table.origin, id_, sources)
            return [id_]
        if may_be_a_list(mention, rows) and (several := linker.between_commas(mention.typed, place)):
            return several
        if not creates:
            if table.from_company_column:
                self.ignored[described(mention)] = None
            else:
                linker.unknown_names[mention] += map(table.at, rows)
            return []
        id_, name = linker.new_company(mention)
        new = CompanyRow(place, id_, name, "", {}, sources)
        check_lengths(new)
        linker.add(id_, name)
        if not mention.name and name != linker.options.id_prefix + mention.typed:
            linker.linked(mention.typed, id_)
        self.first_stated[id_], self.created[id_] = (table.origin, new), table
        self._state_name_only(table.origin, id_, sources)
        return [id_]

    def describe(self, table: EdgeTable, ids: Mapping[Mention, list[str]]) -> None:
        """State the columns of a table of edges that describe its companies. Several values are joined as text."""
        gathered: dict[tuple[str, str], set[Value]] = defaultdict(set)
        for mention, properties in table.company_values.items():
            for id_, name in product(ids.get(mention, ()), properties):
                gathered[id_, name] |= properties[name]
        for (id_, name), values in gathered.items():
            self._state_name_only(table.origin, id_, table.rows[0].sources)
            value = JOINED_BY.join(sorted(map(str, values))) if len(values) > 1 else min(values)
            for source in table.rows[0].sources:
                self.out.companies[table.origin, source, id_].values.setdefault(name, value)

    def _state_name_only(self, origin: Origin, id_: str, sources: tuple[str, ...]) -> None:
        for source in sources or ("",):
            self.out.companies.setdefault((origin, source, id_), SaidOfCompany(called=self.linker.names[id_]))


def may_be_a_list(mention: Mention, rows: list[EdgeRow]) -> bool:
    """Say whether a mention could be several companies between commas. An amount cannot be shared out among them."""
    return "," in mention.typed and not mention.name and all(d.amount is None for row in rows for d in row.dealings)
