"""The owners that are only likely."""

from __future__ import annotations

from supplygraph.analysis.likely_owners import LikelyOwner, guesses, still_open
from supplygraph.domain.documents import READ
from supplygraph.domain.relations import INFERRED_OWNS
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session import packing
from supplygraph.session.snapshot import Snapshot


def likely_owners(snapshot: Snapshot) -> list[LikelyOwner]:
    """Return what documents, descriptions and names suggest, as far as nobody has settled it."""

    def find() -> list[LikelyOwner]:
        read = [
            LikelyOwner(owner, owned, confidence, READ, str(quotes[0]), quotes[0].quote)
            for (owner, owned, kind), (confidence, quotes) in sorted(snapshot.claims.items())
            if kind == INFERRED_OWNS
        ]
        return still_open([*read, *_guesses(snapshot.catalogue)], snapshot.ownership)

    return snapshot.derived.get("likely owners", find)


def _guesses(catalogue: Catalogue) -> list[LikelyOwner]:
    def guess() -> list[LikelyOwner]:
        if cached := catalogue.cache.get("likely owners", catalogue.version):
            return [LikelyOwner(*row) for row in packing.unpack_values(cached["rows"])]
        found = guesses(list(catalogue.companies))
        catalogue.cache.put("likely owners", catalogue.version, {"rows": packing.pack_values(found)})
        return found

    return catalogue.derived("likely owners", guess)
