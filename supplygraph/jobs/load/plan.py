"""The difference between what a graph holds and what some sources now state. Nothing here touches the graph."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from supplygraph.domain.relations import MANUAL, Claim
from supplygraph.domain.values import Company, KnownEdge, Properties
from supplygraph.loaders.resolve import Statements

SourceProperties = dict[str, tuple[set[str], set[str]]]
"""For each source, the properties that it has set on companies and on edges."""


@dataclass
class Contents:
    companies: dict[str, Company] = field(default_factory=dict)
    edges: dict[tuple[str, str, str], KnownEdge] = field(default_factory=dict)
    sources: SourceProperties = field(default_factory=dict)


@dataclass
class Plan:
    companies: list[dict[str, Any]] = field(default_factory=list)
    edges: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))
    settled: list[Claim] = field(default_factory=list)
    """Claims that become known, so that their inferences have to go."""
    unstated: set[str] = field(default_factory=set)
    """Companies that no source states any longer."""
    needed: set[str] = field(default_factory=set)
    """Companies that some known edge still touches."""
    sources: SourceProperties = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def takes_most(self) -> bool:
        return any(
            self.counts[f"{kind}_withdrawn"] * 2 > self.counts[f"{kind}_before"] for kind in ("companies", "edges")
        )


def plan_load(graph: Contents, stated: Statements, replaced: Collection[str]) -> Plan:
    """`replaced` are the sources that now state nothing but what is in `stated`."""
    plan = Plan()
    sides: list[Collection[Company | KnownEdge]] = [stated.companies.values(), stated.edges.values()]
    for side, items in enumerate(sides):
        for item in items:
            for source in item.sources or ():
                plan.sources.setdefault(source, (set(), set()))[side].update(item.properties)
    _plan_edges(plan, graph, stated, set(replaced))
    _plan_companies(plan, graph, stated, set(replaced))
    return plan


def _plan_edges(plan: Plan, graph: Contents, stated: Statements, replaced: set[str]) -> None:
    for key in {**(graph.edges if replaced else {}), **stated.edges}:
        old, new = graph.edges.get(key), stated.edges.get(key)
        had, says = (old.sources or (MANUAL,)) if old else (), new.sources if new else ()
        add, drop = [s for s in says if s not in had], [s for s in had if s in replaced and s not in says]
        properties = _changes(old, new.properties if new else {}, _withdrawn(graph, had, replaced, side=1))
        gone = not says and len(drop) == len(had)
        plan.counts.update(
            edges_before=bool(replaced & {*had}),
            edges_withdrawn=bool(drop),
            edges_added=not old,
            edges_removed=gone,
        )
        if add or drop or properties:
            row = {"source": key[0], "target": key[1], "add": add, "drop": drop, "properties": properties}
            plan.edges[key[2]].append(row)
        if new and not old:
            plan.settled += new.claims()
        if not gone:
            plan.needed.update(key[:2])


def _plan_companies(plan: Plan, graph: Contents, stated: Statements, replaced: set[str]) -> None:
    named_by: dict[str, set[str]] = defaultdict(set)
    for edge in stated.edges.values() if replaced else ():
        named_by[edge.source].update(edge.sources)
        named_by[edge.target].update(edge.sources)
    for id_ in {**(graph.companies if replaced else {}), **stated.companies}:
        old, new = graph.companies.get(id_), stated.companies.get(id_)
        had = () if old is None else (MANUAL,) if old.sources is None else old.sources
        says = (new.sources or ()) if new else ()
        # A company that `--unknown create` made is stated for as long as its source's edges name it.
        kept = [
            s for s in had if s not in replaced or s in says or (s in named_by[id_] and old and not old.description)
        ]
        sources = [*kept, *(s for s in says if s not in kept)]
        changes = _changes(old, new.properties if new else {}, _withdrawn(graph, had, replaced, side=0))
        if new and (not old or (new.name and new.name != old.name)):
            changes["name"] = new.name or id_
        if new and (not old or (new.description != old.description and (new.description or {*had} <= replaced))):
            changes["description"] = new.description
        plan.counts.update(
            companies_before=bool(replaced & {*had}),
            companies_withdrawn=len(kept) < len(had),
            companies_added=not old,
            companies_changed=bool(old and changes and sources),
        )
        if not sources and replaced:
            plan.unstated.add(id_)
            changes = {}  # it is about to go, or else stays as it was for those who need it
        if not old or sources != list(had):
            changes["sources"] = sources
        if changes:
            plan.companies.append({"id": id_, "properties": changes})


def _withdrawn(graph: Contents, had: tuple[str, ...], replaced: set[str], side: int) -> set[str]:
    """The properties that only an item's replaced sources can have set."""

    def set_by(sources: set[str]) -> set[str]:
        return {name for source in sources if source in graph.sources for name in graph.sources[source][side]}

    return set_by(replaced & {*had}) - set_by({*had} - replaced) if replaced else set()


def _changes(old: Company | KnownEdge | None, stated: Properties, withdrawn: set[str]) -> dict[str, Any]:
    """The properties to set; None removes one."""
    before: Mapping[str, Any] = old.properties if old else {}
    wanted = {**dict.fromkeys(withdrawn), **stated}
    return {name: value for name, value in wanted.items() if before.get(name) != value}
