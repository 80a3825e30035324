"""Changing what some sources state: all is checked before the first write, and every write is safe to repeat."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, known, records, schema, sources
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.loaders.resolve.resolver import Statements
from supplygraph.operations.load.embedding import Embedding, EmbedOptions
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.load.verdicts import plan_verdicts
from supplygraph.provenance.apply import Manner, apply
from supplygraph.provenance.changes import Changes
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.migration import changing
from supplygraph.session.session import Session
from supplygraph.session.settings import check_saved_settings
from supplygraph.support.context import Confirm
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some


@dataclass
class Update:
    session: Session
    gather: Callable[[GraphState], Statements]
    """What is stated now, given what the graph holds."""
    manner: Manner = field(default_factory=Manner)
    embedding: EmbedOptions = field(default_factory=EmbedOptions)
    given: Vectors | None = None
    has_edges: bool = True
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    attached: dict[str, list[dict[str, object]]] = field(default_factory=dict)
    """For each source that is a part of the user's own graph, which part."""

    def run(self, confirm: Confirm, *, dry_run: bool = False, adopt: bool = False) -> LoadResult:
        session = self.session
        database = session.connect() if session.exists else None
        ready = database is not None and schema.check(database, adopt=adopt)
        if dry_run:
            plan = _Plan(self, database)
            plan.warnings += plan.questions()
            return plan.result(dry_run=True)
        answered: list[str] = []
        if not ready:
            # A bad file must not leave even an empty database behind.
            first = _Plan(self, database)
            first.check(confirm, answered)
            schema.set_up(session.connect(create=True))
        with changing(session.connect(), "load") as writer:
            if not ready and not first.state.companies and not companies.count_all(writer.database):
                return first.write(writer)
            return self.under_lease(writer, confirm, answered)

    def under_lease(self, writer: Writer, confirm: Confirm, answered: list[str] | None = None) -> LoadResult:
        plan = _Plan(self, writer.database)
        plan.check(confirm, [] if answered is None else answered)
        return plan.write(writer)


class _Plan:
    """An update that is sound against the graph as it stood."""

    def __init__(self, update: Update, database: Database | None) -> None:
        self.update, replaced = update, update.manner.replaced
        self.state = GraphState.read(database, edges=update.has_edges or bool(replaced)) if database else GraphState()
        self.stated = stated = update.gather(self.state)
        self.applied = apply(self.state, stated, update.manner)
        sheets = {name: list(own.values()) for name, own in stated.sheets.items()}
        before = bookkeeping.sheets(database) if database and sheets else {}
        self.verdicts = plan_verdicts(self.state.verdicts(), before, stated.carried_verdicts, sheets, stated.names)
        judged = {end for _, *ends in self.verdicts.new for end in ends}
        self.changes = Changes.of(self.state, database, self.applied.unstated, judged)
        self.embedding = Embedding(update.session, database, update.embedding, update.given, stated, self.changes)
        self.warnings = [*update.warnings, *stated.warnings, *self.applied.warnings, *self.verdicts.warnings]
        if database and not update.manner.refresh and (left_out := companies.left_out(database)):
            self.warnings.append(left_out)

    def questions(self) -> list[str]:
        counts, manner = self.applied.counts, self.update.manner
        asked = list(self.stated.questions)
        if self.applied.takes_most:
            asked.append(
                f"This takes back {counts['companies_withdrawn']:,} of the "
                f"{count(counts['companies_before'], 'company')} "
                f"and {counts['edges_withdrawn']:,} of the {count(counts['edges_before'], 'edge')} "
                f"that {manner.unloaded or some(sorted(manner.replaced))} stated."
            )
        if manner.replaced and (erased := self.changes.counts["descriptions_erased"]):
            asked.append(f"This erases the description of {count(erased, 'company')}, which no other source gives.")
        return asked

    def check(self, confirm: Confirm, answered: list[str]) -> None:
        if (question := " ".join(self.questions())) and question not in answered:
            if not confirm(question):
                raise InputError(f"Nothing was changed. {question} Give --yes to go ahead.")
            answered.append(question)
        brings_text = any("description" in said.values for said in self.stated.companies.values())
        self.warnings += self.embedding.try_encoder(needed=brings_text or self.update.embedding.re_embed)

    def write(self, writer: Writer) -> LoadResult:
        update, saved = self.update, self.applied.sources
        self.embedding.before(writer)
        # A source is on record before its first value and after its last, so that a killed load can be unloaded.
        for name in saved.keys() | update.attached.keys():
            source = saved.get(name, sources.Source())
            source.attached = update.attached.get(name, source.attached)
            if source != self.state.sources.get(name):
                sources.save(writer, name, source)
        self.changes.write(writer)
        known.judge(writer.database, self.verdicts.new.values())
        for name, answers in self.verdicts.sheets.items():
            bookkeeping.save_sheet(writer, name, answers)
        self.embedding.after(writer)
        if update.manner.replaced:
            records.sweep(writer)
            for name in set(update.manner.replaced) - saved.keys() - update.attached.keys():
                sources.delete(writer, name)
            try:
                check_saved_settings(writer.database)
            except InputError as error:
                self.warnings.append(str(error))
        return self.result(dry_run=False)

    def result(self, *, dry_run: bool) -> LoadResult:
        counts, stated = self.changes.counts, self.stated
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
            notes=self.update.notes,
            warnings=self.warnings,
            replaced=dict(sorted(self.changes.replaced.items())),
            dealings=sum(len(said.dealings) for said in stated.edges.values() if not said.table.exported),
        )
