"""Applying a few changes to a catalogue and its edges, with the same result as reading them all again."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from supplygraph.analysis.dealing_table import by_first_appearance
from supplygraph.domain.values import KnownEdge
from supplygraph.graph import companies, vectors
from supplygraph.graph.database import Database
from supplygraph.scoring.arrays import Array, unit
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import Labels
from supplygraph.session.packing import Spliced


def with_companies(old: Catalogue, database: Database, ids: Collection[str]) -> tuple[Catalogue, Array]:
    """Return the catalogue with these companies as they are now, and the new row of each old one.

    With nothing changed it is the same object, so that all that was worked out from it stays.
    """
    read = sorted(companies.read(database, ids).values(), key=lambda company: company.id) if ids else []
    if not read:
        return old, np.arange(len(old))
    fresh = unit(vectors.read(database, [company.id for company in read], old.vectors.shape[1]))
    fresh[[not company.description for company in read]] = 0
    part = Catalogue.ready(read, [c.id for c in read], [c.name for c in read], fresh, old.encoder, old.cache)
    # Each place is a row of the old catalogue or, counting on from its end, one of `part`.
    places, added = np.arange(len(old)), []
    for place, id_ in enumerate(part.ids, len(old)):
        if id_ in old.row_of:
            places[old.row_of[id_]] = place
        else:
            added.append((bisect_left(old.ids, id_), place))
    before, new_places = np.array(added, np.int64).reshape(-1, 2).T
    places = np.insert(places, before, new_places)
    is_read, joined = places >= len(old), old.vectors[np.minimum(places, len(old) - 1)]
    joined[is_read] = fresh[places[is_read] - len(old)]
    all_ids, names = (
        [both[place] for place in places.tolist()] for both in (old.ids + part.ids, old.names + part.names)
    )
    new = Catalogue.ready(Spliced(old.companies, read, places), all_ids, names, joined, old.encoder, old.cache)
    new.checksums = np.concatenate([old.checksums, part.checksums])[places]
    return new, np.arange(len(old)) + np.searchsorted(before, np.arange(len(old)), side="right")


def with_edges(
    edges: Sequence[KnownEdge],
    labels: Labels,
    rows: Array,
    row_of: Mapping[str, int],
    pairs: Collection[tuple[str, str]],
    between: Sequence[KnownEdge],
) -> tuple[Sequence[KnownEdge], Labels]:
    """Put the edges `between` in the place of all that join `pairs`. `rows` has each company's new row."""
    size = len(row_of)
    labels = replace(labels, size=size, source=rows[labels.source], target=rows[labels.target])
    if not pairs:
        return edges, labels
    ends = [(row_of[a], row_of[b]) for a, b in pairs if a in row_of and b in row_of]
    gone = [cell for a, b in ends for cell in (a * size + b, b * size + a)]
    kept, new = np.flatnonzero(~np.isin(labels.source * size + labels.target, gone)), Labels.of(between, row_of)
    # Sources are numbered as they first appear, so each old number is read off its first edge.
    numbers, firsts = np.unique(labels.origin, return_index=True)
    number_of = {
        edges[first].sources[:1]: number for number, first in zip(numbers.tolist(), firsts.tolist(), strict=True)
    }
    new = replace(
        new, origin=np.array([number_of.setdefault(e.sources[:1], len(number_of)) for e in between], np.int64)
    )
    both = Labels(size, *map(np.concatenate, zip(labels.columns.values(), new.columns.values(), strict=True)))
    places = np.concatenate([kept, len(edges) + np.arange(len(between))])
    places = places[np.argsort((both.source * size + both.target)[places], kind="stable")]
    both = both.keep(places)
    return Spliced(edges, between, places), replace(both, origin=by_first_appearance(both.origin)[0])
