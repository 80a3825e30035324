"""Verdicts, and what those of several people come to.

Every verdict is kept. A person's later one replaces their own, and "unsure" takes no side. If all who have taken a side
agree, the graph has an edge from the source `review`. If they differ, the claim is disputed and has none.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from supplygraph.domain.names import fold
from supplygraph.domain.relations import REVIEW, UNRELATED, Claim, Role, claim
from supplygraph.domain.results import Result
from supplygraph.domain.values import KnownEdge

STANDS, REPLACED, DISPUTED = "stands", "replaced", "disputed"
ANSWERS = {True: "yes", False: "no", None: "unsure"}


@dataclass(frozen=True, slots=True)
class Verdict(Result):
    """Somebody's word on whether `target` is among `source`'s `relation`."""

    source: str
    target: str
    relation: Role
    holds: bool | None
    """None means that they are unsure."""
    by: str = ""
    at: datetime | None = None
    comment: str = ""
    settles: bool = False
    """It replaces the earlier verdicts that differ from it, whoever gave them."""
    workbook: str = ""
    """A workbook that names no reviewer counts as a person, and this is who loaded it, with its path."""
    withdrawn: bool = False
    """The edge that it gave was deleted or changed in Cypher, so it no longer counts."""

    @property
    def claim(self) -> Claim:
        return claim(self.relation, self.source, self.target)

    @property
    def person(self) -> str:
        return self.workbook or fold(self.by)

    @property
    def moment(self) -> datetime:
        """When it was given. One that has no date is older than any other."""
        return self.at or datetime.min.replace(tzinfo=UTC)

    @classmethod
    def of_edge(cls, edge: KnownEdge) -> Verdict | None:
        """Return the verdict that an edge carries, if it carries one."""
        if REVIEW not in edge.sources or edge.type == UNRELATED:
            return None
        at, by = edge.get("reviewed_at"), str(edge.get("reviewed_by") or "")
        dated = at.astimezone(UTC) if isinstance(at, datetime) else None
        return cls(edge.source, edge.target, Role.of_type(edge.type), edge.positive, by, dated)


class LogChanges(NamedTuple):
    saved: list[Verdict]
    deleted: list[Verdict]
    edges: list[Verdict]
    """Each of these is to be its claim's edge from `review`. One that `holds` None leaves the claim without any."""


class VerdictLog:
    """The verdicts on some claims. Each keeps the ids that it was given for, and follows them through merges."""

    def __init__(self, logged: Iterable[Verdict], shown: Iterable[Verdict], merged_into: Mapping[str, str]) -> None:
        """`shown` are the verdicts on the graph's edges, which outrank the log where a user has changed them."""
        self._stored, self._shown = list(logged), {v.claim: v for v in sorted(shown, key=lambda v: v.moment)}
        self._group(self._stored, merged_into)
        for key in self._of_claim.keys() | self._shown.keys():
            if _signature(self.outcome(key)) != _signature(on_edge := self._shown.get(key)):
                self._of_claim[key] = [replace(verdict, withdrawn=True) for verdict in self._of_claim[key]]
                self._of_claim[key] += [on_edge] if on_edge else []

    def follow(self, merged_into: Mapping[str, str]) -> None:
        """Take the companies to be merged in this way from now on."""
        self._group(self._all(), merged_into)

    def add(self, verdict: Verdict) -> None:
        self._of_claim[self.moved(verdict).claim].append(verdict)

    def remove(self, verdict: Verdict) -> None:
        self._of_claim[self.moved(verdict).claim].remove(verdict)

    def moved(self, verdict: Verdict) -> Verdict:
        """Return the verdict with the ids of the companies that hold its own now."""
        source, target = (self._into.get(id_, id_) for id_ in (verdict.source, verdict.target))
        return replace(verdict, source=source, target=target)

    def claims(self) -> list[Claim]:
        return [key for key, given in self._of_claim.items() if given]

    def history(self, key: Claim) -> list[Verdict]:
        """Return every verdict on a claim, the oldest first."""
        return sorted(self._of_claim.get(key, ()), key=lambda verdict: (verdict.moment, verdict.person))

    def standing(self, key: Claim) -> list[Verdict]:
        """Return each person's latest verdict on a claim, less those that have been settled against."""
        latest: dict[str, Verdict] = {}
        for verdict in (verdict for verdict in self.history(key) if not verdict.withdrawn):
            if verdict.settles:
                latest = {who: other for who, other in latest.items() if other.holds in (verdict.holds, None)}
            latest[verdict.person] = verdict
        return sorted(latest.values(), key=lambda verdict: (verdict.moment, verdict.person))

    def is_disputed(self, key: Claim) -> bool:
        return {True, False} <= {verdict.holds for verdict in self.standing(key)}

    def outcome(self, key: Claim) -> Verdict | None:
        """Return the latest verdict that takes a side, unless the claim is disputed."""
        sided = [verdict for verdict in self.standing(key) if verdict.holds is not None]
        # A merge can make one company of a claim's two.
        sided = [verdict for verdict in sided if key[1] != key[2] or verdict.source == verdict.target]
        return self.moved(sided[-1]) if sided and not self.is_disputed(key) else None

    def state(self, verdict: Verdict) -> str:
        key = self.moved(verdict).claim
        if verdict not in self.standing(key):
            return REPLACED
        return DISPUTED if verdict.holds is not None and self.is_disputed(key) else STANDS

    def changes(self) -> LogChanges:
        """Return what has to be written for the graph to agree with this log."""
        edges = []
        for key in sorted(self._of_claim.keys() | self._shown.keys()):
            wanted, on_edge = self.outcome(key), self._shown.get(key)
            if _signature(wanted) != _signature(on_edge):
                edges.append(wanted or Verdict(key[1], key[2], key[0], None))
        now, stored = set(self._all()), set(self._stored)
        return LogChanges(list(now - stored), list(stored - now), edges)

    def _all(self) -> list[Verdict]:
        return [verdict for given in self._of_claim.values() for verdict in given]

    def _group(self, verdicts: Iterable[Verdict], merged_into: Mapping[str, str]) -> None:
        self._into = merged_into
        self._of_claim: dict[Claim, list[Verdict]] = defaultdict(list)
        for verdict in verdicts:
            self.add(verdict)


def _signature(verdict: Verdict | None) -> tuple[object, ...] | None:
    """Return as much of a verdict as its edge shows."""
    return None if verdict is None else (verdict.holds, verdict.by, verdict.at)
