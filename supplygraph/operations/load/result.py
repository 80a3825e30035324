"""What a load reports."""

from __future__ import annotations

from dataclasses import dataclass, field

from supplygraph.domain.results import Result


@dataclass(frozen=True)
class LoadResult(Result):
    """What a load did, or in a dry run would do."""

    database: str
    dry_run: bool
    companies: int
    """How many the files state, whether or not the graph had them."""
    known_edges: int
    companies_added: int
    companies_changed: int
    companies_removed: int
    companies_kept: int
    """No longer stated by any source, but still needed by some edge, or edited in Cypher."""
    edges_added: int
    edges_removed: int
    verdicts: int
    embedded: int
    notes: list[str]
    warnings: list[str]
    replaced: dict[str, int] = field(default_factory=dict)
    """How many values that showed were changed or removed, by property."""
    dealings: int = 0
    """How many rows gave an amount or a date."""
