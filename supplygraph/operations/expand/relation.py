"""One relation's part of a run: scoring some companies, and writing their lists meanwhile."""

from collections import Counter
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np

from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Inference
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.operations.expand import changes
from supplygraph.operations.expand.backlog import Backlog
from supplygraph.operations.expand.likeness import LikenessEdges
from supplygraph.operations.expand.lists import Lists
from supplygraph.operations.expand.runs import Run
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.inference import Inferrer
from supplygraph.session.blocks import BlockMap
from supplygraph.support.context import progress

_INFERENCES_PER_BLOCK = 5000


class Output(NamedTuple):
    writer: Writer
    run: Run
    likeness: LikenessEdges


class RunContext(NamedTuple):
    """What all the relations of one run share."""

    database: Database
    settings: Settings
    map_blocks: BlockMap
    exactly: bool
    output: Output | None
    """This is None for a dry run."""
    tally: Counter[str]


def infer_block(inferrer: Inferrer, rows: Array, *, top: int, min_confidence: float) -> list[Inference]:
    return inferrer.lists(inferrer.task.catalogue.queries(rows), top, min_confidence)


class RelationRun:
    def __init__(
        self, context: RunContext, inferrer: Inferrer, held: Lists | None, backlog: Backlog, read: Array
    ) -> None:
        """`read` has the company of each edge that was read in a document, which is on no list."""
        self.context, self.inferrer, self._backlog = context, inferrer, backlog
        self.relation, self.catalogue = inferrer.task.relation, inferrer.task.catalogue
        self._lists = held or Lists.joined([])
        self._saved: list[Future[Lists]] = []
        self.scored = np.zeros(len(self.catalogue), dtype=bool)
        self._total = inferred.count(context.database, [self.relation]) - len(read)
        found = inferred.list_lengths(context.database, self.relation) if self._total or len(read) else {}
        self.lengths = np.array([found.get(id_, 0) for id_ in self.catalogue.ids])
        self.lengths = np.maximum(self.lengths - np.bincount(read, minlength=len(self.lengths)), 0)
        """These are the lengths of the lists in the graph when the run began."""

    @property
    def lists(self) -> Lists:
        """Return the lists, once all that have been scored are written."""
        if self._saved:
            self._lists, self._saved = Lists.joined([self._lists, *(saved.result() for saved in self._saved)]), []
        return self._lists

    def score(self, rows: Array) -> None:
        self._lists = self.lists.where(~np.isin(self.lists.company, rows))
        settings, inferrer = self.context.settings, self.inferrer
        parts = list(blocks(rows, min(inferrer.ranker.block_size, max(1, _INFERENCES_PER_BLOCK // settings.top))))
        function = partial(infer_block, top=settings.top, min_confidence=settings.min_confidence)
        results = self.context.map_blocks(function, inferrer, parts) if parts else []
        with progress(self.relation.capitalize(), len(rows), "companies") as advance:
            for part, inferences in zip(parts, results, strict=True):
                self._saved.append(self._backlog.add(partial(self._save, part, inferences)))
                advance(len(part))
        self.scored[rows] = True

    def finish(self) -> None:
        context = self.context
        self._backlog.drain()
        context.tally["unchanged"] += int(self.lengths[~self.scored].sum())
        if (strays := self._total - int(self.lengths.sum())) > 0:  # they leave nodes that no longer take part
            output = context.output
            context.tally["removed"] += inferred.retire_strays(output.writer, self.relation) if output else strays

    def _save(self, rows: Array, inferences: list[Inference]) -> Lists:
        context, ids = self.context, self.catalogue.ids
        lists: dict[str, list[Inference]] = {ids[row]: [] for row in rows}
        for inference in inferences:
            lists[str(inference.company)].append(inference)
        held = [ids[row] for row in rows[self.lengths[rows] > 0]]
        before = inferred.read_lists(context.database, self.relation, held) if held else {}
        changed = {}
        for id_, new in lists.items():
            if changes.differs(old := before.get(id_, []), new, exactly=context.exactly):
                changed[id_] = new
                context.tally.update(changes.tally(old, new))
            else:
                context.tally["unchanged"] += len(new)
        found = Lists.of(inferences, self.catalogue.row_of)
        if context.output:
            writer, run, likeness = context.output
            likeness.need(found.hops)
            inferred.replace_lists(writer, self.relation, changed, before, run.id, int(run.started.timestamp() * 1000))
        return found
