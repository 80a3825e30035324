"""The present status of every claim: known from a snapshot, or inferred by the last run that covered its relation."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from supplygraph.analysis.history import FALSE, INFERRED, LISTED, TRUE, Claims, keys
from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Pairs
from supplygraph.session.snapshot import Snapshot


def claims_now(snapshot: Snapshot, before: Claims | None, lists: Mapping[Relation, Pairs], seen: Any = 0) -> Claims:
    """Return the claims, with `lists` in place of those in `before`. `seen` is when new ones were first inferred."""
    catalogue, labels = snapshot.catalogue, snapshot.labels
    parts: list[Any] = []
    for relation in Relation:
        for status, matrix in ((TRUE, labels.claims(relation)), (FALSE, labels.rejections(relation))):
            cells = matrix.tocoo()
            parts.append((keys(relation, cells.row, cells.col)[cells.row != cells.col], status, 0, 0))
    held = before.where(before.status & INFERRED > 0).among(catalogue.ids, catalogue.names) if before else None
    for relation, pairs in lists.items():
        key = keys(relation, pairs.at, pairs.to)
        earlier = held.at(key).first_seen if held else np.zeros(len(key))
        parts.append((key, LISTED[relation], pairs.value, np.where(earlier > 0, earlier, seen)))
    if held:
        held = held._replace(status=held.status & ~np.uint8(sum(LISTED[relation] for relation in lists)))
        parts.append(held.where(held.status > 0)[2:])
    return Claims.of(catalogue.ids, catalogue.names, parts)
