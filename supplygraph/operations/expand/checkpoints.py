"""Leaving a checkpoint after each run, for `digest`."""

from collections.abc import Mapping

import numpy as np

from supplygraph.analysis.history import Claims
from supplygraph.domain.relations import Relation
from supplygraph.graph import history, inferred
from supplygraph.graph.lease import Writer
from supplygraph.operations.claims import claims_now
from supplygraph.operations.expand.lists import Lists
from supplygraph.operations.expand.runs import Run
from supplygraph.scoring.arrays import Pairs
from supplygraph.session.snapshot import Snapshot


class Checkpoints:
    def __init__(self, writer: Writer, snapshot: Snapshot, run: Run) -> None:
        """A graph with no history gets its first checkpoint now, before any list is replaced."""
        self._writer, self._snapshot, self._run = writer, snapshot, run
        self._now = int(run.started.timestamp())
        if stored := history.latest(writer.database):
            self._before = Claims.from_bytes(stored)
        else:
            self._before = self._as_found()
            history.add(writer, None, run.started, self._before.to_bytes(), b"")

    def add(self, lists: Mapping[Relation, Lists]) -> None:
        pairs = {relation: Pairs(found.company, found.target, found.confidence) for relation, found in lists.items()}
        claims = claims_now(self._snapshot, self._before, pairs, self._now)
        step_back = self._before.back_from(claims)[0].to_bytes()
        history.add(self._writer, self._run.id, self._run.started, claims.to_bytes(), step_back)

    def _as_found(self) -> Claims:
        row_of, found = self._snapshot.catalogue.row_of, claims_now(self._snapshot, None, {})
        for relation in Relation:
            cells = [
                (row_of[id_], row_of[target], confidence, seen or self._now)
                for id_, edges in inferred.dated(self._writer.database, relation)
                for target, confidence, seen in edges
                if id_ in row_of and target in row_of
            ]
            at, to, confidence, seen = np.array(cells).reshape(-1, 4).T
            found = claims_now(
                self._snapshot, found, {relation: Pairs(at.astype(int), to.astype(int), confidence)}, seen
            )
        return found
