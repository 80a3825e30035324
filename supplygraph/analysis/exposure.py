"""Who a company depends on, tier by tier, and the choke points on the way.

Edges point away from the company, whether that is upstream or downstream. A known edge has `sources`; an
inferred one has `confidence`, which is None where it is only an order and so must not be multiplied.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from supplygraph.domain.results import Result


@dataclass(frozen=True)
class Step(Result):
    """One company on a path."""

    id: str
    name: str
    sources: tuple[str, ...] | None
    """Who stated the edge into this company; None if it is inferred."""
    confidence: float | None

    @property
    def basis(self) -> str:
        if self.sources:
            return ", ".join(self.sources)
        return "inferred" if self.confidence is None else f"inferred, {self.confidence}"


@dataclass(frozen=True)
class Dependency(Result):
    """A company that is depended on, with the best path to it."""

    id: str
    name: str
    tier: int
    confidence: float | None
    """The product along the path; None for a known path, or where a step is not calibrated."""
    path: tuple[Step, ...]

    @property
    def route(self) -> str:
        """The path in one line."""
        return " > ".join(f"{step.name} [{step.basis}]" for step in self.path)


@dataclass(frozen=True)
class ChokePoint(Result):
    """A company that several paths run through."""

    id: str
    name: str
    known_paths: int
    inferred_paths: int
    only_way_to: int
    """How many companies no other route reaches, of any kind."""


class _Path(NamedTuple):
    """Ordered so that the least is the best: fewest uncalibrated steps, then most confident, then shortest."""

    uncalibrated: int
    doubt: float
    length: int
    nodes: tuple[str, ...]


class Network:
    def __init__(self, company: str) -> None:
        self.company = company
        self.graph: Any = nx.DiGraph()
        self.graph.add_node(company)
        self._best = {company: _Path(0, -1.0, 0, (company,))}
        self._fresh = dict(self._best)

    def add_known(self, start: str, end: str, sources: tuple[str, ...]) -> None:
        before = self.graph.get_edge_data(start, end, {}).get("sources", ())
        self.graph.add_edge(start, end, sources=tuple(sorted({*before, *sources})))

    def add_inferred(self, start: str, end: str, confidence: float | None) -> None:
        self.graph.add_edge(start, end, confidence=confidence)

    def frontier(self) -> list[str]:
        """The companies whose best path has just improved, best first."""
        return sorted(self._fresh, key=self._fresh.__getitem__)

    def advance(self) -> None:
        """Lengthen the fresh paths by one tier. Dijkstra's method would not bound their length."""
        fresh: dict[str, _Path] = {}
        for start, path in self._fresh.items():
            for end, edge in self.graph[start].items():
                confidence = 1.0 if "sources" in edge else edge["confidence"]
                longer = _Path(
                    path.uncalibrated + (confidence is None),
                    path.doubt * (1.0 if confidence is None else confidence),
                    path.length + 1,
                    (*path.nodes, end),
                )
                if end not in self._best or longer < self._best[end]:
                    self._best[end] = fresh[end] = longer
        self._fresh = fresh

    def report(self, tiers: int, names: dict[str, str]) -> tuple[list[Dependency], list[Dependency], list[ChokePoint]]:
        """Paths of known edges; paths with an inference, to companies that no known path reaches; choke points."""
        stated = nx.subgraph_view(self.graph, filter_edge=lambda a, b: "sources" in self.graph[a][b])
        known_paths = nx.single_source_shortest_path(stated, self.company, cutoff=tiers)
        known = [self._dependency(path, None, names) for path in known_paths.values() if len(path) > 1]
        inferred = [
            self._dependency(path.nodes, None if path.uncalibrated else float(f"{-path.doubt:.3g}"), names)
            for end, path in sorted(self._best.items(), key=lambda item: (item[1].length, item[1]))
            if end not in known_paths
        ]
        known.sort(key=lambda dependency: (dependency.tier, dependency.name))
        return known, inferred, self._choke_points(known, inferred, names)

    def _dependency(self, nodes: tuple[str, ...], confidence: float | None, names: dict[str, str]) -> Dependency:
        edges = ((end, self.graph[start][end]) for start, end in pairwise(nodes))
        steps = tuple(
            Step(end, names[end], edge.get("sources"), None if "sources" in edge else edge["confidence"])
            for end, edge in edges
        )
        return Dependency(nodes[-1], names[nodes[-1]], len(steps), confidence, steps)

    def _choke_points(
        self, known: list[Dependency], inferred: list[Dependency], names: dict[str, str]
    ) -> list[ChokePoint]:
        through = [Counter(step.id for found in kind for step in found.path[:-1]) for kind in (known, inferred)]
        dominator = nx.immediate_dominators(self.graph, self.company)
        only_way: Counter[str] = Counter()
        for found in (*known, *inferred):
            node = dominator[found.id]
            while node != self.company:
                only_way[node] += 1
                node = dominator[node]
        points = [
            ChokePoint(id_, names[id_], through[0][id_], through[1][id_], only_way[id_])
            for id_, paths in (through[0] + through[1]).items()
            if paths > 1
        ]
        return sorted(points, key=lambda point: (-point.known_paths, -point.inferred_paths, point.id))
