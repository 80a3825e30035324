"""One run: what it reads, when it has nothing to do, and what it leaves for the next."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from supplygraph.analysis.likely_owners import LikelyOwner
from supplygraph.domain.documents import READ
from supplygraph.domain.results import Result
from supplygraph.graph import bookkeeping, companies, inferred, schema
from supplygraph.graph.lease import Writer
from supplygraph.graph.version import content_version
from supplygraph.operations.expand import runs, staleness
from supplygraph.operations.expand.checkpoints import Checkpoints
from supplygraph.operations.expand.likeness import LikenessEdges
from supplygraph.operations.expand.relation import Output, RunContext
from supplygraph.operations.expand.rescoring import Rescoring
from supplygraph.operations.load.attach import refresh_attached
from supplygraph.operations.requests.groups import ScreenRequest
from supplygraph.operations.requests.inference import ExpandRequest
from supplygraph.operations.screen.editions import lost_hits
from supplygraph.operations.screen.job import screen_at, stored_hits
from supplygraph.operations.screen.result import CLEARED
from supplygraph.session import embed
from supplygraph.session.blocks import block_map
from supplygraph.session.contents import Contents
from supplygraph.session.documents import refresh_claims
from supplygraph.session.models import Refit
from supplygraph.session.owners import likely_owners
from supplygraph.session.paid_for import described_by_dealings, refresh_paid_for
from supplygraph.session.session import Session
from supplygraph.session.settings import chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context
from supplygraph.support.wording import count, some

log = logging.getLogger(__name__)

_COUNTS = ("created", "updated", "removed", "unchanged", "embedded")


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
    rescored: int = 0
    """How many lists were scored; a company has one for each relation."""


def expand(session: Session, request: ExpandRequest, context: Context) -> ExpandResult:
    database = session.connect()
    ready = schema.check(database, adopt=request.adopt)
    session.need_companies()
    settings = chosen_settings(database, request.settings(request.scorer))
    with block_map(request.scheduler) as map_blocks:
        job = _Expansion(session, RunContext(database, settings, map_blocks, request.full, None, Counter()))
        if request.dry_run:
            job.rehearse()
            return job.result(None, "dry run")
        if not ready:
            schema.set_up(database)
        with session.writing("expand") as writer, runs.recorded(writer, settings) as run:
            if request.save:
                bookkeeping.save_settings(writer, settings)
            try:
                job.perform(writer, run)
            finally:
                run.results |= job.counts()
            if request.screen:  # within the record, so that `runs` and `doctor` tell of a list that is refused
                _screen(session, request.screen, run)
    return job.result(run.id, run.results["outcome"])


def _screen(session: Session, lists: tuple[Path, ...], run: runs.Run) -> None:
    earlier = stored_hits(database := session.connect())
    hits = screen_at(session, ScreenRequest(lists=lists), run.started).hits
    run.results["lost_hits"] = sorted(lost_hits(earlier, stored_hits(database))) or None
    if new := [hit.name for hit in stored_hits(database, run.started) if hit.status != CLEARED]:
        log.warning("Screening found %s, of %d in all: %s.", count(len(new), "new hit"), len(hits), some(new))


class _Expansion:
    def __init__(self, session: Session, context: RunContext) -> None:
        self.session, self.context = session, context
        self.database, self.settings, self.tally = context.database, context.settings, context.tally
        self.refit = Refit.ALWAYS if context.exactly else Refit.IF_OUTGROWN
        self.rescoring: Rescoring | None = None

    def counts(self) -> dict[str, int]:
        return {name: self.tally[name] for name in _COUNTS}

    def result(self, run: str | None, outcome: str) -> ExpandResult:
        columns, rescored = (self.rescoring.columns, self.rescoring.rescored) if self.rescoring else (set(), 0)
        where, counts = self.session.where, self.counts()
        return ExpandResult(run, outcome, where, **counts, columns=tuple(sorted(columns)), rescored=rescored)

    def perform(self, writer: Writer, run: runs.Run) -> None:
        database = self.database
        self.tally["embedded"] = refresh_attached(self.session, writer)
        refresh_claims(writer)
        contents, embedder = self._read()
        contents = replace(contents, companies=refresh_paid_for(self.session, writer, contents.companies))
        if bookkeeping.encoder(database) is None:
            bookkeeping.save_encoder(writer, embedder.id)
        self.tally["embedded"] += embedder.refresh(writer, contents.companies, self.context.map_blocks)
        # From here on, a run writes only derived data. `overview` tells by these whether more has been written.
        run.results["foreign_commits"], run.results["content_commits"] = content_version(database)
        inputs, previous = staleness.inputs_digest(contents, self.settings), self._previous(running=True)
        if self._is_idle(inputs, previous):
            self._count_unchanged(contents)
            run.results |= {"outcome": runs.IDLE, "lists_of": previous.get("lists_of")}
        else:
            snapshot = Snapshot.of_contents(contents, contents.catalogue(self.session.cache))
            self._rescore(snapshot, writer, run, previous.get("lists_of"))
            run.results |= {"outcome": runs.DONE, "lists_of": run.id}
        run.results["fingerprint"] = staleness.fingerprint(database, inputs)

    def _is_idle(self, inputs: str, previous: dict[str, Any]) -> bool:
        return not self.tally["embedded"] and previous.get("fingerprint") == staleness.fingerprint(
            self.database, inputs
        )

    def _count_unchanged(self, contents: Contents) -> None:
        scored = {relation.inferred for relation in self.settings.relations}
        read = sum(kind in scored for *_, kind in contents.claims)
        self.tally["unchanged"] = inferred.count(self.database, self.settings.relations) - read

    def _rescore(self, snapshot: Snapshot, writer: Writer, run: runs.Run, last_run: str | None) -> None:
        self.rescoring = rescoring = Rescoring(snapshot, self.settings, last_run)
        likeness = LikenessEdges(writer, snapshot.catalogue, rescoring.last)
        checkpoints = Checkpoints(writer, snapshot, run)
        rescoring.run(self.context._replace(output=Output(writer, run, likeness)), self.refit)
        checkpoints.add(rescoring.lists)
        rescoring.remember(run.id, likeness.leave_only_those_of(rescoring.lists))
        inferred.replace_likely_owners(
            writer, {guess[:2]: _as_edge(guess) for guess in likely_owners(snapshot) if guess.evidence != READ}
        )
        snapshot.save_catalogue()
        snapshot.catalogue.save_searches()

    def rehearse(self) -> None:
        contents, embedder = self._read()
        contents = replace(contents, companies=described_by_dealings(self.session, contents.companies))
        stale = embed.stale(contents.companies, embedder.id)
        self.tally["embedded"] = len(stale)
        if self._is_idle(staleness.inputs_digest(contents, self.settings), previous := self._previous(running=False)):
            self._count_unchanged(contents)
            return
        catalogue = contents.catalogue(self.session.cache, embedder.blocks(stale, self.context.map_blocks))
        snapshot = Snapshot.of_contents(contents, catalogue)
        self.rescoring = Rescoring(snapshot, self.settings, previous.get("lists_of"))
        self.rescoring.run(self.context, self.refit)

    def _previous(self, *, running: bool) -> dict[str, Any]:
        return {} if self.refit is Refit.ALWAYS else runs.previous(self.database, running=running)

    def _read(self) -> tuple[Contents, embed.Embedder]:
        if warning := companies.left_out(self.database):
            log.warning("%s", warning)
        embedder = embed.graph_embedder(self.session, bookkeeping.encoder(self.database))
        return replace(Contents.read(self.database), encoder=embedder.id), embedder


def _as_edge(guess: LikelyOwner) -> dict[str, Any]:
    quoted = {"quotes": [guess.quote], "documents": ["its description"], "pages": [0]} if guess.quote else {}
    ranked = {"confidence": guess.confidence, "calibration": "none", "rank": 0}
    return {"scorer": guess.evidence, "reason": guess.reason, **ranked, **quoted}
