"""Changing what some sources state: all is checked before the first write, and every write is safe to repeat."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from supplygraph.analysis.groups import Groups
from supplygraph.domain.money import Denomination
from supplygraph.domain.relations import OWNS
from supplygraph.domain.values import KnownEdge
from supplygraph.domain.verdicts import VerdictLog
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, documents, records, schema, sources, verdicts
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.graph.version import Version, content_version
from supplygraph.loaders.resolve.resolver import Statements
from supplygraph.operations.load.embedding import Embedding, EmbedOptions
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.load.verdicts import plan_verdicts
from supplygraph.provenance.apply import ApplyOptions, apply
from supplygraph.provenance.changes import PendingWrites
from supplygraph.provenance.graph_state import GraphState
from supplygraph.session.documents import refresh_claims
from supplygraph.session.session import Session
from supplygraph.session.settings import check_saved_settings
from supplygraph.support.context import RequireConsent, spell, with_consent
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

log = logging.getLogger(__name__)


@dataclass
class Update:
    session: Session
    gather: Callable[[GraphState], Statements]
    """This returns what is stated now, given what the graph holds."""
    options: ApplyOptions = field(default_factory=ApplyOptions)
    embedding: EmbedOptions = field(default_factory=EmbedOptions)
    given: Vectors | None = None
    has_edges: bool = True
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    attached: dict[str, list[dict[str, object]]] = field(default_factory=dict)
    """For each source that is a part of the user's own graph, this says which part."""
    agreed: bool = False
    """If this is set, nothing is asked."""
    left: Version | None = None
    """Once it has been written, this is the version of the graph that it left."""

    def run(self, *, dry_run: bool = False, adopt: bool = False) -> LoadResult:
        database = self.session.connect() if self.session.exists else None
        ready = database is not None and schema.check(database, adopt=adopt)
        if dry_run:
            plan = _Plan(self, database)
            plan.warnings += plan.questions()
            result = plan.result(dry_run=True)
        else:
            first = None if ready else _Plan(self, database)
            result = with_consent(lambda require: self._attempt(first, require))
        for note in result.notes:
            log.info("%s", note)
        for warning in result.warnings:
            log.warning("%s", warning)
        return result

    def _attempt(self, first: _Plan | None, require: RequireConsent) -> LoadResult:
        """`first` is the plan for a graph that is not set up yet. A bad file must not leave even an empty one."""
        if first:
            first.check(require)
            schema.set_up(self.session.connect(create=True))
        with self.session.writing("load") as writer:
            if first and not first.state.companies and not companies.count_all(writer.database):
                return first.write(writer)
            return self.under_lease(writer, require)

    def under_lease(self, writer: Writer, require: RequireConsent) -> LoadResult:
        plan = _Plan(self, writer.database)
        plan.check(require)
        return plan.write(writer)


class _Plan:
    """An update that has been checked against the graph as it stood, and is ready to be written."""

    def __init__(self, update: Update, database: Database | None) -> None:
        self.update, replaced = update, update.options.replaced
        converting = database and (bookkeeping.denomination(database) or Denomination()).converting
        with_edges = bool(update.has_edges or replaced or converting)
        self.state = GraphState.read(database, edges=with_edges) if database else GraphState()
        self.stated = stated = update.gather(self.state)
        self.applied = apply(self.state, stated, update.options)
        sheets = {name: list(answers.values()) for name, answers in stated.sheets.items()}
        before = bookkeeping.sheets(database) if database and sheets else {}
        about = {verdict.source for given in (stated.carried_verdicts, *sheets.values()) for verdict in given}
        given = verdicts.read(database, about) if database and about else VerdictLog((), (), {})
        self.verdicts = plan_verdicts(given, before, stated.carried_verdicts, sheets, stated.names)
        judged = {end for verdict in self.verdicts.new for end in (verdict.source, verdict.target)}
        self.changes = PendingWrites.of(self.state, database, self.applied.unstated, judged)
        self.embedding = Embedding(update.session, database, update.embedding, update.given, stated, self.changes)
        self.warnings = [*update.warnings, *stated.warnings, *self.applied.warnings, *self.verdicts.warnings]
        self.warnings += self.applied.money.warnings + self._of_ownership()
        if database and not update.options.refresh and (left_out := companies.left_out(database)):
            self.warnings.append(left_out)

    def _of_ownership(self) -> list[str]:
        """Report the cycles and stakes that cannot be, among the owners that the graph will have."""
        new = {key: said.values for (*_, key), said in self.stated.edges.items() if key[2] == OWNS.type}
        replaced, into = set(self.update.options.replaced), self.state.merged_into
        kept = {
            key: stored.properties
            for key, stored in (self.state.edges.items() if new else ())
            if key[2] == OWNS.type and not (stored.sources and replaced.issuperset(stored.sources))
        }
        for (owner, owned, kind), values in new.items():
            key = into.get(owner, owner), into.get(owned, owned), kind
            kept[key] = kept.get(key, {}) | values
        groups = Groups(KnownEdge(*key, properties=values) for key, values in kept.items())
        return groups.problems(self.stated.names)

    def questions(self) -> list[str]:
        counts, options = self.applied.counts, self.update.options
        asked = [*self.stated.questions, *self.applied.money.questions]
        if self.applied.takes_most:
            asked.append(
                f"This takes back {counts['companies_withdrawn']:,} of the "
                f"{count(counts['companies_before'], 'company')} "
                f"and {counts['edges_withdrawn']:,} of the {count(counts['edges_before'], 'edge')} "
                f"that {options.unloaded or some(sorted(options.replaced))} stated."
            )
        if options.replaced and (erased := self.changes.counts["descriptions_erased"]):
            asked.append(f"This erases the description of {count(erased, 'company')}, which no other source gives.")
        return asked

    def check(self, require: RequireConsent) -> None:
        if (question := " ".join(self.questions())) and not self.update.agreed:
            require(question, f"Nothing was changed. {question} Give {spell('yes', True)} to go ahead.")
        brings_text = any("description" in said.values for said in self.stated.companies.values())
        self.warnings += self.embedding.try_encoder(needed=brings_text or self.update.embedding.re_embed)

    def write(self, writer: Writer) -> LoadResult:
        update, saved = self.update, self.applied.sources
        self.embedding.before(writer)
        # A source is on record before its first value and after its last, so that a killed load can be unloaded.
        finished = {name: saved.get(name, sources.Source()) for name in saved.keys() | update.attached.keys()}
        for name, attached in update.attached.items():
            finished[name].attached = attached
        begun = finished | self._unfinished(finished)
        _save_changed(writer, begun, self.state.sources)
        money = self.applied.money
        if money.converts_graph or money.denomination != self.state.denomination:
            chosen = money.denomination or Denomination()
            bookkeeping.save_denomination(writer, chosen._replace(converting=money.converts_graph))
        self.changes.write(writer)
        if money.converts_graph or (self.state.denomination and not money.denomination):
            bookkeeping.save_denomination(writer, money.denomination)
        _save_changed(writer, finished, begun)
        if self.verdicts.new:
            verdicts.record(writer.database, {verdict.source for verdict in self.verdicts.new}, self.verdicts.add_to)
        for name, answers in self.verdicts.sheets.items():
            bookkeeping.save_sheet(writer, name, answers)
        self.embedding.after(writer)
        self._update_documents(writer)
        if update.options.replaced:
            records.sweep(writer)
            for name in set(update.options.replaced) - saved.keys() - update.attached.keys():
                sources.delete(writer, name)
            try:
                check_saved_settings(writer.database)
            except InputError as error:
                self.warnings.append(str(error))
        update.left = content_version(writer.database)
        return self.result(dry_run=False)

    def _unfinished(self, finished: dict[str, sources.Source]) -> dict[str, sources.Source]:
        """Mark the sources whose dealings change. If the job is killed, no total is then taken from half of them."""
        paths, stored = dict(self.applied.ledger_paths), self.state.sources
        for name in stored.keys() & self.update.options.replaced:
            paths[name] = paths.get(name) or frozenset(stored[name].files.values())
        return {
            name: replace(source, unfinished=source.unfinished | changing)
            for name, changing in paths.items()
            if changing and (self.changes.edges or stored.get(name, sources.Source()).unfinished)
            for source in [finished.get(name) or stored[name]]
        }

    def _update_documents(self, writer: Writer) -> None:
        """An unloaded source's documents go. A claim opens again if the edge that settled it has gone."""
        every, replaced = documents.read_all(writer.database), self.update.options.replaced
        gone = [d for d in every if d.source in replaced and d.source not in self.applied.sources]
        into = self.state.merged_into
        if every and (replaced or self.changes.edges):
            refresh_claims(writer, [d for d in every if d not in gone], [into.get(d.author, d.author) for d in gone])
        if gone:
            documents.delete(writer, gone)
            self.update.notes.append(f"Took back the claims of {count(len(gone), 'document')}.")

    def result(self, *, dry_run: bool) -> LoadResult:
        counts, stated, money = self.changes.counts, self.stated, self.applied.money
        denomination = money.denomination or self.state.denomination or Denomination()
        return LoadResult(
            database=self.update.session.where,
            dry_run=dry_run,
            companies=len({id_ for *_, id_ in stated.companies}),
            known_edges=len({key for *_, key in stated.edges}),
            companies_added=counts["companies_added"],
            companies_changed=counts["companies_changed"],
            companies_removed=counts["companies_removed"],
            companies_kept=counts["companies_kept"],
            edges_added=counts["edges_added"],
            edges_removed=counts["edges_removed"],
            verdicts=len(self.verdicts.new),
            embedded=self.embedding.count,
            notes=[*self.update.notes, *money.notes],
            money=money.reconciliation,
            currency=denomination.currency or None,
            unit=denomination.unit,
            warnings=self.warnings,
            replaced=dict(sorted(self.changes.replaced.items())),
            dealings=sum(len(said.dealings) for said in stated.edges.values() if not said.table.exported),
        )


def _save_changed(writer: Writer, wanted: dict[str, sources.Source], stored: dict[str, sources.Source]) -> None:
    for name, source in wanted.items():
        if source != stored.get(name):
            sources.save(writer, name, source)
