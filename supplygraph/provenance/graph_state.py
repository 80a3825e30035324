"""The companies, known edges and records of the graph, as a job that changes its sources reads them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from supplygraph.domain.money import Denomination
from supplygraph.domain.properties import ALIASES, LEI, listed
from supplygraph.domain.relations import CONSUMES, KNOWN_TYPES, SUPPLIES
from supplygraph.domain.values import Company
from supplygraph.graph import bookkeeping, merges, records, schema, sources
from supplygraph.graph.database import Database
from supplygraph.graph.merges import holders
from supplygraph.graph.records import EdgeKey, StoredItem
from supplygraph.provenance import format_1, format_2
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.serialization import CompanyRecords

_OTHER_SPELLING = {SUPPLIES.type: CONSUMES.type, CONSUMES.type: SUPPLIES.type}


@dataclass
class GraphState:
    """The graph as it was read. `company` and `edge` open an item, and only opened items can change."""

    companies: dict[str, StoredItem] = field(default_factory=dict)
    edges: dict[EdgeKey, StoredItem] = field(default_factory=dict)
    stored: dict[str, CompanyRecords] = field(default_factory=dict)
    sources: dict[str, sources.Source] = field(default_factory=dict)
    merges: dict[str, merges.Merge] = field(default_factory=dict)
    lapsed_merges: list[str] = field(default_factory=list)
    """These merges can no longer be undone, as the company that they went into is gone."""
    format: int = schema.FORMAT
    """This is the oldest format that any part of the graph has."""
    denomination: Denomination | None = None
    opened_companies: dict[str, TrackedItem] = field(default_factory=dict)
    opened_edges: dict[EdgeKey, TrackedItem] = field(default_factory=dict)
    user_nodes: dict[str, dict[str, object]] = field(default_factory=dict)
    """For each company that `attach` is about to make of a user's node, this identifies the node."""

    @classmethod
    def read(cls, database: Database, *, edges: bool = True) -> GraphState:
        state = cls(
            companies=records.stored_companies(database),
            edges=records.stored_edges(database) if edges else {},
            stored={id_: CompanyRecords(*texts) for id_, *texts in records.read_texts(database, edges=edges)},
            sources=sources.read_all(database),
            format=schema.oldest_format(database),
            denomination=bookkeeping.denomination(database),
        )
        journal = merges.read_all(database)
        for id_, holder in holders({id_: merge.into for id_, merge in journal.items()}).items():
            present = holder in state.companies and id_ not in state.companies
            if present and any(moved.original_ids == (id_,) for moved in state.company(holder).record.merged_edits):
                state.merges[id_] = journal[id_]
            else:
                state.lapsed_merges.append(id_)
        state.opened_companies.clear()
        return state

    @property
    def merged_into(self) -> dict[str, str]:
        return holders({id_: merge.into for id_, merge in self.merges.items()})

    def company(self, id_: str) -> TrackedItem:
        if id_ not in self.opened_companies:
            self.opened_companies[id_] = self._item((id_,), "", self.companies.get(id_), self.company_record(id_))
        return self.opened_companies[id_]

    def edge(self, key: EdgeKey) -> TrackedItem:
        if key not in self.opened_edges:
            self.opened_edges[key] = self._item(key[:2], key[2], self.edges.get(key), self.edge_record(key))
        return self.opened_edges[key]

    def company_record(self, id_: str) -> ItemRecord | None:
        record = self.stored[id_].company() if id_ in self.stored else None
        if record is None and self.format == 1 and id_ in self.companies:
            return format_1.company_record(self.companies[id_], self.sources)
        return record

    def edge_record(self, key: EdgeKey) -> ItemRecord | None:
        record = self.stored[key[0]].edge(key) if key[0] in self.stored else None
        if record is None and self.format == 1 and key in self.edges:
            return format_1.edge_record(self.edges[key], self.sources)
        return record and format_2.upgraded(record, self.sources)

    def both_spellings(self, edge: TrackedItem) -> list[TrackedItem]:
        """Return an edge, and the one that says the same from the other end if there is one."""
        source, target, kind = edge.edge_key
        other = target, source, _OTHER_SPELLING.get(kind, "")
        return [edge, self.edge(other)] if other in self.edges or other in self.opened_edges else [edge]

    def edge_keys(self) -> Iterator[tuple[EdgeKey, tuple[str, ...] | None]]:
        """Yield every edge with its sources, and with None each place where statements may lie dormant."""
        waiting = {(holder, holder, kind) for holder in self.merged_into.values() for kind in KNOWN_TYPES}
        yield from ((key, stored.sources or ()) for key, stored in self.edges.items() if key not in waiting)
        yield from ((key, None) for key in sorted(waiting))

    def named(self) -> dict[str, Company]:
        """Return the companies that a row may mean. One that was merged is still there, under its old names."""
        found, into = {}, self.merged_into
        theirs = {name for id_, merge in self.merges.items() for name in (id_, *merge.names)}
        for id_, (values, stating, _) in self.companies.items():
            aliases = {ALIASES: [a for a in listed(values[ALIASES]) if a not in theirs]} if ALIASES in values else {}
            lei = {LEI: found_lei} if (found_lei := values.get(LEI) or values.get(LEI.upper())) else {}
            found[id_] = Company(
                id_, str(values.get("name", id_)), str(values.get("description", "")), aliases | lei, stating
            )
        for id_, (_, (name, *others), _) in self.merges.items():
            found[id_] = Company(id_, name, "", {ALIASES: others}, found[into[id_]].sources)
        return found

    @staticmethod
    def _item(key: tuple[str, ...], kind: str, stored: StoredItem | None, record: ItemRecord | None) -> TrackedItem:
        return TrackedItem(key, kind, stored.properties if stored else None, stored.sources if stored else None, record)
