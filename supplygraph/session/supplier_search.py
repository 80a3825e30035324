"""The search among a ledger's suppliers, kept until the graph changes. Its categories' vectors are kept on disk."""

import numpy as np

from supplygraph.analysis.dealing_table import DealingTable
from supplygraph.analysis.payments import Payments
from supplygraph.analysis.supplier_search import SupplierSearch
from supplygraph.embedding.encoder import Vectors
from supplygraph.finding.categories import CategoryIndex, without_codes
from supplygraph.graph import bookkeeping, companies
from supplygraph.scoring.array_cache import ArrayCache
from supplygraph.session import embed, packing
from supplygraph.session.dealings import dealing_table
from supplygraph.session.session import Session

_MOST_EMBEDDED = 10_000
"""A column of free text may have a category for every row. Only the most used are embedded."""


def supplier_search(session: Session) -> tuple[DealingTable, SupplierSearch] | None:
    """Return the search and the table that it was made from, or None if no dealing has a category."""

    def make(_: object) -> tuple[DealingTable, SupplierSearch] | None:
        if not companies.any_category(database := session.graph()):
            return None
        payments = Payments.of(table := dealing_table(session))
        if not len(payments.seller):
            return None
        embedder = embed.graph_embedder(session, bookkeeping.encoder(database))
        index = CategoryIndex(payments.categories, _vectors(payments, embedder, session.cache), embedder.embed)
        return table, SupplierSearch(payments, index)

    return session.kept("supplier search", make)


def _vectors(payments: Payments, embedder: embed.Embedder, cache: ArrayCache) -> Vectors:
    """Return each category's vector, embedding only those that the cache lacks."""
    used = np.argsort(-np.bincount(payments.category), kind="stable")[:_MOST_EMBEDDED]
    texts = [without_codes(payments.categories[code]) for code in used.tolist()]
    # Two encoders that were given to `connect()` may share a name, so each is known by a vector of its own making.
    version = embedder.id, embedder.embed(["category"]).round(3).tolist()
    cached = cache.get("categories", version)
    vector_of = dict(zip(packing.unpack_values(cached["texts"]), cached["vectors"], strict=True)) if cached else {}
    if new := sorted(set(texts) - vector_of.keys()):
        vector_of |= zip(new, embedder.embed(new), strict=True)
    vectors = np.zeros((len(payments.categories), embedder.id.dimensions), dtype=np.float32)
    vectors[used] = [vector_of[text] for text in texts]
    if new:
        cache.put("categories", version, {"texts": packing.pack_values(texts), "vectors": vectors[used]})
    return vectors
