"""Scoring a snapshot: every company, or after a small change only those that it touched."""

import logging
from contextlib import closing
from dataclasses import replace

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.operations import advice
from supplygraph.operations.expand.backlog import Backlog
from supplygraph.operations.expand.lists import Lists
from supplygraph.operations.expand.relation import RelationRun, RunContext
from supplygraph.operations.expand.staleness import InputChanges, Inputs, disagreeing, standing_lists, touched
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.base import Task
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.models import Model, Refit, choose_model, stored_model
from supplygraph.session.snapshot import Snapshot

log = logging.getLogger(__name__)


class Rescoring:
    def __init__(self, snapshot: Snapshot, settings: Settings, last_run: str | None) -> None:
        """`last_run` is the one that left the lists as they are, if it finished."""
        self.snapshot, self.settings, self.scorer = snapshot, settings, scorer_named(settings.scorer)
        self.size, self.cache = len(snapshot.catalogue), snapshot.catalogue.cache
        self.columns: set[str] = set()
        self.lists: dict[Relation, Lists] = {}
        self.rescored = 0
        self._models: dict[Relation, Model] = {}
        self._inputs = Inputs.of(
            snapshot.task(settings.relations[0], settings), snapshot.labels, map(snapshot.read_pairs, Relation)
        )
        then = self.cache.get("last run", (last_run, settings)) if last_run else None
        self.last: tuple[Arrays, InputChanges] | None = (then, self._inputs.since(then)) if then else None

    def run(self, context: RunContext, refit: Refit) -> None:
        partly: dict[Relation, RelationRun] = {}
        being_written: RelationRun | None = None
        with closing(Backlog()) as backlog:
            # Competitors are quick to fit and slow to write, so they are written while the next model is fitted.
            for relation in sorted(self.settings.relations, key=lambda relation: not relation.symmetric):
                inferrer = self._inferrer(relation, context, refit)
                if being_written:
                    self._finish(being_written)
                part = RelationRun(
                    context, inferrer, held := self._held(relation), backlog, self.snapshot.read_pairs(relation).at
                )
                if held and self.last:
                    part.score(np.flatnonzero(touched(inferrer, self.settings, held, self.last[1], part.lengths)))
                    partly[relation], being_written = part, None
                else:
                    being_written = part  # before scoring, so as to let go of the last one's arrays
                    part.score(np.arange(self.size))
            if self.settings.inverses is not False:
                self._reconcile(partly)
            for part in filter(None, (being_written, *partly.values())):
                self._finish(part)

    def remember(self, run: str, likeness: Arrays) -> None:
        arrays = self._inputs._asdict() | likeness
        for relation, lists in self.lists.items():
            arrays |= {f"{relation} {name}": column for name, column in lists._asdict().items()}
            arrays[f"{relation} model"] = np.array(self._model_checksum(relation))
        self.cache.put("last run", (run, self.settings), arrays)

    def _task(self, relation: Relation) -> Task:
        """Each has its own copy of the labels, so that what is worked out from them goes once its relation is done."""
        task = self.snapshot.task(relation, self.settings)
        return replace(task, labels=replace(task.labels), bulk=True)

    def _inferrer(self, relation: Relation, context: RunContext, refit: Refit) -> Inferrer:
        model = self._model(relation, context, refit)
        self.columns |= set(self.scorer.columns(model.parameters))
        advice.warn_of_threshold(self.settings.min_confidence, [(relation, model.calibrator.kind)])
        return Inferrer(self.scorer, self._task(relation), model, self.snapshot.never_scored(relation))

    def _model(self, relation: Relation, context: RunContext, refit: Refit) -> Model:
        if (fitted := self.scorer.fitted_for(relation, self.settings.inverses)) not in self._models:
            writer = context.output.writer if context.output else None
            stored = stored_model(context.database, fitted, self.settings)
            self._models[fitted] = choose_model(stored, self.settings, self._task(fitted), refit, writer)
        return self._models[fitted]

    def _model_checksum(self, relation: Relation) -> int:
        return self._models[self.scorer.fitted_for(relation, self.settings.inverses)].scoring_checksum

    def _held(self, relation: Relation) -> Lists | None:
        if not self.last or not self.scorer.scores_pairs:
            return None
        return standing_lists(*self.last, relation, self._model_checksum(relation))

    def _reconcile(self, runs: dict[Relation, RelationRun]) -> None:
        """A claim has one confidence, so a list that was left standing may have to follow one that was not."""
        settled = False
        while not settled:
            settled = True
            for part in (part for relation, part in runs.items() if relation.inverse in runs):
                rows = disagreeing(part.lists, runs[part.relation.inverse].lists, self.size)
                if len(rows := rows[~part.scored[rows]]):
                    part.score(rows)
                    settled = False

    def _finish(self, part: RelationRun) -> None:
        part.finish()
        self.lists[part.relation] = part.lists
        self.rescored += int(part.scored.sum())
        if not len(part.lists.company):
            hint = advice.for_no_inferences(part.relation, bool(part.inferrer.warm.any()), part.inferrer.task)
            log.warning("No %s were inferred. %s", part.relation, hint)
