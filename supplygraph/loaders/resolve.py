"""Deciding which company each row means. Nothing is linked by guess, and nothing dropped in silence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from supplygraph.domain import limits
from supplygraph.domain.errors import InputError
from supplygraph.domain.names import count, fold, nearest_names, some
from supplygraph.domain.relations import REVIEW, Claim, Relation
from supplygraph.domain.values import Company, KnownEdge, Verdict
from supplygraph.loaders import oddities
from supplygraph.loaders.batch import Batch, CompanyRow, EdgeRow
from supplygraph.loaders.companies import check_lengths

UNKNOWN_CHOICES = ("refuse", "skip", "create")


@dataclass
class Statements:
    """What a batch says, by company id. A blank name or description says nothing."""

    companies: dict[str, Company] = field(default_factory=dict)
    row_ids: list[str] = field(default_factory=list)
    """The company of each row that has a description column."""
    edges: dict[tuple[str, str, str], KnownEdge] = field(default_factory=dict)
    sheets: dict[str, dict[Claim, Verdict]] = field(default_factory=dict)
    carried_verdicts: list[Verdict] = field(default_factory=list)
    """Earlier verdicts in an export, which must not overrule any given since."""
    warnings: list[str] = field(default_factory=list)


def resolve(batch: Batch, existing: Mapping[str, Company], unknown: str, reviewer: str) -> Statements:
    if unknown not in UNKNOWN_CHOICES:
        raise InputError(f"--unknown must be one of {', '.join(UNKNOWN_CHOICES)}.")
    return _Resolver(existing, unknown, reviewer).resolve(batch)


class _Resolver:
    def __init__(self, existing: Mapping[str, Company], unknown: str, reviewer: str) -> None:
        self.unknown, self.reviewer = unknown, reviewer
        self.out = Statements()
        self.names: dict[str, str] = {}
        self.by_name: dict[str, set[str]] = defaultdict(set)
        self.places: dict[str, list[str]] = defaultdict(list)
        self.conflicts: list[str] = []
        self.strangers: dict[str, list[str]] = defaultdict(list)
        self.respelled: dict[str, str] = {}
        for company in existing.values():
            self._register(company.id, company.name)

    def resolve(self, batch: Batch) -> Statements:
        out = self.out
        for row in batch.companies:
            id_ = row.id or self._only(self._exactly(row.name), row.name, row.place) or row.name
            self.places[id_].append(row.place)
            out.row_ids.append(id_)
            self._state(id_, row)
        described = dict(out.companies)
        for table in batch.property_tables:
            keys = [(row.id or row.name, row) for row in table.rows]
            if self.unknown != "create" and keys and not any(self._candidates(key) for key, _ in keys):
                raise table.if_none_exist
            for key, row in keys:
                if found := self._find(key, row.place, row.sources):
                    self._state(found, row if row.id == found else replace(row, name=""))
        for edge in batch.edges:
            source, target = (self._find(end, edge.place, edge.sources) for end in (edge.source, edge.target))
            if source and target:
                self._state_edge(source, target, edge)
        self._report_strangers()
        if self.respelled:
            matches = some(f"{typed!r} as {name}" for typed, name in self.respelled.items())
            out.warnings.append(f"Names that differ only in case, accents or spaces were matched: {matches}.")
        out.warnings += oddities.of_companies(described.values(), self.places, self.conflicts, self.names)
        out.warnings += oddities.of_edges(out.edges.values(), self.names)
        return out

    def _register(self, id_: str, name: str) -> None:
        self.names[id_] = name
        self.by_name[fold(name)].add(id_)  # an old name goes on finding a company that this load renames

    def _exactly(self, name: str) -> set[str]:
        return {id_ for id_ in self.by_name.get(fold(name), ()) if self.names[id_] == name}

    def _candidates(self, typed: str) -> set[str]:
        return {typed} if typed in self.names else self._exactly(typed) or self.by_name.get(fold(typed), set())

    def _only(self, ids: set[str], typed: str, place: str) -> str | None:
        if len(ids) > 1:
            raise InputError(f"{place}: {typed!r} is the name of several companies. Give its id: {some(sorted(ids))}.")
        return next(iter(ids), None)

    def _find(self, typed: str, place: str, sources: tuple[str, ...]) -> str | None:
        if id_ := self._only(self._candidates(typed), typed, place):
            if typed not in (id_, self.names[id_]):
                self.respelled[typed] = self.names[id_]
            return id_
        self.strangers[typed].append(place)
        if self.unknown != "create":
            return None
        row = CompanyRow(place, typed, "", "", {}, tuple(source for source in sources if source != REVIEW))
        check_lengths(row)
        self._state(typed, row)
        return typed

    def _state(self, id_: str, row: CompanyRow) -> None:
        """A repeated company's texts are joined, and its first non-blank property wins."""
        first = self.out.companies.get(id_) or Company(id_, "", sources=())
        texts = [
            first.description,
            "" if f"\n{row.description}\n" in f"\n{first.description}\n" else row.description,
        ]
        description = "\n".join(filter(None, texts))
        if len(description) > limits.DESCRIPTION_LENGTH:
            check_lengths(replace(row, description=description))
        stated = {"name": row.name or first.name, **row.properties}
        for key, kept in {"name": first.name or row.name, **first.properties}.items():
            if stated.get(key, kept) != kept:
                self.conflicts.append(f"{row.place}: {key} {stated[key]!r} (kept {kept!r})")
        name, sources = first.name or row.name, _union(first.sources or (), row.sources)
        self.out.companies[id_] = Company(id_, name, description, {**row.properties, **first.properties}, sources)
        self._register(id_, name or self.names.get(id_, id_))

    def _state_edge(self, source: str, target: str, row: EdgeRow) -> None:
        if row.verdict is not None and row.sheet:
            verdict = Verdict(source, target, Relation.of_type(row.type), row.verdict, self.reviewer, row.sheet[1])
            if self.out.sheets.setdefault(row.sheet[0], {}).setdefault(verdict.claim, verdict).holds != verdict.holds:
                raise InputError(f"{row.place}: an earlier row gives the opposite verdict on this pair. Keep one.")
            return
        properties = dict(row.properties)
        if REVIEW in row.sources:
            by, at = properties.pop("reviewed_by"), properties.pop("reviewed_at")
            try:
                when = datetime.fromisoformat(at).astimezone(UTC)
                holds, relation = not row.type.startswith("NOT_"), Relation.of_type(row.type)
            except ValueError as error:
                raise InputError(
                    f"{row.place}: this verdict's type or reviewed_at was edited. Export it again."
                ) from error
            self.out.carried_verdicts.append(Verdict(source, target, relation, holds, by, when))
        if sources := tuple(name for name in row.sources if name != REVIEW):
            key = source, target, row.type
            if first := self.out.edges.get(key):
                differing = [name for name, value in properties.items() if first.properties.get(name, value) != value]
                self.conflicts += [
                    f"{row.place}: {name} {properties[name]!r} (kept {first.get(name)!r})" for name in differing
                ]
                sources, properties = _union(first.sources, sources), {**properties, **first.properties}
            self.out.edges[key] = KnownEdge(*key, sources, properties)

    def _report_strangers(self) -> None:
        if not self.strangers:
            return
        total = count(len(self.strangers), "unknown company")
        if self.unknown == "create":
            self.out.warnings.append(f"Created {total}, with no description: {some(self.strangers)}.")
        elif self.unknown == "skip":
            places = dict.fromkeys(place for own in self.strangers.values() for place in own)
            self.out.warnings.append(f"Skipped {count(len(places), 'row')} naming {total}: {some(places, 10, '; ')}.")
        else:
            lines = [f"Nothing was loaded, because of {total}:"]
            for typed, own in list(self.strangers.items())[:10]:
                nearest = nearest_names(typed, self.names.values())
                lines.append(
                    f"  {some(own, 3, '; ')}: {typed[:100]!r}"
                    + (f" (nearest: {'; '.join(nearest)})" if nearest else "")
                )
            lines += [f"  and {len(self.strangers) - 10:,} more"] if len(self.strangers) > 10 else []
            lines.append("Correct the names, load those companies too, or choose --unknown skip or --unknown create.")
            raise InputError("\n".join(lines))


def _union(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))
