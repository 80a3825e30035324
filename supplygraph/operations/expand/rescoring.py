"""Scoring a snapshot: every company, or after a small change only those that it touched."""

from __future__ import annotations

import logging
import zlib
from contextlib import closing
from dataclasses import replace

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.operations import advice
from supplygraph.operations.expand.backlog import Backlog
from supplygraph.operations.expand.relation import Manner, RelationRun
from supplygraph.operations.expand.touched import disagreeing, touched
from supplygraph.operations.expand.written import Changes, Inputs, Lists
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.base import Task
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.models import Model, Refit, choose_model
from supplygraph.session.snapshot import Snapshot

log = logging.getLogger(__name__)

SMALL_GRAPH = 2000
"""Up to this many companies all are scored, which takes seconds and leaves no figure behind at all."""
_SMALL_CHANGE = 0.03


class Rescoring:
    def __init__(self, snapshot: Snapshot, settings: Settings, last_run: str | None) -> None:
        """`last_run` is the one that left the lists as they are, if it finished."""
        self.snapshot, self.settings, self.scorer = snapshot, settings, scorer_named(settings.scorer)
        self.size, self.cache = len(snapshot.catalogue), snapshot.catalogue.cache
        self.columns: set[str] = set()
        self.lists: dict[Relation, Lists] = {}
        self.rescored = 0
        self._models: dict[Relation, Model] = {}
        self._inputs = Inputs.of(snapshot.task(settings.relations[0], settings), snapshot.labels)
        then = self.cache.get("last run", (last_run, settings)) if last_run else None
        self.last: tuple[Arrays, Changes] | None = (then, self._inputs.since(then)) if then else None

    def run(self, manner: Manner, refit: Refit) -> None:
        partly: dict[Relation, RelationRun] = {}
        being_written: RelationRun | None = None
        with closing(Backlog()) as backlog:
            # Competitors are quick to fit and slow to write, so they are written while the next model is fitted.
            for relation in sorted(self.settings.relations, key=lambda relation: not relation.symmetric):
                inferrer = self._inferrer(relation, manner, refit)
                if being_written:
                    self._finish(being_written)
                own = RelationRun(manner, inferrer, held := self._held(relation), backlog)
                if held and self.last:
                    own.score(np.flatnonzero(touched(inferrer, self.settings, held, self.last[1], own.lengths)))
                    partly[relation], being_written = own, None
                else:
                    being_written = own  # before scoring, so as to let go of the last one's arrays
                    own.score(np.arange(self.size))
            if self.settings.inverses is not False:
                self._reconcile(partly)
            for own in filter(None, (being_written, *partly.values())):
                self._finish(own)

    def remember(self, run: str, likeness: Arrays) -> None:
        arrays = self._inputs._asdict() | likeness
        for relation, lists in self.lists.items():
            arrays |= {f"{relation} {name}": column for name, column in lists._asdict().items()}
            arrays[f"{relation} model"] = np.array(self._model_checksum(relation))
        self.cache.put("last run", (run, self.settings), arrays)

    def _task(self, relation: Relation) -> Task:
        return replace(self.snapshot.task(relation, self.settings), bulk=True)

    def _inferrer(self, relation: Relation, manner: Manner, refit: Refit) -> Inferrer:
        model = self._model(relation, manner, refit)
        self.columns |= set(self.scorer.columns(model.parameters))
        advice.warn_of_threshold(self.settings.min_confidence, [(relation, model.calibrator.kind)])
        return Inferrer(self.scorer, self._task(relation), model, self.snapshot.labels.settled(relation))

    def _model(self, relation: Relation, manner: Manner, refit: Refit) -> Model:
        if (fitted := self.scorer.fitted_for(relation, self.settings.inverses)) not in self._models:
            writer = manner.output.writer if manner.output else None
            self._models[fitted] = choose_model(manner.database, relation, self.settings, self._task, refit, writer)
        return self._models[fitted]

    def _model_checksum(self, relation: Relation) -> int:
        model = self._models[self.scorer.fitted_for(relation, self.settings.inverses)]
        arrays = (array.tobytes() for _, array in sorted(model.parameters.items()))
        return zlib.crc32(b"".join(arrays) + repr(model.calibrator).encode())

    def _held(self, relation: Relation) -> Lists | None:
        """The lists as the last run left them, if most of them can be expected to stand."""
        if not self.last or not self.scorer.scores_pairs or self.size <= SMALL_GRAPH:
            return None
        then, changes = self.last
        small = np.mean(changes.edited | changes.relinked) <= _SMALL_CHANGE
        if not small or then[f"{relation} model"] != self._model_checksum(relation):
            return None
        return Lists(*(then[f"{relation} {name}"] for name in Lists._fields)).renumbered(changes.rows)

    def _reconcile(self, runs: dict[Relation, RelationRun]) -> None:
        """A claim has one confidence, so a list that was left standing may have to follow one that was not."""
        settled = False
        while not settled:
            settled = True
            for own in (own for relation, own in runs.items() if relation.inverse in runs):
                rows = disagreeing(own.lists, runs[own.relation.inverse].lists, self.size)
                if len(rows := rows[~own.scored[rows]]):
                    own.score(rows)
                    settled = False

    def _finish(self, own: RelationRun) -> None:
        own.finish()
        self.lists[own.relation] = own.lists
        self.rescored += int(own.scored.sum())
        if not len(own.lists.company):
            hint = advice.for_no_inferences(own.relation, bool(own.inferrer.warm.any()), own.inferrer.task)
            log.warning("No %s were inferred. %s", own.relation, hint)
