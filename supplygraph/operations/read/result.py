"""What `read` returns."""

from dataclasses import dataclass
from typing import Any

from supplygraph.domain.results import Result


@dataclass(frozen=True)
class DocumentClaim(Result):
    """A document says that `id` is among `company`'s `relation`. Both are ids, and `name` is that of `id`."""

    company: str
    id: str
    name: str
    relation: str
    """This is `customers`, `suppliers`, `competitors`, `owners` or `subsidiaries`."""
    confidence: float
    quote: str
    """These are the document's own words."""
    document: str
    page: int | None
    company_name: str
    known: bool
    """If the graph knows this already, it gets no inferred edge."""


@dataclass(frozen=True)
class UnknownName(Result):
    """A company that a document names, and that is not in the graph."""

    name: str
    relation: str
    quote: str
    document: str


@dataclass(frozen=True)
class ReadResult(Result):
    """What some documents claim. A claim that somebody has rejected is left out."""

    documents: int
    """This many were read, now or before."""
    claims: list[DocumentClaim]
    unknown: list[UnknownName]
    unchanged: int
    """This many of the documents had been read before, and were not read again."""
    failed: list[str]
    """This says for each file that could not be read why not."""
    dry_run: bool

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `claims`."""
        return list(map(vars, self.claims))
