"""Whose lists have to be scored again after a small change."""

from __future__ import annotations

import numpy as np

from supplygraph.domain.settings import Settings
from supplygraph.operations.expand.written import GONE, NONE, Changes, Lists
from supplygraph.scoring.arrays import Array, Pairs, blocks, distinct, entries, join
from supplygraph.scoring.inference import ROUTES_KEPT, Inferrer

DRIFT = 0.03
"""How far a stored score may be from today's. That moves a confidence by about 3% of itself."""
_BLOCK = 4096


def touched(inferrer: Inferrer, settings: Settings, held: Lists, changes: Changes, lengths: Array) -> Array:
    """For each company, whether its list may no longer stand. `lengths` are those of the lists in the graph."""
    size = len(lengths)
    stale = changes.edited | changes.relinked | (lengths != np.bincount(held.company, minlength=size))
    stale[held.company[_cites_a_change(inferrer, held, changes)]] = True
    listed = held.where(~stale[held.company]).pairs
    rising = inferrer.ranker.affected_pairs(np.flatnonzero(changes.edited | changes.relinked), listed)
    tried = Pairs.joined([listed, rising.where(~stale[rising.at])])
    company, target = np.divmod(distinct(tried.at * size + tried.to), size)
    # Each list is drawn up again from just those few candidates, and stands if that gives the same.
    found = []
    for rows in blocks(distinct(company), _BLOCK):
        part = slice(*np.searchsorted(company, [rows[0], rows[-1] + 1]))
        queries = inferrer.task.catalogue.queries(rows)
        scores = inferrer.ranker.score_among(queries, (np.searchsorted(rows, company[part]), target[part]))
        pairs = inferrer.cut(scores, queries, settings.top, settings.min_confidence)
        found.append(pairs._replace(at=rows[pairs.at]))
    now = Pairs.joined(found)
    stale |= np.bincount(now.at, minlength=size) != np.bincount(listed.at, minlength=size)
    now, listed = now.where(~stale[now.at]), listed.where(~stale[listed.at])
    stale[now.at[(now.to != listed.to) | (np.abs(now.value - listed.value) > DRIFT)]] = True
    return np.asarray(stale)


def _cites_a_change(inferrer: Inferrer, held: Lists, changes: Changes) -> Array:
    """For each edge, whether it or a route of its names an edited company, or follows an edge that has gone."""
    task, named = inferrer.task, np.column_stack([held.target, held.routes.reshape(-1, 2 * ROUTES_KEPT)])
    cites = ((named == GONE) | ((named != NONE) & changes.edited[named])).any(axis=1)
    edge, route = np.nonzero((held.routes >= 0).all(axis=2))
    cites[edge[entries(task.labels.claims(task.relation), *held.routes[edge, route].T) == 0]] = True
    return np.asarray(cites)


def disagreeing(own: Lists, inverse: Lists, size: int) -> Array:
    """The companies that have a claim on their list which stands at another confidence on the other end's."""
    here, there = join(own.company * size + own.target, inverse.target * size + inverse.company)
    return distinct(own.company[here[own.confidence[here] != inverse.confidence[there]]])
