"""One run: what it reads, when it has nothing to do, and how it writes each relation."""

from __future__ import annotations

import logging
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from supplygraph.domain.progress import progress
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result
from supplygraph.domain.settings import Choices, Settings
from supplygraph.domain.values import Inference
from supplygraph.graph import bookkeeping, companies, inferred, schema
from supplygraph.graph.lease import Writer
from supplygraph.jobs.expand import changes, runs
from supplygraph.jobs.expand.likeness import LikenessEdges
from supplygraph.jobs.load import refresh_attached
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.registry import scorer_named
from supplygraph.workspace import advice, embed
from supplygraph.workspace.blocks import BlockMap, block_map
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.migration import changing
from supplygraph.workspace.models import Model, Refit, choose_model
from supplygraph.workspace.settings import chosen_settings
from supplygraph.workspace.snapshot import Contents, Snapshot

log = logging.getLogger(__name__)

_COUNTS = ("created", "updated", "removed", "unchanged", "embedded")
_INFERENCES_PER_BLOCK = 5000


@dataclass(frozen=True)
class ExpandOptions:
    full: bool = False
    dry_run: bool = False
    save: bool = False
    adopt: bool = False
    scheduler: str | None = None


@dataclass(frozen=True)
class ExpandResult(Result):
    """What one run did, in inferred edges. `embedded` counts descriptions."""

    run: str | None
    """None for a dry run."""
    outcome: str
    database: str
    created: int
    updated: int
    removed: int
    unchanged: int
    embedded: int
    columns: tuple[str, ...] = ()
    """The companies' columns that the scorer read. Empty if there was nothing to do."""


def expand(workspace: Workspace, options: ExpandOptions, choices: Choices) -> ExpandResult:
    database = workspace.connect()
    ready = schema.check(database, adopt=options.adopt)
    workspace.need_companies()
    settings = chosen_settings(database, choices)
    with block_map(options.scheduler) as map_blocks:
        job = _Expansion(workspace, settings, map_blocks, full=options.full)
        if options.dry_run:
            job.rehearse()
            return ExpandResult(None, "dry run", workspace.where, **job.counts(), columns=tuple(sorted(job.columns)))
        if not ready:
            schema.set_up(database)
        with changing(database, "expand") as writer, runs.recorded(writer, settings) as run:
            if options.save:
                bookkeeping.save_settings(writer, settings)
            try:
                job.perform(writer, run)
            finally:
                run.results |= job.counts()
    return ExpandResult(
        run.id, run.results["outcome"], workspace.where, **job.counts(), columns=tuple(sorted(job.columns))
    )


def infer_block(inferrer: Inferrer, rows: Array, *, top: int, min_confidence: float) -> list[Inference]:
    return inferrer.lists(inferrer.task.catalogue.queries(rows), top, min_confidence)


class _Expansion:
    def __init__(self, workspace: Workspace, settings: Settings, map_blocks: BlockMap, *, full: bool) -> None:
        self.workspace, self.database = workspace, workspace.connect()
        self.settings, self.map_blocks, self.full = settings, map_blocks, full
        self.scorer = scorer_named(settings.scorer)
        self.tally: Counter[str] = Counter()
        self.models: dict[Relation, Model] = {}
        self.columns: set[str] = set()

    def counts(self) -> dict[str, int]:
        return {name: self.tally[name] for name in _COUNTS}

    def perform(self, writer: Writer, run: runs.Run) -> None:
        database = self.database
        self.tally["embedded"] = refresh_attached(self.workspace, writer)
        contents, embedder = self._read()
        if bookkeeping.encoder(database) is None:
            bookkeeping.save_encoder(writer, embedder.id)
        self.tally["embedded"] += embedder.refresh(writer, contents.companies, self.map_blocks)
        inputs = runs.inputs_digest(contents, self.settings)
        idle = not self.full and runs.previous_fingerprint(database) == runs.fingerprint(database, inputs)
        if idle and not self.tally["embedded"]:
            self.tally["unchanged"] = inferred.count(database, self.settings.relations)
            run.results["outcome"] = runs.IDLE
        else:
            snapshot = contents.snapshot()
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
        contents, embedder = self._read()
        stale = embed.stale(contents.companies, embedder.id)
        self.tally["embedded"] = len(stale)
        snapshot = contents.snapshot(embedder.blocks(stale, self.map_blocks))
        for relation in self.settings.relations:
            self._expand(snapshot, relation, None)

    def _read(self) -> tuple[Contents, embed.Embedder]:
        if warning := companies.left_out(self.database):
            log.warning("%s", warning)
        embedder = embed.graph_embedder(self.workspace, bookkeeping.encoder(self.database))
        return replace(Contents.read(self.database), encoder=embedder.id), embedder

    def _expand(
        self, snapshot: Snapshot, relation: Relation, output: tuple[Writer, runs.Run, LikenessEdges] | None
    ) -> None:
        settings, ids = self.settings, snapshot.catalogue.ids
        task = snapshot.task(relation, settings)
        if (fitted := self.scorer.fitted_for(relation, settings.inverses)) not in self.models:
            refit, writer = Refit.ALWAYS if self.full else Refit.IF_OUTGROWN, output[0] if output else None
            task_of = partial(snapshot.task, settings=settings)
            self.models[fitted] = choose_model(self.database, relation, settings, task_of, refit, writer)
        model = self.models[fitted]
        self.columns |= set(self.scorer.columns(model.parameters))
        advice.warn_of_threshold(settings.min_confidence, [(relation, model.calibrator.kind)])
        inferrer = Inferrer(self.scorer, replace(task, bulk=True), model, snapshot.labels.settled(relation))
        size = min(inferrer.ranker.block_size, max(1, _INFERENCES_PER_BLOCK // settings.top))
        parts = list(blocks(np.arange(len(ids)), size))
        function = partial(infer_block, top=settings.top, min_confidence=settings.min_confidence)
        held = unseen = inferred.count(self.database, [relation])
        offered = 0
        with progress(relation.capitalize(), len(ids), "companies") as advance:
            for rows, inferences in zip(parts, self.map_blocks(function, inferrer, parts), strict=True):
                lists: dict[str, list[Inference]] = {ids[row]: [] for row in rows}
                for inference in inferences:
                    lists[str(inference.company)].append(inference)
                before = inferred.read_lists(self.database, relation, list(lists)) if held else {}
                changed = self._changed(before, lists)
                if output:
                    writer, run, likeness = output
                    likeness.need_for(inferences)
                    now = int(run.started.timestamp() * 1000)
                    inferred.replace_lists(writer, relation, changed, before, run.id, now)
                unseen -= sum(map(len, before.values()))
                offered += len(inferences)
                advance(len(rows))
        if unseen:  # they leave nodes that no longer take part
            self.tally["removed"] += inferred.retire_strays(output[0], relation) if output else unseen
        if not offered:
            hint = advice.for_no_inferences(relation, task.labels.claims(relation).nnz > 0, task)
            log.warning("No %s were inferred. %s", relation, hint)

    def _changed(
        self, before: dict[str, list[inferred.Stored]], lists: dict[str, list[Inference]]
    ) -> dict[str, list[Inference]]:
        """The lists that have to be written, all of them counted."""
        changed = {}
        for id_, new in lists.items():
            if changes.differs(old := before.get(id_, []), new, exactly=self.full):
                changed[id_] = new
                self.tally.update(changes.tally(old, new))
            else:
                self.tally["unchanged"] += len(new)
        return changed
