"""What an `expand` has to do again. All of that is decided here, from the coarsest test to the finest.

If the `fingerprint` is that of the last run, there is nothing to do. Otherwise `Inputs.since` finds the companies that
have changed, `standing_lists` says whether the last run's lists can be a starting point, and `touched` picks those that
must be scored again. `disagreeing` then finds the lists that have to follow them.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company
from supplygraph.graph import inferred, likeness
from supplygraph.graph.database import Database
from supplygraph.operations.expand.lists import GONE, NONE, Lists
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array, Pairs, blocks, distinct, entries, join, places_in
from supplygraph.scoring.base import NO_GROUP, Task
from supplygraph.scoring.evidence.signals import SIGNALS
from supplygraph.scoring.inference import ROUTES_KEPT, Inferrer
from supplygraph.scoring.labels import Labels
from supplygraph.session.contents import Contents
from supplygraph.support.hashing import stable_hash

DRIFT = 0.03
"""How far a stored score may be from today's. That moves a confidence by about 3% of itself."""
SMALL_GRAPH = 2000
"""Up to this many companies all are scored, which takes seconds and leaves no figure out of date."""
_SMALL_CHANGE, _BLOCK = 0.03, 4096


def inputs_digest(contents: Contents, settings: Settings) -> str:
    digest = hashlib.sha256(repr((version("supplygraph"), SIGNALS, settings, contents.encoder)).encode())
    for c in contents.companies:
        digest.update(repr((c.id, c.name, c.description, sorted(c.properties.items()), settings.allows(c))).encode())
    for edge in contents.edges:
        digest.update(repr((edge.key, edge.sources, settings.uses(edge), edge.properties.get("stake"))).encode())
    digest.update(repr(sorted(contents.claims)).encode())
    return digest.hexdigest()[:32]


def fingerprint(database: Database, inputs: str) -> str:
    """Add to the inputs how many edges runs have written, which shows if somebody has deleted any."""
    return f"{inputs}-{inferred.count(database)}-{likeness.count(database)}"


class InputChanges(NamedTuple):
    rows: Array
    """This has the present row of each company of the last run, or `GONE`."""
    edited: Array
    """This says for each company whether it is new, or anything but its edges has changed."""
    relinked: Array


class Inputs(NamedTuple):
    """Checksums of each company's id, contents and edges."""

    ids: Array
    contents: Array
    edges: Array

    @classmethod
    def of(cls, task: Task, every: Labels, read: Iterable[Pairs]) -> Inputs:
        """`every` has the edges that settings hide from the scorer too, since they still settle their pairs."""
        ids, edges = task.catalogue.by_company("ids", _ids), np.zeros(every.size, np.int64)
        for labels in (task.labels, every):
            kinds = labels.kind * 4 + labels.verdict * 2
            np.add.at(edges, labels.source, ids[labels.target] * (kinds * 2 + 1))
            np.add.at(edges, labels.target, ids[labels.source] * (kinds * 2 + 3))
        for place, pairs in enumerate(read):
            np.add.at(edges, pairs.at, ids[pairs.to] * (1001 + 2 * place))
        if task.groups is not None:
            grouped = np.flatnonzero(task.groups != NO_GROUP)
            members = np.zeros(every.size, np.int64)
            np.add.at(members, task.groups[grouped], ids[grouped])
            edges[grouped] += members[task.groups[grouped]]
        return cls(ids, task.catalogue.checksums, edges)

    def since(self, then: Arrays) -> InputChanges:
        rows, places = places_in(self.ids, then["ids"]), places_in(then["ids"], self.ids)
        edited, relinked = (
            (places < 0) | (then[name][places] != getattr(self, name)) for name in ("contents", "edges")
        )
        return InputChanges(np.where(rows < 0, GONE, rows), edited, relinked)


def _ids(companies: Sequence[Company], _: Array) -> Array:
    return np.array([stable_hash(company.id) for company in companies], np.int64)


def standing_lists(then: Arrays, changes: InputChanges, relation: Relation, model_checksum: int) -> Lists | None:
    """Return the lists as the last run left them, if most of them can be expected to stand."""
    small_change = np.mean(changes.edited | changes.relinked) <= _SMALL_CHANGE
    if len(changes.edited) <= SMALL_GRAPH or not small_change or then[f"{relation} model"] != model_checksum:
        return None
    return Lists(*(then[f"{relation} {name}"] for name in Lists._fields)).renumbered(changes.rows)


def touched(inferrer: Inferrer, settings: Settings, held: Lists, changes: InputChanges, lengths: Array) -> Array:
    """Say for each company whether its list may no longer stand. `lengths` are those of the lists in the graph."""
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


def _cites_a_change(inferrer: Inferrer, held: Lists, changes: InputChanges) -> Array:
    """Say for each edge whether it or its routes name an edited company, or follow an edge that has gone."""
    task, named = inferrer.task, np.column_stack([held.target, held.routes.reshape(-1, 2 * ROUTES_KEPT)])
    cites = ((named == GONE) | ((named != NONE) & changes.edited[named])).any(axis=1)
    edge, route = np.nonzero((held.routes >= 0).all(axis=2))
    cites[edge[entries(task.labels.claims(task.relation), *held.routes[edge, route].T) == 0]] = True
    return np.asarray(cites)


def disagreeing(lists: Lists, inverse: Lists, size: int) -> Array:
    """Return the companies that list a claim which has another confidence on the other end's list."""
    here, there = join(lists.company * size + lists.target, inverse.target * size + inverse.company)
    return distinct(lists.company[here[lists.confidence[here] != inverse.confidence[there]]])
