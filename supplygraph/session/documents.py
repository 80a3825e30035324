"""The claims that documents make, as far as nobody has settled them."""

from collections.abc import Iterable, Sequence

from supplygraph.domain.documents import Document, EdgeKey, ReadClaim, claim_of, read_claims
from supplygraph.graph import companies, documents, known
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.graph.merges import merged_into


def open_claims(database: Database, every: Sequence[Document] | None = None) -> dict[EdgeKey, ReadClaim]:
    """Return the claims of the graph's documents, or of these, that are neither known nor judged false."""
    every = documents.read_all(database) if every is None else every
    if not every:
        return {}
    claims = read_claims(every, merged_into(database))
    present = companies.read(database, {id_ for key in claims for id_ in key[:2]}).keys()
    settled = {claim for edge in known.touching(database, _authors(database, every)) for claim in edge.claims()}
    return {key: read for key, read in claims.items() if claim_of(key) not in settled and present >= {*key[:2]}}


def claims_and_pairs(database: Database) -> tuple[dict[EdgeKey, ReadClaim], frozenset[tuple[str, str]]]:
    """Return the open claims, and each two companies that any claim is about, the lesser id first."""
    every = documents.read_all(database)
    named = read_claims(every, merged_into(database)) if every else {}
    return open_claims(database, every), frozenset((min(key[:2]), max(key[:2])) for key in named)


def refresh_claims(writer: Writer, every: Sequence[Document] | None = None, also: Sequence[str] = ()) -> None:
    """Give the graph an inferred edge for each open claim. `also` are other companies that may have stale ones."""
    database = writer.database
    every = documents.read_all(database) if every is None else every
    if every or also:
        documents.replace_edges(writer, {*_authors(database, every), *also}, open_claims(database, every))


def _authors(database: Database, every: Iterable[Document]) -> set[str]:
    into = merged_into(database)
    return {into.get(document.author, document.author) for document in every}
