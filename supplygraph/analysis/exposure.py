"""Who a company depends on, tier by tier, how much, and the choke points on the way."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

import networkx as nx

from supplygraph.analysis.groups import Groups
from supplygraph.analysis.links import Link, SupplyNetwork, Through, rounded
from supplygraph.analysis.paths import Path, Paths
from supplygraph.domain.dealings import total
from supplygraph.domain.documents import Quote
from supplygraph.domain.names import fold
from supplygraph.domain.results import Result

_MUCH, _MUCH_IF_SHARED = 0.25, 0.1
"""A company is a choke point if the first share runs through it, or the second if several links meet in it."""


@dataclass(frozen=True)
class Step(Result):
    """One company on a path."""

    id: str
    name: str
    sources: tuple[str, ...] | None
    """Who stated the edge into this company; None if it is inferred."""
    confidence: float | None
    last_seen: date | None = None
    """This is the last date of the link into this company, if it has any."""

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
    """In tier 1 this is what the two deal in. Beyond it, it is the part of the company's total that is passed on this
    far.
    """
    share: float | None = None
    """This is `amount` as a share of that total. Both are None on an inferred path, or beyond a link with no amount."""
    through: tuple[Through, ...] = ()
    """Beyond tier 1, this splits `amount` by the companies that deal with this one directly."""
    quotes: tuple[Quote, ...] = ()
    """On an inferred path, these are the words of the documents that claim any of its steps."""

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
    """This is the share of the company's total that `impact` puts at risk if this one stops, in all tiers together."""
    members: tuple[str, ...] = ()
    """If several companies on the way have one owner, these are their ids, and `id` is the top of their group."""


@dataclass(frozen=True)
class Group(Result):
    """The companies of one tier that have one value of a property. None stands for those that lack it."""

    value: str | None
    companies: int
    amount: float | None
    share: float | None
    tier: int = 1


class Surroundings:
    """The companies that one company depends on, to a number of tiers."""

    def __init__(
        self,
        company: str,
        network: SupplyNetwork,
        paths: Paths,
        names: Mapping[str, str],
        tiers: int,
        owners: Groups | None = None,
    ) -> None:
        self.company, self.network, self.paths, self.names, self.tiers = company, network, paths, names, tiers
        self.total = total(link.amount for link in network.links(company))
        self._owners = owners or Groups(())
        self._links: dict[tuple[str, str], Link] = {}

    def known(self) -> list[Dependency]:
        """Return each company at its nearest tier, the largest first.

        A supplier passes on what it is paid in proportion to its own purchases, and nothing over a link with no amount.
        """
        found = []
        nodes: dict[str, tuple[str, ...]] = {self.company: (self.company,)}
        received: dict[str, float | None] = {self.company: None}
        for tier in range(1, self.tiers + 1):
            parts: dict[str, dict[str, float | None]] = defaultdict(dict)
            for near, amount in sorted(received.items()):
                for link in self.network.links(near):
                    self._links[near, link.far] = link
                    parts[link.far][near] = link.amount if tier == 1 else self._passed_on(amount, link)
            received = {far: total(by_near.values()) for far, by_near in parts.items() if far != self.company}
            for far in sorted(received.keys() - nodes.keys()):
                largest_first = sorted(parts[far].items(), key=lambda part: (part[1] is None, -(part[1] or 0)))
                nodes[far] = (*nodes[largest_first[0][0]], far)
                through = tuple(Through(near, rounded(amount)) for near, amount in largest_first if tier > 1)
                steps, amount = self._steps(nodes[far], [None] * tier), rounded(received[far])
                found.append(Dependency(far, self.names[far], tier, None, steps, amount, self._share(amount), through))
        return sorted(found, key=lambda d: (d.tier, d.amount is None, -(d.amount or 0), d.name, d.id))

    def inferred(self) -> list[Dependency]:
        """Return the companies that no known path reaches."""
        return list(map(self._inferred, self.paths.inferred()))

    def choke_points(self, known: list[Dependency], inferred: list[Dependency]) -> list[ChokePoint]:
        """Inferred edges make none: a company that is merely often suggested carries no supply."""
        members: dict[str, list[str]] = defaultdict(list)
        for id_ in sorted(found.id for found in known):
            members[self._owners.top(id_)].append(id_)
        # A group stands for its members only where it has several here. The company's own group is no outside risk.
        shared = {top: ids for top, ids in members.items() if len(ids) > 1 and top != self._owners.top(self.company)}
        unit = {id_: id_ for id_ in (self.company, *(found.id for found in known))}
        unit |= {id_: top for top, ids in shared.items() for id_ in ids}
        on_known, on_inferred = (
            Counter(id_ for d in kind for id_ in {unit.get(step.id) for step in d.path[:-1]})
            for kind in (known, inferred)
        )
        ways_in = Counter(unit.get(far) for near, far in self._links if unit.get(near) != unit.get(far))
        only_way = self._dominated(unit)
        points = [
            ChokePoint(
                id_,
                self.names[id_],
                on_known[id_],
                on_inferred[id_],
                only_way[id_],
                rounded(amount),
                min(share, 1),
                tuple(shared.get(id_, ())),
            )
            for id_, amount in self._at_risk(known, unit).items()
            if id_ != self.company
            and (share := self._share(amount) or 0) >= (_MUCH_IF_SHARED if ways_in[id_] > 1 else _MUCH)
        ]
        return sorted(points, key=lambda point: (-(point.amount or 0), point.id))

    def groups(self, known: list[Dependency], values: Mapping[str, str], *, exact: bool = False) -> list[Group]:
        """Split each tier by a property. Unless `exact`, values that differ only in case or accents are one."""
        key = str if exact else fold
        members: dict[tuple[int, str], list[Dependency]] = defaultdict(list)
        for dependency in known:
            members[dependency.tier, key(values[dependency.id])].append(dependency)
        commonest = [value for value, _ in Counter(values.values()).most_common()]
        spelling = {key(value): value for value in reversed(commonest)}
        found = [
            Group(spelling[value] or None, len(alike), amount, self._share(amount), tier)
            for (tier, value), alike in members.items()
            for amount in [total(dependency.amount for dependency in alike)]
        ]
        return sorted(found, key=lambda g: (g.tier, g.value is None, g.amount is None, -(g.amount or 0), g.value))

    def _share(self, amount: float | None) -> float | None:
        return round(amount / self.total, 6) if amount is not None and self.total and self.total > 0 else None

    def _passed_on(self, amount: float | None, link: Link) -> float | None:
        if amount is None or link.amount is None:
            return None
        return max(amount, 0) * link.weight / (self.network.whole(link.near) or 1)

    def _at_risk(self, known: list[Dependency], unit: Mapping[str, str]) -> dict[str, float]:
        """Return the amount that would be at risk if one `unit`, a company or its group, stopped by itself."""
        depth = {self.company: 0} | {found.id: found.tier for found in known}
        rests_on: dict[str, dict[str, float]] = {}
        for deepest in reversed(range(self.tiers)):
            before, rests_on = rests_on, {}
            for near in (near for near, tier in depth.items() if tier <= deepest):
                parts = rests_on[near] = defaultdict(float)
                whole = (self.network.whole(near) or 1) if deepest else 1  # the last round gives amounts, not shares
                for link in self.network.links(near):
                    for other, share in (before.get(link.far, {}) | {unit.get(link.far, link.far): 1.0}).items():
                        parts[other] += link.weight * share / whole
        return rests_on[self.company]

    def _dominated(self, unit: Mapping[str, str]) -> Counter[str]:
        graph = nx.DiGraph((unit[near], unit[far]) for near, far in self._links if near in unit and far in unit)
        graph.add_node(self.company)
        dominator, only_way = nx.immediate_dominators(graph, self.company), Counter[str]()
        for node in (top for id_, top in unit.items() if id_ != self.company):
            while (node := dominator[node]) != self.company:
                only_way[node] += 1
        return only_way

    def _inferred(self, path: Path) -> Dependency:
        end = path.nodes[-1]
        return Dependency(end, self.names[end], path.length, path.confidence, self._steps(path.nodes, path.steps))

    def _steps(self, nodes: Sequence[str], confidences: Sequence[float | None]) -> tuple[Step, ...]:
        links = (self._links.get(pair) or self._link(*pair) for pair in pairwise(nodes))
        return tuple(
            Step(id_, self.names[id_], link.sources, None, link.last_seen)
            if link
            else Step(id_, self.names[id_], None, confidence)
            for id_, link, confidence in zip(nodes[1:], links, confidences, strict=True)
        )

    def _link(self, near: str, far: str) -> Link | None:
        return next((link for link in self.network.links(near) if link.far == far), None)
