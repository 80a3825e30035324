"""The resolver turns a batch's rows into what each source states of each company and edge."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.dealings import DEALING_PROPERTIES, Dealing
from supplygraph.domain.properties import ALIASES, MOST_JOINED, joined, listed
from supplygraph.domain.relations import NEGATIVE_TYPES, REVIEW, Claim, Relation
from supplygraph.domain.values import Company, Verdict
from supplygraph.loaders.batch import AliasRow, Batch, CompanyRow, CompanyTable, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.resolve import load_warnings
from supplygraph.loaders.resolve.id_clashes import IdClashes
from supplygraph.loaders.resolve.linker import NameLinker, described
from supplygraph.loaders.tables.companies import check_lengths
from supplygraph.loaders.tables.relationships import REVIEW_COLUMNS
from supplygraph.matching.spelling import spelling
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some


@dataclass(slots=True)
class SaidOfCompany:
    values: dict[str, Any] = field(default_factory=dict)
    called: str = ""
    """The company gets this name if it is new."""
    exported: bool = False


@dataclass(slots=True)
class SaidOfEdge:
    table: EdgeTable
    values: dict[str, Any]
    dealings: list[Dealing]


@dataclass
class Statements:
    """Statements are what a batch says, under the ids that its companies were stated with. A blank says nothing."""

    companies: dict[tuple[Origin, str, str], SaidOfCompany] = field(default_factory=dict)
    """The key is the file, the source and the company's id."""
    edges: dict[tuple[Origin, str, str, tuple[str, str, str]], SaidOfEdge] = field(default_factory=dict)
    """The key is the file, the sheet, the source and the edge's key."""
    tables: list[EdgeTable] = field(default_factory=list)
    row_ids: list[str] = field(default_factory=list)
    """This lists the company of each row that has a description column."""
    sheets: dict[str, dict[Claim, Verdict]] = field(default_factory=dict)
    carried_verdicts: list[Verdict] = field(default_factory=list)
    """These are the earlier verdicts that an export carries."""
    names: Mapping[str, str] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def resolve(
    batch: Batch, existing: Mapping[str, Company], merged_into: Mapping[str, str], options: ReadOptions, reviewer: str
) -> Statements:
    return _Resolver(existing, NameLinker(existing, merged_into, options), options, reviewer).resolve(batch)


class _Resolver:
    def __init__(
        self, existing: Mapping[str, Company], linker: NameLinker, options: ReadOptions, reviewer: str
    ) -> None:
        self.existing, self.linker, self.unknown, self.reviewer = existing, linker, options.unknown, reviewer
        self.out = Statements(names=linker.names)
        self.places: dict[tuple[Origin, str], list[str]] = defaultdict(list)
        self.first_stated: dict[str, tuple[Origin, CompanyRow]] = {}
        self.clashes: dict[Origin, IdClashes] = defaultdict(IdClashes)
        self.conflicts: list[str] = []
        self.ignored: dict[str, None] = {}

    def resolve(self, batch: Batch) -> Statements:
        out, linker = self.out, self.linker
        # Companies first, so that any file may name those of any other.
        for table in sorted(batch.companies, key=lambda table: table.no_text is not None):
            self._companies(table)
        for origin, alias in batch.aliases:
            self._alias(origin, alias)
        for edges in batch.edges:
            self._edges(edges)
        out.tables = batch.edges
        self._report_unknown_names()
        out.questions = [asked for origin, clashes in self.clashes.items() if (asked := clashes.question(origin.name))]
        out.warnings += linker.links()
        blank = [id_ for id_ in dict.fromkeys(out.row_ids) if not self._description(id_)]
        out.warnings += load_warnings.of_companies(
            self.places, self.conflicts, blank, self.first_stated.keys(), linker.names
        )
        out.warnings += load_warnings.of_edges({key for *_, key in out.edges}, linker.names)
        return out

    # Companies

    def _companies(self, table: CompanyTable) -> None:
        linker, before = self.linker, len(self.first_stated)
        # A list with no descriptions that names other sources' companies is there to add to those.
        adds_to_others = table.no_text is not None and any(map(self._names_company_of_other_source, table.rows))
        namesakes = Counter(
            spelling(name).key for _, name in {(r.id, r.name) for r in table.rows if linker.has_name_only_companies}
        )
        for row in table.rows:
            check_cancelled()
            may_link = not table.exported and linker.has_name_only_companies and namesakes[spelling(row.name).key] == 1
            id_, values = self._company_of(row, table, may_link=may_link)
            if id_ is None and adds_to_others:
                linker.unknown_names[Mention(row.id or row.name, row.name if row.id else "")].append(row.place)
                if self.unknown != "create":
                    continue
            if id_ is None:
                id_ = linker.options.id_prefix + row.id if row.id else row.name
                self.first_stated[id_] = table.origin, row
            linker.add(
                id_, values.get("name") or ("" if id_ in linker.names else row.name), listed(values.get(ALIASES))
            )
            self.places[table.origin, id_].append(row.place)
            if table.no_text is None:
                self.out.row_ids.append(id_)
            for source in row.sources:
                self._state(table.origin, source, id_, row, values).exported = table.exported
        if table.no_text and len(self.first_stated) > before:
            self.out.warnings.append(table.no_text)

    def _company_of(self, row: CompanyRow, table: CompanyTable, *, may_link: bool) -> tuple[str | None, dict[str, Any]]:
        """Find a row's company and the values stated of it. A name is stated only beside the company's own id."""
        linker = self.linker
        values = row.properties | ({"description": row.description} if row.description else {})
        if row.id is None:
            return linker.by_id(row.name, "") or linker.by_name(row.name, row.place), values
        prefixed_id = linker.options.id_prefix + row.id
        id_ = (
            (prefixed_id if prefixed_id in linker.names else None) if table.exported else linker.by_id(row.id, row.name)
        )
        if id_ is None and may_link and (id_ := linker.without_an_id(row.name)):
            return id_, values | {ALIASES: [*listed(values.get(ALIASES)), prefixed_id]}
        if id_ and not table.exported and (table.origin, id_) not in self.places:
            same_text = bool(row.description) and row.description == self._description(id_)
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

    def _description(self, id_: str) -> str:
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

    def _alias(self, origin: Origin, row: AliasRow) -> None:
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

    # Edges

    def _edges(self, table: EdgeTable) -> None:
        found: dict[Mention, list[str]] = {}
        for row in table.rows:
            for end in (row.source, row.target):
                if not found.get(end):
                    check_cancelled()
                    found[end] = self._end(end, row, table)
            for source in found[row.source]:
                for target in found[row.target]:
                    self._state_edge(source, target, row, table)

    def _end(self, mention: Mention, row: EdgeRow, table: EdgeTable) -> list[str]:
        linker, sources = self.linker, tuple(source for source in row.sources if source != REVIEW)
        if id_ := linker.of(mention, row.place):
            if mention.name and not table.exported and id_ == linker.options.id_prefix + mention.typed:
                self._note_id(table.origin, id_, mention.name, sources, same_text=False)
            # Loaded by itself, this file would have made the company, so unloading the later one must leave it.
            comes_later = id_ in self.first_stated and self.first_stated[id_][0].place > table.origin.place
            if comes_later and self.unknown == "create" and not table.exported:
                self._state_name_only(table.origin, id_, sources)
            return [id_]
        divisible = "," in mention.typed and not mention.name and all(d.amount is None for d in row.dealings)
        if divisible and (several := linker.between_commas(mention.typed, row.place)):
            return several
        if table.from_company_column and self.unknown != "create":
            self.ignored[described(mention)] = None
            return []
        linker.unknown_names[mention].append(row.place)
        if self.unknown != "create":
            return []
        id_ = linker.new_id(mention)
        new = CompanyRow(row.place, id_, mention.name or id_, "", {}, sources)
        check_lengths(new)
        linker.add(id_, new.name)
        self.first_stated[id_] = table.origin, new
        self._state_name_only(table.origin, id_, sources)
        return [id_]

    def _state_name_only(self, origin: Origin, id_: str, sources: tuple[str, ...]) -> None:
        for source in sources or ("",):
            self.out.companies.setdefault((origin, source, id_), SaidOfCompany(called=self.linker.names[id_]))

    def _state_edge(self, source: str, target: str, row: EdgeRow, table: EdgeTable) -> None:
        if row.verdict is not None or REVIEW in row.sources:
            self._record_verdict(
                self.linker.directory.holder(source), self.linker.directory.holder(target), row, table.origin
            )
        values = row.properties
        if table.exported:
            apart = (*REVIEW_COLUMNS, *(DEALING_PROPERTIES if row.dealings else ()))
            values = {name: value for name, value in values.items() if name not in apart}
        for name in row.sources:
            key = table.origin, table.part, name, (source, target, row.type)
            if said := self.out.edges.get(key):
                said.dealings += row.dealings
                join_rows(said.values, values)
            elif name != REVIEW:
                self.out.edges[key] = SaidOfEdge(table, dict(values), list(row.dealings))

    def _record_verdict(self, source: str, target: str, row: EdgeRow, origin: Origin) -> None:
        if row.verdict is not None:
            verdict = Verdict(source, target, Relation.of_type(row.type), row.verdict, self.reviewer, origin.saved)
            if self.out.sheets.setdefault(origin.name, {}).setdefault(verdict.claim, verdict).holds != verdict.holds:
                raise InputError(f"{row.place}: an earlier row gives the opposite verdict on this pair. Keep one.")
            return
        by, at = (row.properties[column] for column in REVIEW_COLUMNS)
        try:
            when, relation = datetime.fromisoformat(at).astimezone(UTC), Relation.of_type(row.type)
        except ValueError as error:
            raise InputError(f"{row.place}: this verdict's type or reviewed_at was edited. Export it again.") from error
        self.out.carried_verdicts.append(Verdict(source, target, relation, row.type not in NEGATIVE_TYPES, by, when))

    def _report_unknown_names(self) -> None:
        unknown_names, warnings = self.linker.unknown_names, self.out.warnings
        if self.ignored:
            warnings.append(
                f"No edge was made for {count(len(self.ignored), 'name')} in a company's row that no company has: "
                f"{some(self.ignored)}. If they are companies, give {spell('unknown', 'create')}."
            )
        if not unknown_names:
            return
        total = count(len(unknown_names), "unknown company")
        if self.unknown == "refuse":
            raise self.linker.unknown()
        if self.unknown == "create":
            warnings.append(f"Created {total}, with no description: {some(m.name or m.typed for m in unknown_names)}.")
        else:
            places = dict.fromkeys(place for rows in unknown_names.values() for place in rows)
            warnings.append(f"Skipped {count(len(places), 'row')} naming {total}: {some(places, 10, '; ')}.")


def join_rows(first: dict[str, Any], later: dict[str, Any]) -> None:
    """A pair's rows keep their different texts, and the first of anything else."""
    for name, value in later.items():
        kept = first.setdefault(name, value)
        if isinstance(kept, str) and isinstance(value, str) and kept != value and kept.count("; ") < MOST_JOINED - 1:
            first[name] = joined([kept, value])
