"""What `impact` returns."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from supplygraph.domain.results import Result


@dataclass(frozen=True)
class Replacement(Result):
    """A company that is neither out nor affected, and is of the same kind as the supplier whose id it `replaces`."""

    id: str
    name: str
    replaces: str
    known: bool = False
    """Whether it supplies the affected company already."""


@dataclass(frozen=True)
class Affected(Result):
    """A company that an outage reaches. On an inferred path it has a confidence, and no amount or share."""

    id: str
    name: str
    tier: int
    basis: str
    """`known` or `inferred`."""
    path: list[str]
    """Ids, from a company that is out to this one."""
    amount_at_risk: float | None = None
    share_at_risk: float | None = None
    unpriced: int = 0
    """How many of its suppliers have no amount."""
    sole_sources: list[str] = field(default_factory=list)
    """Its affected suppliers that none of its unaffected ones competes with or closely resembles."""
    replacements: list[Replacement] = field(default_factory=list)
    confidence: float | None = None


@dataclass(frozen=True)
class Impact(Result):
    """Who is hit when the companies in `out` stop: known paths first, by tier, the hardest hit first."""

    out: list[str]
    affected: list[Affected]
    names: dict[str, str]
    """The name of every company mentioned, by id."""
    as_of: date
    amount_at_risk: float | None
    """The sum of the first tier's amounts; with a `buyer`, its own."""
    buyer: str | None
    inferred_left_out: int
    """How many inferred paths were over the cap."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each company in `affected`, with its replacements as ids."""
        return [vars(hit) | {"replacements": [other.id for other in hit.replacements]} for hit in self.affected]
