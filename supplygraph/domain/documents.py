"""Documents that have been read, and the claims that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from supplygraph.domain.relations import Claim, Role, as_stored, claim
from supplygraph.domain.results import Result

READ = "read"
"""This is the `calibration` and the `scorer` of an inferred edge that was read in a document."""
_MOST_QUOTES = 5

LIST_ITEM, HEADING = "\ue000", "\ue001"
"""These mark a paragraph that HTML or Word makes an item of a list, or a heading. They are never quoted."""


class Finding(NamedTuple):
    """That `name` is among the author's `relation`. Its `id` is None if the graph has no such company."""

    id: str | None
    name: str
    relation: str
    confidence: float
    quote: str
    page: int | None


@dataclass(frozen=True)
class Document:
    path: str
    name: str
    source: str
    fingerprint: str
    """This changes with the file, and with the reader."""
    author: str
    date: str | None
    findings: tuple[Finding, ...]
    listed_as: str | None = None
    """If it was read as one list, this is the relation of the companies in it."""


@dataclass(frozen=True)
class Quote(Result):
    """The words of a document that make a claim."""

    quote: str
    document: str
    page: int | None = None
    """This is None for a document that has no pages."""
    date: str | None = None

    def __str__(self) -> str:
        place = [self.document, *([self.date] if self.date else []), *([f"page {self.page}"] if self.page else [])]
        return f"“{self.quote}” ({', '.join(place)})"


class ReadClaim(NamedTuple):
    """All that the documents say for one claim, the most confident quote first."""

    confidence: float
    quotes: tuple[Quote, ...]


EdgeKey = tuple[str, str, str]


def read_claims(documents: Iterable[Document], merged_into: Mapping[str, str]) -> dict[EdgeKey, ReadClaim]:
    """Return the claims by the ends and type of their edges. A claim of trade or rivalry has both spellings."""
    said: dict[EdgeKey, list[tuple[float, Quote]]] = {}
    for document in sorted(documents, key=lambda document: (document.date or "", document.path), reverse=True):
        for found in document.findings:
            author, other = (merged_into.get(id_, id_) for id_ in (document.author, found.id or ""))
            for key in edge_keys(author, other, found.relation) if other and other != author else ():
                said.setdefault(key, []).append(
                    (found.confidence, Quote(found.quote, document.name, found.page, document.date))
                )
    ranked = {key: sorted(quotes, key=lambda quoted: -quoted[0]) for key, quotes in said.items()}
    return {
        key: ReadClaim(best[0][0], tuple(dict.fromkeys(q for _, q in best))[:_MOST_QUOTES])
        for key, best in ranked.items()
    }


def edge_keys(author: str, other: str, relation: str) -> list[EdgeKey]:
    """Return the keys of the inferred edges that spell a claim."""
    role = Role.parse(relation)
    spellings = as_stored(author, other, role.inferred), as_stored(other, author, role.inverse.inferred)
    return list(dict.fromkeys(spellings))


def claim_of(key: EdgeKey) -> Claim:
    """Return what a verdict or a known edge on the same pair would be about."""
    return claim(Role.of_type(key[2]), key[0], key[1])
