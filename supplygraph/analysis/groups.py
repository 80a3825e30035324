"""Groups: which known owner controls each company, and who stands at the top."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from supplygraph.domain.relations import OWNS
from supplygraph.domain.values import KnownEdge, not_overruled
from supplygraph.support.wording import count, some

_HALF, _ROUNDING = 0.5, 0.005


class Holding(NamedTuple):
    """Some companies together hold `stake` of another. It is None if one of them is in control by an unstated stake."""

    stake: float | None
    owners: tuple[str, ...]

    @property
    def is_half(self) -> bool:
        return self.stake is None or self.stake >= _HALF


class Groups:
    """A company is of the group whose members together hold over half of it, or that owns it by an unstated stake.

    Each company is in one group at most, so that sums by group add up. One that two groups could control is in neither.
    """

    def __init__(self, edges: Iterable[KnownEdge]) -> None:
        self.owners: dict[str, dict[str, float | None]] = defaultdict(dict)
        """This has each company's known owners, with their stakes."""
        self.holdings: dict[str, list[str]] = defaultdict(list)
        self.parent: dict[str, str] = {}
        self._above: dict[str, str] = {}
        self._misstated: list[str] = []
        for edge in not_overruled(edges):
            if edge.type == OWNS.type and edge.source != edge.target:
                self.owners[edge.target][edge.source] = self._stake(edge)
                self.holdings[edge.source].append(edge.target)
        # Two owners may turn out to be of one group, so a company that is undecided is tried again.
        waiting, progress = sorted(self.owners, key=lambda company: (len(self.owners[company]), company)), True
        while progress:
            undecided = [company for company in waiting if not self._join(company)]
            waiting, progress = undecided, len(undecided) < len(waiting)
        self._members: dict[str, list[str]] = defaultdict(list)
        for company in sorted(self.parent):
            self._members[self.top(company)].append(company)

    def top(self, company: str) -> str:
        """Return the topmost owner, which names the group. A company with none is its own."""
        way = [company]
        while way[-1] in self._above:
            way.append(self._above[way[-1]])
        self._above.update(dict.fromkeys(way[:-1], way[-1]))  # so that a long chain is walked once
        return way[-1]

    def members(self, company: str) -> list[str]:
        """Return the company's whole group, the top first."""
        top = self.top(company)
        return [top, *self._members.get(top, ())]

    def pairs(self, company: str) -> list[tuple[str, str]]:
        """Return the owner and the owned of each known stake in the company, and of each that it holds."""
        held = [(company, owned) for owned in self.holdings.get(company, ())]
        return [*((owner, company) for owner in self.owners.get(company, ())), *held]

    def all(self) -> list[list[str]]:
        return [self.members(top) for top in sorted(self._members)]

    def held_by(self, holders: Collection[str]) -> dict[str, Holding]:
        """Return the other companies of which these together hold half or more, down any chain.

        A company that is so held counts in full towards its own holdings, as under the US Treasury's 50 per cent rule.
        """
        found: dict[str, Holding] = {}
        inside, waiting = set(holders), sorted(holders)
        while waiting:
            for company in self.holdings.get(waiting.pop(), ()):
                if company not in inside and self._holding(company, inside).is_half:
                    inside.add(company)
                    waiting.append(company)
                    found[company] = self._holding(company, inside)
        return found

    def _holding(self, company: str, holders: Collection[str]) -> Holding:
        stakes = {owner: stake for owner, stake in self.owners[company].items() if owner in holders}
        owners = tuple(sorted(stakes, key=lambda owner: (-(stakes[owner] or 0), owner)))
        stated = round(sum(filter(None, stakes.values())), 9)
        return Holding(None if None in stakes.values() and stated < _HALF else stated, owners)

    def problems(self, names: Mapping[str, str], among: Collection[str] | None = None) -> list[str]:
        """Describe what cannot be so, or leaves a company out of every group, among these companies or all."""
        import networkx as nx

        def listed(ids: Iterable[str], between: str = ", ") -> str:
            return some((names.get(id_, id_) for id_ in sorted(ids)), 5, between)

        owners = {company: found for company, found in self.owners.items() if among is None or company in among}
        graph = nx.DiGraph((owner, company) for company, found in owners.items() for owner in found)
        cycles = sorted(listed(ring, " / ") for ring in nx.strongly_connected_components(graph) if len(ring) > 1)
        over = [company for company, found in owners.items() if sum(filter(None, found.values())) > 1 + _ROUNDING]
        torn = [company for company in owners if company not in self.parent and len(self._claimants(company)) > 1]
        misstated = [company for company in self._misstated if company in owners]
        said = [
            (
                cycles,
                f"These own each other in a circle, so one of them stands for the group: {some(cycles, 5, '; ')}.",
            ),
            (over, f"The stakes in {count(len(over), 'company')} sum to more than the whole: {listed(over)}."),
            (
                torn,
                f"Several owners could control these, so they are in no group until stakes say who: {listed(torn)}.",
            ),
            (
                misstated,
                f"A stake in these is no number from 0 to 1, so its owner is not counted: {listed(misstated)}.",
            ),
        ]
        return [text for found, text in said if found]

    def _stake(self, edge: KnownEdge) -> float | None:
        """An edge that was made in Cypher may have anything for its stake."""
        stake = edge.get("stake")
        if stake is None or (type(stake) in (int, float) and 0 <= stake <= 1):
            return None if stake is None else float(stake)
        self._misstated.append(edge.target)
        return 0.0

    def _claimants(self, company: str) -> list[list[str]]:
        """Return the owners of each group that could be in control. The company's own subsidiaries cannot be."""
        by_group: dict[str, list[str]] = defaultdict(list)
        for owner in self.owners[company]:
            by_group[self.top(owner)].append(owner)
        by_group.pop(company, None)
        stakes = self.owners[company]
        stated = {top: round(sum(stakes[owner] or 0 for owner in owners), 9) for top, owners in by_group.items()}
        if majorities := [by_group[top] for top, stake in stated.items() if stake > _HALF]:
            return majorities
        return [
            owners
            for top, owners in by_group.items()
            if any(stakes[owner] is None for owner in owners) and sum(stated.values()) - stated[top] < _HALF
        ]

    def _join(self, company: str) -> bool:
        if len(claimants := self._claimants(company)) != 1:
            return False
        stakes = self.owners[company]
        # Where a parent and its own parent are both given, the nearer is the one with an owner.
        parent = min(claimants[0], key=lambda owner: (-(stakes[owner] or 0), owner not in self.parent, owner))
        self.parent[company] = self._above[company] = parent
        return True
