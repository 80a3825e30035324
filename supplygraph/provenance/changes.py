"""The difference between the graph and the items that a job has changed, and writing it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from supplygraph.domain.properties import ALIASES
from supplygraph.domain.relations import MANUAL, REVIEW, Claim
from supplygraph.domain.values import KnownEdge
from supplygraph.graph import companies, inferred, merges, records
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.graph.records import EdgeKey, Stored
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import Item, same
from supplygraph.provenance.records import Record


@dataclass
class Changes:
    state: GraphState
    companies: list[dict[str, Any]] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)
    settled: list[Claim] = field(default_factory=list)
    """Claims that become known, so that their inferences have to go."""
    deleted: list[str] = field(default_factory=list)
    returned: list[dict[str, Any]] = field(default_factory=list)
    """Attached nodes that stop being companies."""
    counts: Counter[str] = field(default_factory=Counter)
    replaced: Counter[str] = field(default_factory=Counter)
    """How many values that showed are changed or removed, by property."""
    descriptions: dict[str, str] = field(default_factory=dict)
    """Those that change."""
    _gone: set[EdgeKey] = field(default_factory=set)

    @classmethod
    def of(
        cls,
        state: GraphState,
        database: Database | None = None,
        unstated: Collection[str] = (),
        judged: Collection[str] = (),
    ) -> Changes:
        """Companies in `unstated` go, unless something needs them. `judged` are those about to get a verdict."""
        changes = cls(state)
        changes._of_edges()
        leaving = changes._unneeded(database, set(unstated) - set(judged)) if database and unstated else set()
        changes.counts.update(companies_removed=len(leaving), companies_kept=len(unstated) - len(leaving))
        for id_, item in state.opened_companies.items():
            changes._of_company(id_, item, leaving=id_ in leaving)
        return changes

    def write(self, writer: Writer) -> None:
        """In this order a kill leaves only work that the same job will find again."""
        merges.forget(writer, self.state.lapsed_merges)
        records.write_companies(writer, self.companies)
        inferred.remove(writer, self.settled)
        records.write_edges(writer, self.edges)
        records.return_nodes(writer, self.returned)
        companies.delete(writer, self.deleted)

    def _of_edges(self) -> None:
        rows: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
        recorded: dict[str, dict[EdgeKey, Record | None]] = defaultdict(dict)
        for key, item in self.state.opened_edges.items():
            properties, sources = item.changes(), item.sources()
            before = {MANUAL} if item.existed and item.had is None else set(item.had or ())
            after = (MANUAL,) if sources is None else sources
            gone = not after and REVIEW not in before
            add, drop = [s for s in after if s not in before], sorted(before - {*after, REVIEW})
            if not item.existed:
                add, drop = list(after), []
                self.settled += KnownEdge(*key).claims() if after else []
            if add or drop or (item.existed and (properties or (sources is None) != (item.had is None))):
                own = {"target": key[1], "add": add, "drop": drop, "by_hand": sources is None}
                rows[key[0]][key[2]].append(own | {"properties": {} if gone else properties})
            recorded[key[0]][key] = item.to_store() if after or item.waiting != Record() else None
            if gone:
                self._gone.add(key)
            else:
                self._count_replaced(item, properties)
            self.counts.update(edges_added=not item.existed and not gone, edges_removed=item.existed and gone)
        for id_, own_records in recorded.items():
            stored = self.state.stored.get(id_) or Stored()
            if (text := stored.edges_with(own_records)) != stored.edges_text or id_ in rows:
                self.edges.append({"id": id_, "record": text, "edges": dict(rows.get(id_, {}))})

    def _unneeded(self, database: Database, unstated: set[str]) -> set[str]:
        state = self.state
        by_sources: set[str] = set()
        by_hand: set[str] = set()
        for key in (state.edges.keys() | state.opened_edges.keys()) - self._gone:
            item = state.opened_edges.get(key)
            sources = item.sources() if item else state.edges[key].sources
            (by_hand if sources is None else by_sources).update(key[:2])
        # An attached node is only given back, so the user's own edges and values are in no danger.
        borrowed = {id_ for id_ in unstated if state.company(id_).record.borrowed}
        free = {id_ for id_ in unstated - borrowed - by_hand - by_sources if not state.company(id_).has_users_values}
        return (borrowed - by_sources) | (free - companies.anchored(database, free))

    def _of_company(self, id_: str, item: Item, *, leaving: bool) -> None:
        properties, sources = item.changes(), item.sources()
        if leaving and item.record.borrowed:
            self.returned.append({"id": id_, "properties": item.all_but_the_users(), "borrowed": item.record.borrowed})
        elif leaving:
            self.deleted.append(id_)
        else:
            self._count_replaced(item, properties)
            self.counts["descriptions_erased"] += bool(
                item.held.get("description") and not properties.get("description", 1)
            )
        if leaving or "description" in properties:
            self.descriptions[id_] = "" if leaving else str(properties["description"] or "").strip()
        new = not item.existed or id_ in self.state.elements or (item.had is None and bool(item.record.borrowed))
        self.counts.update(companies_added=new, companies_changed=bool(properties and not new and not leaving))
        if sources != item.had or (not item.existed and sources is not None):
            properties["sources"] = None if sources is None else list(sources)
        stored, record = self.state.stored.get(id_) or Stored(), records.text_of(item.to_store())
        if properties or record != stored.company_text or not item.existed:
            element = {"element": self.state.elements[id_]} if id_ in self.state.elements else {}
            self.companies.append({"id": id_, "properties": properties, "record": record, **element})

    def _count_replaced(self, item: Item, properties: dict[str, Any]) -> None:
        for name in properties:
            was = item.held.get(name)
            named_by_its_id = name == "name" and item.is_company and same(was, item.key[0])
            if was is not None and was != "" and not named_by_its_id and name != ALIASES:
                self.replaced[name] += 1
