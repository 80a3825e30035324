"""The graph as a job that changes its sources sees it. Nothing here writes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.relations import KNOWN_TYPES, REVIEW
from supplygraph.domain.values import Company, KnownEdge, Verdict
from supplygraph.graph import merges, records, schema, sources
from supplygraph.graph.database import Database, native
from supplygraph.graph.records import EdgeKey, Held, Stored
from supplygraph.provenance import format_1
from supplygraph.provenance.item import Item
from supplygraph.provenance.records import Record


@dataclass
class GraphState:
    companies: dict[str, Held] = field(default_factory=dict)
    edges: dict[EdgeKey, Held] = field(default_factory=dict)
    stored: dict[str, Stored] = field(default_factory=dict)
    sources: dict[str, sources.Source] = field(default_factory=dict)
    merges: dict[str, merges.Merge] = field(default_factory=dict)
    lapsed_merges: list[str] = field(default_factory=list)
    """Those whose company has gone since."""
    old_format: bool = False
    opened_companies: dict[str, Item] = field(default_factory=dict)
    opened_edges: dict[EdgeKey, Item] = field(default_factory=dict)
    elements: dict[str, str] = field(default_factory=dict)
    """For each company that is about to be made of one of the user's nodes, that node."""

    @classmethod
    def read(cls, database: Database, *, edges: bool = True) -> GraphState:
        held = cls(
            companies=records.held_companies(database),
            edges=records.held_edges(database) if edges else {},
            stored=records.read_all(database, edges=edges),
            sources=sources.read_all(database),
            old_format=schema.needs_migration(database),
        )
        journal = merges.read_all(database)
        for id_, holder in holders({id_: merge.into for id_, merge in journal.items()}).items():
            present = holder in held.companies and id_ not in held.companies
            if present and any(former.under == (id_,) for former in held.company(holder).record.formers):
                held.merges[id_] = journal[id_]
            else:
                held.lapsed_merges.append(id_)
        held.opened_companies.clear()
        return held

    @property
    def merged_into(self) -> dict[str, str]:
        return holders({id_: merge.into for id_, merge in self.merges.items()})

    def company(self, id_: str) -> Item:
        if id_ not in self.opened_companies:
            self.opened_companies[id_] = self._item((id_,), self.companies.get(id_), self.company_record(id_))
        return self.opened_companies[id_]

    def edge(self, key: EdgeKey) -> Item:
        if key not in self.opened_edges:
            self.opened_edges[key] = self._item(key[:2], self.edges.get(key), self.edge_record(key))
        return self.opened_edges[key]

    def company_record(self, id_: str) -> Record | None:
        record = self.stored[id_].company() if id_ in self.stored else None
        if record is None and self.old_format and id_ in self.companies:
            return format_1.company_record(self.companies[id_], self.sources)
        return record

    def edge_record(self, key: EdgeKey) -> Record | None:
        record = self.stored[key[0]].edge(key) if key[0] in self.stored else None
        if record is None and self.old_format and key in self.edges:
            return format_1.edge_record(self.edges[key], self.sources)
        return record

    def edge_keys(self) -> Iterator[tuple[EdgeKey, tuple[str, ...] | None]]:
        """Every edge with its sources; and, with None, each place where a merged pair's statements may wait."""
        waiting = {(holder, holder, kind) for holder in self.merged_into.values() for kind in KNOWN_TYPES}
        yield from ((key, held.sources or ()) for key, held in self.edges.items() if key not in waiting)
        yield from ((key, None) for key in sorted(waiting))

    def named(self) -> dict[str, Company]:
        """What it takes to tell which company a row means. One that was merged is still there, under its old names."""
        found, into = {}, self.merged_into
        theirs = {name for id_, merge in self.merges.items() for name in (id_, *merge.names)}
        for id_, (own, stating, _) in self.companies.items():
            aliases = {ALIASES: [a for a in listed(own[ALIASES]) if a not in theirs]} if ALIASES in own else {}
            found[id_] = Company(id_, str(own.get("name", id_)), str(own.get("description", "")), aliases, stating)
        for id_, (_, (name, *others), _) in self.merges.items():
            found[id_] = Company(id_, name, "", {ALIASES: others}, found[into[id_]].sources)
        return found

    def verdicts(self) -> list[Verdict]:
        judged = ((key, held) for key, held in self.edges.items() if REVIEW in (held.sources or ()))
        edges = (
            KnownEdge(*key, (REVIEW,), {k: native(v) for k, v in held.bookkeeping.items()}) for key, held in judged
        )
        return list(filter(None, map(Verdict.of_edge, edges)))

    @staticmethod
    def _item(key: tuple[str, ...], held: Held | None, record: Record | None) -> Item:
        return Item(key, held.properties, held.sources, record) if held else Item(key, None, None, record)


def holders(into: Mapping[str, str]) -> dict[str, str]:
    """For each merged id, the company at the end of its chain of merges."""
    found = {}
    for id_ in into:
        holder, seen = id_, set()
        while holder in into and holder not in seen:
            seen.add(holder)
            holder = into[holder]
        found[id_] = holder
    return found
