"""Who a company depends on, tier by tier, how much, and the choke points on the way."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx

from supplygraph.analysis.lines import Basket, Line, baskets
from supplygraph.analysis.paths import Path, Paths
from supplygraph.domain.results import Result

_MUCH, _MUCH_IF_SHARED = 0.25, 0.1
"""The share that makes a choke point; and the same where several of the company's lines meet in it."""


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
    amount: float | None = None
    """In tier 1, what the two deal in. Beyond it, the part of the company's own total that is passed on this far."""
    share: float | None = None
    """The same as a share of that total. Both are None on an inferred path."""

    @property
    def route(self) -> str:
        """The path in one line."""
        return " > ".join(f"{step.name} [{step.basis}]" for step in self.path)


@dataclass(frozen=True)
class ChokePoint(Result):
    """A company that much of the known supply passes through."""

    id: str
    name: str
    known_paths: int
    inferred_paths: int
    only_way_to: int
    """How many companies no other known route reaches."""
    amount: float | None = None
    share: float = 0.0
    """Of the company's own total, in all tiers together: what `impact` puts at risk if this one stops."""


@dataclass(frozen=True)
class Group(Result):
    """The first tier's companies that have one value of a property. None stands for those that lack it."""

    value: str | None
    companies: int
    amount: float | None
    share: float


class Network:
    def __init__(self, company: str, lines: Sequence[Line], paths: Paths, names: Mapping[str, str], tiers: int) -> None:
        self.company, self.paths, self.names, self.tiers = company, paths, names, tiers
        self.baskets = baskets(lines)
        self.basket = self.baskets.get(company, Basket.of([]))
        self._lines = {(line.near, line.far): line for line in lines}

    def known(self) -> list[Dependency]:
        """By tier, the weightiest first. Of the shortest paths to each, that which carries most."""
        found, flow = [], {self.company: 1.0}
        nodes: dict[str, tuple[str, ...]] = {self.company: (self.company,)}
        for tier in range(1, self.tiers + 1):
            parts: dict[str, dict[str, float]] = defaultdict(dict)
            for near in sorted(flow.keys() & self.baskets.keys()):
                for far, share in self.baskets[near].shares.items():
                    parts[far][near] = flow[near] * share
            flow = {far: sum(item.values()) for far, item in parts.items() if far != self.company}
            for far in flow.keys() - nodes.keys():
                nodes[far] = (*nodes[max(parts[far], key=parts[far].__getitem__)], far)
                amount = self._lines[self.company, far].amount if tier == 1 else self.basket.amount_of(flow[far])
                part = None if amount is None and self.basket.total is not None else round(flow[far], 6)
                steps = self._steps(nodes[far], [None] * tier)
                found.append(Dependency(far, self.names[far], tier, None, steps, amount, part))
        return sorted(found, key=lambda item: (item.tier, -(item.share or 0), item.name, item.id))

    def inferred(self) -> list[Dependency]:
        """The companies that no known path reaches."""
        return list(map(self._inferred, self.paths.inferred()))

    def choke_points(self, known: list[Dependency], inferred: list[Dependency]) -> list[ChokePoint]:
        """Inferred edges make none: a company that is merely often suggested carries no supply."""
        through = [Counter(step.id for found in kind for step in found.path[:-1]) for kind in (known, inferred)]
        ids = {self.company, *(found.id for found in known)}
        ways_in = Counter(far for near, far in self._lines if near in ids)
        only_way = self._dominated(ids)
        points = [
            ChokePoint(
                id_,
                self.names[id_],
                through[0][id_],
                through[1][id_],
                only_way[id_],
                self.basket.amount_of(share),
                round(share, 6),
            )
            for id_, share in self._passing_through(known).items()
            if id_ != self.company and share >= (_MUCH_IF_SHARED if ways_in[id_] > 1 else _MUCH) - 1e-9
        ]
        return sorted(points, key=lambda point: (-point.share, point.id))

    def groups(self, values: Mapping[str, str | None]) -> list[Group]:
        members: dict[str | None, list[Line]] = defaultdict(list)
        for line in self.basket.lines:
            members[values[line.far]].append(line)
        found = [
            Group(
                value,
                len(lines),
                Basket.of(lines).amount_of(1),
                round(sum(self.basket.shares[line.far] for line in lines), 6),
            )
            for value, lines in members.items()
        ]
        return sorted(found, key=lambda group: (-group.share, group.value or ""))

    def _passing_through(self, known: list[Dependency]) -> dict[str, float]:
        """For every company at once, the share that would be at risk if it alone stopped."""
        depth = {self.company: 0} | {found.id: found.tier for found in known}
        rests_on: dict[str, dict[str, float]] = {}
        for deepest in reversed(range(self.tiers)):
            before, rests_on = rests_on, {}
            for near in (near for near in self.baskets if depth.get(near, self.tiers) <= deepest):
                shares = rests_on[near] = defaultdict(float)
                for far, weight in self.baskets[near].shares.items():
                    for other, share in (before.get(far, {}) | {far: 1.0}).items():
                        shares[other] += weight * share
        return rests_on.get(self.company, {})

    def _dominated(self, ids: set[str]) -> Counter[str]:
        graph = nx.DiGraph(pair for pair in self._lines if ids.issuperset(pair))
        graph.add_node(self.company)
        dominator, only_way = nx.immediate_dominators(graph, self.company), Counter[str]()
        for node in ids - {self.company}:
            while (node := dominator[node]) != self.company:
                only_way[node] += 1
        return only_way

    def _inferred(self, path: Path) -> Dependency:
        end = path.nodes[-1]
        return Dependency(end, self.names[end], path.length, path.confidence, self._steps(path.nodes, path.steps))

    def _steps(self, nodes: Sequence[str], confidences: Sequence[float | None]) -> tuple[Step, ...]:
        return tuple(
            Step(far, self.names[far], line.sources, None)
            if (line := self._lines.get((near, far)))
            else Step(far, self.names[far], None, confidence)
            for (near, far), confidence in zip(pairwise(nodes), confidences, strict=True)
        )
