"""What a load reports."""

from dataclasses import dataclass, field

from supplygraph.domain.money import Reconciliation
from supplygraph.domain.results import Result


@dataclass(frozen=True)
class LoadResult(Result):
    """What a load did, or in a dry run would do."""

    database: str
    dry_run: bool
    companies: int
    """This many are stated by the files, whether or not the graph had them."""
    known_edges: int
    companies_added: int
    companies_changed: int
    companies_removed: int
    companies_kept: int
    """No source states these any longer, but an edge or an edit in Cypher still needs them."""
    edges_added: int
    edges_removed: int
    verdicts: int
    embedded: int
    notes: list[str]
    warnings: list[str]
    replaced: dict[str, int] = field(default_factory=dict)
    """This counts, by property, the visible values that were changed or removed."""
    dealings: int = 0
    """This many rows gave an amount or a date."""
    money: Reconciliation = field(default_factory=Reconciliation)
    currency: str | None = None
    unit: str | None = None
    """This is `thousand`, `million` or `billion` if amounts are counted in those."""
