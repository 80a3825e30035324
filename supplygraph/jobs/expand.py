"""`expand`: score every company, and write the lists that have changed."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from supplygraph.domain.encoders import DEFAULT_ENCODER, EncoderId
from supplygraph.domain.errors import InputError
from supplygraph.domain.progress import progress
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, Inference, KnownEdge
from supplygraph.graph import bookkeeping, companies, inferred, known, schema, vectors
from supplygraph.graph.database import Database
from supplygraph.graph.inferred import Stored
from supplygraph.graph.lease import Writer, writing
from supplygraph.jobs import embed, runs
from supplygraph.jobs.blocks import BlockMap, block_map
from supplygraph.jobs.likeness import LikenessEdges
from supplygraph.jobs.recommend import warn_of_threshold
from supplygraph.jobs.snapshot import Snapshot, advice, chosen_settings
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named

log = logging.getLogger(__name__)

_COUNTS = ("created", "updated", "removed", "unchanged", "embedded")
_NOTICEABLE = 0.01
_INFERENCES_PER_BLOCK = 5000


@dataclass(frozen=True)
class ExpandOptions:
    full: bool = False
    dry_run: bool = False
    save: bool = False
    adopt: bool = False
    scheduler: str | None = None


@dataclass(frozen=True)
class ExpandResult:
    run: str | None
    """None for a dry run."""
    outcome: str
    database: str
    created: int
    updated: int
    removed: int
    unchanged: int
    embedded: int


def expand(workspace: Workspace, options: ExpandOptions, chosen: dict[str, Any]) -> ExpandResult:
    database = workspace.connect()
    ready = schema.check(database, adopt=options.adopt)
    if not companies.count_all(database):
        raise InputError(f"The graph in {workspace.where} has no companies. Start with `supplygraph load FILE`.")
    settings = chosen_settings(database, chosen)
    with block_map(options.scheduler) as map_blocks:
        job = _Expansion(database, settings, map_blocks, full=options.full)
        if options.dry_run:
            job.rehearse()
            return ExpandResult(None, "dry run", workspace.where, **job.counts())
        if not ready:
            schema.set_up(database)
        with writing(database, "expand") as writer, runs.recorded(writer, settings) as run:
            if options.save:
                bookkeeping.save_settings(writer, settings)
            try:
                job.perform(writer, run)
            finally:
                run.results |= job.counts()
    return ExpandResult(run.id, run.results["outcome"], workspace.where, **job.counts())


def infer_block(inferrer: Inferrer, rows: Array, *, top: int, min_confidence: float) -> list[Inference]:
    return inferrer.lists(inferrer.task.catalogue.queries(rows), top, min_confidence)


class _Expansion:
    def __init__(self, database: Database, settings: Settings, map_blocks: BlockMap, *, full: bool) -> None:
        self.database, self.settings, self.map_blocks, self.full = database, settings, map_blocks, full
        self.scorer = scorer_named(settings.scorer)
        self.tally: Counter[str] = Counter()

    def counts(self) -> dict[str, int]:
        return {name: self.tally[name] for name in _COUNTS}

    def perform(self, writer: Writer, run: runs.Run) -> None:
        database = self.database
        every, edges, encoder = self._read()
        if bookkeeping.encoder(database) is None:
            bookkeeping.save_encoder(writer, encoder)
        self.tally["embedded"] = embed.refresh(writer, every, encoder, self.map_blocks)
        inputs = runs.inputs_digest(every, edges, self.settings, encoder)
        idle = not self.full and runs.previous_fingerprint(database) == runs.fingerprint(database, inputs)
        if idle and not self.tally["embedded"]:
            self.tally["unchanged"] = inferred.count(database, self.settings.relations)
            run.results["outcome"] = runs.IDLE
        else:
            snapshot = Snapshot(Catalogue(every, self._vectors(every, encoder)), edges)
            likeness = LikenessEdges(writer, snapshot.catalogue)
            for relation in Relation:
                if relation in self.settings.relations:
                    self._expand(snapshot, relation, (writer, run, likeness))
                else:
                    likeness.need_stored(relation)
            likeness.sweep()
            run.results["outcome"] = runs.DONE
        run.results["fingerprint"] = runs.fingerprint(database, inputs)

    def rehearse(self) -> None:
        every, edges, encoder = self._read()
        found, row_of = self._vectors(every, encoder), {company.id: row for row, company in enumerate(every)}
        for block, fresh in embed.embedded_blocks(embed.stale(every, encoder), encoder, self.map_blocks):
            found[[row_of[company.id] for company in block]] = fresh
            self.tally["embedded"] += len(block)
        snapshot = Snapshot(Catalogue(every, found), edges)
        for relation in self.settings.relations:
            self._expand(snapshot, relation, None)

    def _read(self) -> tuple[list[Company], list[KnownEdge], EncoderId]:
        if warning := companies.left_out(self.database):
            log.warning("%s", warning)
        encoder = bookkeeping.encoder(self.database) or DEFAULT_ENCODER
        return companies.read_all(self.database), known.read_all(self.database), encoder

    def _vectors(self, every: Sequence[Company], encoder: EncoderId) -> Array:
        found = vectors.read(self.database, [company.id for company in every], encoder.dimensions, every=True)
        found[[not company.description for company in every]] = 0
        return found

    def _model(self, task: Task, writer: Writer | None) -> Model:
        stored = bookkeeping.model(self.database, task.relation, self.settings)
        before = Model.from_bytes(stored) if stored else None
        if before and not self.full and before.suits(task):
            return before
        log.info("Fitting %s for %s", self.scorer.name, task.relation)
        model = Model.fit(self.scorer, task)
        if before and before.calibrator.kind != model.calibrator.kind:
            kinds = before.calibrator.kind, model.calibrator.kind
            log.warning(
                "The calibration of %s changes from %r to %r: check any threshold you use.",
                task.relation,
                *kinds,
            )
        if writer:
            bookkeeping.save_model(writer, task.relation, self.settings, model.calibrator.kind, model.to_bytes())
        return model

    def _expand(
        self, snapshot: Snapshot, relation: Relation, output: tuple[Writer, runs.Run, LikenessEdges] | None
    ) -> None:
        settings, ids = self.settings, snapshot.catalogue.ids
        task = snapshot.task(relation, settings)
        model = self._model(task, output[0] if output else None)
        warn_of_threshold(settings, relation, model.calibrator.kind)
        inferrer = Inferrer(self.scorer, replace(task, bulk=True), model, snapshot.labels.settled(relation))
        size = min(inferrer.ranker.block_size, max(1, _INFERENCES_PER_BLOCK // settings.top))
        parts = list(blocks(np.arange(len(ids)), size))
        function = partial(infer_block, top=settings.top, min_confidence=settings.min_confidence)
        held = unseen = inferred.count(self.database, [relation])
        offered = 0
        with progress(relation.capitalize(), len(ids), "companies") as bar:
            for rows, inferences in zip(parts, self.map_blocks(function, inferrer, parts), strict=True):
                lists: dict[str, list[Inference]] = {ids[row]: [] for row in rows}
                for inference in inferences:
                    lists[str(inference.company)].append(inference)
                before = inferred.read_lists(self.database, relation, list(lists)) if held else {}
                changed = {id_: new for id_, new in lists.items() if self._differs(before.get(id_, []), new)}
                if output:
                    writer, run, likeness = output
                    likeness.need_for(inferences)
                    now = int(run.started.timestamp() * 1000)
                    inferred.replace_lists(writer, relation, changed, before, run.id, now)
                self._count(lists, before, changed)
                unseen -= sum(map(len, before.values()))
                offered += len(inferences)
                bar.update(len(rows))
        if unseen:  # they leave nodes that no longer take part
            self.tally["removed"] += inferred.retire_strays(output[0], relation) if output else unseen
        if not offered:
            log.warning("No %s were inferred. %s", relation, advice(relation, task.labels.claims(relation).nnz > 0))

    def _differs(self, before: Sequence[Stored], after: Sequence[Inference]) -> bool:
        return len(before) != len(after) or any(map(self._edge_differs, before, after))

    def _edge_differs(self, old: Stored, new: Inference) -> bool:
        routes = [route.similar for route in new.routes], [route.related for route in new.routes]
        if (old.rank, old.id, old.scorer, old.calibration) != (new.rank, new.id, new.scorer, new.calibration):
            return True
        if (old.route_similar, old.route_related) != routes or abs(
            (old.confidence or 0) - new.confidence
        ) >= _NOTICEABLE:
            return True
        if self.full:
            return (old.confidence, old.reason) != (new.confidence, new.reason) or abs(
                (old.score or 0) - new.score
            ) > 1e-6
        # A renamed company is worth a rewrite; a figure that has drifted is not.
        return old.reason != new.reason and _wording(old.reason or "") != _wording(new.reason)

    def _count(
        self,
        lists: dict[str, list[Inference]],
        before: dict[str, list[Stored]],
        changed: dict[str, list[Inference]],
    ) -> None:
        for id_, new in lists.items():
            if id_ in changed:
                old = before.get(id_, [])
                kept = len({edge.id for edge in old} & {inference.id for inference in new})
                self.tally.update(created=len(new) - kept, updated=kept, removed=len(old) - kept)
            else:
                self.tally["unchanged"] += len(new)


def _wording(reason: str) -> str:
    return re.sub(r"\(-?\d\.\d\d\)|[\d,]+ compan(y|ies)", "", reason)
