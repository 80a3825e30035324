"""What `impact` returns."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from supplygraph.analysis.links import Coverage, Lapsed, Through
from supplygraph.domain.documents import Quote
from supplygraph.domain.results import Result
from supplygraph.operations.basis import Basis


@dataclass(frozen=True)
class Replacement(Result):
    """A company that is neither out nor affected, and is in the same trade as the supplier that it `replaces`."""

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
    """Both are None if no affected supplier has both an amount and a known share of its own."""
    unpriced: int = 0
    """How many of its suppliers have no amount."""
    sole_sources: list[str] = field(default_factory=list)
    """These affected suppliers are alone in their trade, beside at least three whose trade is known to differ."""
    replacements: list[Replacement] = field(default_factory=list)
    confidence: float | None = None
    amount_at_most: float | None = None
    """This is all that it pays to suppliers that are out or affected: the loss if each stopped wholly."""
    suppliers_hit: int = 0
    suppliers_known: int = 0
    through: list[Through] = field(default_factory=list)
    """This splits `amount_at_risk` by direct supplier."""
    last_seen: date | None = None
    """This is the last date of any of its links to suppliers that are out or affected."""
    quotes: tuple[Quote, ...] = ()
    """On an inferred path, these are the words of the documents that claim any of its steps."""


@dataclass(frozen=True)
class Impact(Basis):
    """Who is hit when the companies in `out` stop: known paths first, by tier, the hardest hit first."""

    out: list[str]
    affected: list[Affected]
    names: dict[str, str]
    """The name of every company mentioned, by id."""
    amount_at_risk: float | None
    """This is the same as `total_at_risk`."""
    buyer: str | None
    inferred_left_out: int
    """How many inferred paths were over the cap."""
    total_at_risk: float | None = None
    """This is what other companies pay directly to those that are out. With a `buyer`, it is that one's amount."""
    lapsed: list[Lapsed] = field(default_factory=list)
    """These links from the outage have no dealing in the period. With a `buyer`, they are that one's links."""
    coverage: Coverage | None = None
    """This is about the suppliers of the `buyer`, or else of all the affected companies."""

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each company in `affected`, with `replacements` and `through` as ids."""
        return [
            vars(hit)
            | {"replacements": [r.id for r in hit.replacements], "through": [t.id for t in hit.through]}
            | {"quotes": list(map(str, hit.quotes))}
            for hit in self.affected
        ]
