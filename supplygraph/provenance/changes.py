"""The difference between the graph and the items that a job has changed, and the writing of it."""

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
from supplygraph.graph.records import EdgeKey
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem, same
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.serialization import CompanyRecords, to_text


@dataclass
class PendingWrites:
    state: GraphState
    companies: list[dict[str, Any]] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)
    settled: list[Claim] = field(default_factory=list)
    """These claims become known, so their inferences have to go."""
    deleted: list[str] = field(default_factory=list)
    detached: list[dict[str, Any]] = field(default_factory=list)
    """These attached nodes stop being companies."""
    counts: Counter[str] = field(default_factory=Counter)
    replaced: Counter[str] = field(default_factory=Counter)
    """This counts, by property, the visible values that are changed or removed."""
    descriptions: dict[str, str] = field(default_factory=dict)
    """This has the new description of each company whose description changes."""
    _gone: set[EdgeKey] = field(default_factory=set)

    @classmethod
    def of(
        cls,
        state: GraphState,
        database: Database | None = None,
        unstated: Collection[str] = (),
        judged: Collection[str] = (),
    ) -> PendingWrites:
        """Collect the writes. Companies in `unstated` are removed unless they are needed or about to be `judged`."""
        changes = cls(state)
        changes._of_edges()
        leaving = changes._unneeded(database, set(unstated) - set(judged)) if database and unstated else set()
        changes.counts.update(companies_removed=len(leaving), companies_kept=len(unstated) - len(leaving))
        for id_, item in state.opened_companies.items():
            changes._of_company(id_, item, leaving=id_ in leaving)
        return changes

    def write(self, writer: Writer) -> None:
        """Write in an order in which a kill leaves only work that the same job will find again."""
        merges.forget(writer, self.state.lapsed_merges)
        records.write_companies(writer, self.companies)
        inferred.remove(writer, self.settled)
        records.write_edges(writer, self.edges)
        records.detach_nodes(writer, self.detached)
        companies.delete(writer, self.deleted)

    def _of_edges(self) -> None:
        rows: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
        recorded: dict[str, dict[EdgeKey, ItemRecord | None]] = defaultdict(dict)
        for key, item in self.state.opened_edges.items():
            properties, sources = item.changes(), item.sources()
            before = {MANUAL} if item.existed and item.old_sources is None else set(item.old_sources or ())
            after = (MANUAL,) if sources is None else sources
            gone = not after and REVIEW not in before
            add, drop = [s for s in after if s not in before], sorted(before - {*after, REVIEW})
            if not item.existed:
                add, drop = list(after), []
                self.settled += KnownEdge(*key).claims() if after else []
            if add or drop or (item.existed and (properties or (sources is None) != (item.old_sources is None))):
                row = {"target": key[1], "add": add, "drop": drop, "by_hand": sources is None}
                rows[key[0]][key[2]].append(row | {"properties": {} if gone else properties})
            recorded[key[0]][key] = item.to_store() if after or item.dormant != ItemRecord() else None
            if gone:
                self._gone.add(key)
                self.counts["edges_removed"] += item.existed
            elif item.existed:
                self._count_replaced(item, properties)
            else:
                self.counts["edges_added"] += 1
        for id_, edge_records in recorded.items():
            stored = self.state.stored.get(id_) or CompanyRecords()
            if (text := stored.edges_text_with(edge_records)) != stored.edges_text or id_ in rows:
                self.edges.append({"id": id_, "record": text, "edges": dict(rows.get(id_, {}))})

    def _unneeded(self, database: Database, unstated: set[str]) -> set[str]:
        """Return the unstated companies that no edge, edit or label of the user's depends on."""
        state = self.state
        by_sources: set[str] = set()
        made_in_cypher: set[str] = set()
        for key in (state.edges.keys() | state.opened_edges.keys()) - self._gone:
            item = state.opened_edges.get(key)
            sources = item.sources() if item else state.edges[key].sources
            (made_in_cypher if sources is None else by_sources).update(key[:2])
        # An attached node is only given back, so the user's own edges and values are in no danger.
        attached = {id_ for id_ in unstated if state.company(id_).record.added_by_attach}
        free = {
            id_ for id_ in unstated - attached - made_in_cypher - by_sources if not state.company(id_).has_users_values
        }
        return (attached - by_sources) | (free - companies.anchored(database, free))

    def _of_company(self, id_: str, item: TrackedItem, *, leaving: bool) -> None:
        properties, sources = item.changes(), item.sources()
        if leaving and item.record.added_by_attach:
            self.detached.append(
                {"id": id_, "properties": item.properties_to_detach(), "added": item.record.added_by_attach}
            )
        elif leaving:
            self.deleted.append(id_)
        else:
            self._count_replaced(item, properties)
            self.counts["descriptions_erased"] += bool(
                item.properties.get("description") and not properties.get("description", 1)
            )
        if leaving or "description" in properties:
            self.descriptions[id_] = "" if leaving else str(properties["description"] or "").strip()
        new = (
            not item.existed
            or id_ in self.state.user_nodes
            or (item.old_sources is None and bool(item.record.added_by_attach))
        )
        self.counts.update(companies_added=new, companies_changed=bool(properties and not new and not leaving))
        if sources != item.old_sources or (not item.existed and sources is not None):
            properties["sources"] = None if sources is None else list(sources)
        stored, record = self.state.stored.get(id_) or CompanyRecords(), to_text(item.to_store())
        if properties or record != stored.company_text or not item.existed:
            node = {"node": self.state.user_nodes[id_]} if id_ in self.state.user_nodes else {}
            self.companies.append({"id": id_, "properties": properties, "record": record, **node})

    def _count_replaced(self, item: TrackedItem, properties: dict[str, Any]) -> None:
        ledgers = [statement for statement in item.old_statements if statement.dealings]
        all_kept = all(any(old is kept for kept in item.statements) for old in ledgers)
        if ledgers and all_kept and len(item.ledgers()) > len(ledgers):
            return  # a further file's dealings only add to the totals and the joined texts
        for name in properties:
            was = item.properties.get(name)
            named_by_its_id = name == "name" and item.is_company and same(was, item.key[0])
            if was is not None and was != "" and not named_by_its_id and name != ALIASES:
                self.replaced[name] += 1
