"""Checking a load against the graph, and writing it."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import count, some
from supplygraph.domain.outputs import Confirm
from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.domain.results import Result
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, inferred, known, schema, vectors
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer, writing
from supplygraph.jobs.load.plan import Contents, Plan, plan_load
from supplygraph.jobs.load.verdicts import Verdicts, plan_verdicts
from supplygraph.jobs.review.verdicts import reviewer
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, CompanyRow, ReadOptions
from supplygraph.loaders.companies import check_lengths
from supplygraph.loaders.frames import Records
from supplygraph.loaders.read import read_files
from supplygraph.loaders.resolve import Statements, resolve
from supplygraph.loaders.vectors import read_vectors
from supplygraph.workspace import embed
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.settings import check_saved_settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoadOptions:
    replace: bool = False
    dry_run: bool = False
    unknown: str = "refuse"
    model: str | None = None
    prompt: str | None = None
    re_embed: bool = False
    vectors: Path | None = None
    adopt: bool = False


@dataclass(frozen=True)
class LoadResult(Result):
    """What a load did, or in a dry run would do."""

    database: str
    dry_run: bool
    companies: int
    """How many the files state, whether or not the graph had them."""
    known_edges: int
    companies_added: int
    companies_changed: int
    companies_removed: int
    companies_kept: int
    """No longer stated by any source, but still needed by some edge."""
    edges_added: int
    edges_removed: int
    verdicts: int
    embedded: int
    notes: list[str]
    warnings: list[str]


def load(
    workspace: Workspace,
    paths: Sequence[str | PathLike[str] | Records],
    reading: ReadOptions,
    options: LoadOptions,
    confirm: Confirm,
) -> LoadResult:
    if not paths and not options.re_embed:
        raise InputError("Name at least one file to load, or give --re-embed.")
    if options.replace and not reading.source:
        raise InputError("--replace needs --source, to say whose statements these files replace.")
    batch = read_files(paths, reading)
    replaced = {reading.source, *(s for e in batch.edges for s in e.sources)} if options.replace else set()
    return _Load(workspace, batch, options, {source for source in replaced if source and source != REVIEW}).run(confirm)


def add(workspace: Workspace, name: str, text: str, id_: str | None) -> LoadResult:
    name = " ".join(cells.text(name).split())
    row = CompanyRow("add", id_ or name, name, cells.text(text), {}, (MANUAL,))
    if not row.name or not row.description:
        raise InputError("A new company needs a name and a description (--text).")
    check_lengths(row)
    database = workspace.connect(create=True)
    if schema.check(database):
        twins = list(companies.read(database, [id_ or name]).values()) or (
            [] if id_ else companies.named(database, name)
        )
        if twins and (twins[0].name, twins[0].description) != (name, row.description):
            raise InputError(
                f"{twins[0].name} (id {twins[0].id}) is already in the graph. Give a different company its own --id; "
                "to change this one, load it from a file."
            )
        row.id = twins[0].id if twins else row.id
    return _Load(workspace, Batch(companies=[row]), LoadOptions(), set()).run(lambda _: False)


def unload(workspace: Workspace, source: str, confirm: Confirm, *, dry_run: bool) -> LoadResult:
    sources = sorted(bookkeeping.source_properties(workspace.graph()).keys() - {MANUAL})
    if source in (REVIEW, MANUAL):
        raise InputError("Verdicts and hand-made items cannot be unloaded. Change a verdict with `accept` or `reject`.")
    if source not in sources:
        raise InputError(f"No source is named {source!r}. The graph has: {some(sources, 20) or 'none'}.")
    return _Load(workspace, Batch(), LoadOptions(dry_run=dry_run), {source}).run(confirm)


@dataclass
class _Checked:
    """A load that is known to be sound, against the graph as it stood."""

    graph: Contents
    stated: Statements
    plan: Plan
    verdicts: Verdicts
    embedder: embed.Embedder
    switch_encoder: bool
    to_embed: int = 0
    to_delete: list[str] = field(default_factory=list)


class _Load:
    def __init__(self, workspace: Workspace, batch: Batch, options: LoadOptions, replaced: Collection[str]) -> None:
        self.workspace, self.batch, self.options, self.replaced = workspace, batch, options, replaced
        self.given = read_vectors(options.vectors, batch.companies) if options.vectors else None

    def run(self, confirm: Confirm) -> LoadResult:
        workspace, options = self.workspace, self.options
        database = workspace.connect() if workspace.exists else None
        ready = database is not None and schema.check(database, adopt=options.adopt)
        if options.dry_run:
            return self._result(self._check(database))
        if not ready:
            self._check(database)  # a bad file must not leave even an empty database behind
            database = workspace.connect(create=True)
            schema.set_up(database)
        with writing(workspace.connect(), "load") as writer:
            checked = self._check(writer.database)
            counts = checked.plan.counts
            if checked.plan.takes_most and not confirm(
                f"This takes back {counts['companies_withdrawn']:,} of the "
                f"{count(counts['companies_before'], 'company')} "
                f"and {counts['edges_withdrawn']:,} of the {count(counts['edges_before'], 'edge')} "
                f"that {some(sorted(self.replaced))} stated."
            ):
                raise InputError("Nothing was changed, as this would remove most of a source. Give --yes to go ahead.")
            self._write(writer, checked)
            try:
                check_saved_settings(writer.database)
            except InputError as error:
                self.batch.warnings.append(str(error))
        return self._result(checked)

    def _check(self, database: Database | None) -> _Checked:
        graph, stored = Contents(), None
        if database:
            graph.companies = {company.id: company for company in companies.read_all(database)}
            if self.batch.edges or self.replaced:
                graph.edges = {edge.key: edge for edge in known.read_all(database)}
            graph.sources, stored = bookkeeping.source_properties(database), bookkeeping.encoder(database)
            if warning := companies.left_out(database):
                self.batch.warnings += [warning] if warning not in self.batch.warnings else []
        options = self.options
        stated = resolve(self.batch, graph.companies, options.unknown, reviewer())
        if self.given is not None and len(set(stated.row_ids)) < len(stated.row_ids):
            raise InputError("--vectors needs one row for each company, and some are repeated. Merge those rows first.")
        dimensions = None if self.given is None else self.given.shape[1]
        embedder = embed.choose_embedder(
            self.workspace, stored, options.model, options.prompt, dimensions, re_embed=options.re_embed
        )
        encoder = embedder.id
        plan = plan_load(graph, stated, self.replaced)
        names = {id_: c.name for id_, c in (stated.companies | graph.companies).items()}
        sheets = {name: list(own.values()) for name, own in stated.sheets.items()}
        before = bookkeeping.sheets(database) if database else {}
        verdicts = plan_verdicts(graph.edges.values(), before, stated.carried_verdicts, sheets, names)
        plan.needed.update(end for _, *ends in verdicts.new for end in ends)
        checked = _Checked(graph, stated, plan, verdicts, embedder, options.re_embed or encoder != stored)
        if database and (spare := plan.unstated - plan.needed):
            checked.to_delete = sorted(spare - companies.anchored(database, spare))

        texts = {id_: company.description for id_, company in graph.companies.items()}
        texts |= {
            row["id"]: row["properties"]["description"] for row in plan.companies if "description" in row["properties"]
        }
        stamps = {} if checked.switch_encoder else {id_: c.embedding_of for id_, c in graph.companies.items()}
        exempt = {*checked.to_delete, *(stated.row_ids if self.given is not None else ())}
        checked.to_embed = sum(
            bool(text) and id_ not in exempt and stamps.get(id_) != encoder.stamp(text) for id_, text in texts.items()
        )
        if checked.to_embed and not options.dry_run:
            embedder.embed(["probe"])  # fail now, if the model cannot run
        return checked

    def _write(self, writer: Writer, checked: _Checked) -> None:
        plan, database = checked.plan, writer.database
        if checked.switch_encoder:
            embed.switch_encoder(writer, list(checked.graph.companies.values()), checked.embedder.id)
        # Old and new property names are both on record until the end, so a killed load can still tidy up.
        for name, (on_companies, on_edges) in plan.sources.items():
            before = checked.graph.sources.get(name, (set(), set()))
            bookkeeping.save_source(writer, name, on_companies | before[0], on_edges | before[1])
        companies.write(writer, plan.companies)
        inferred.remove(writer, plan.settled)
        for edge_type, rows in plan.edges.items():
            known.write(writer, edge_type, rows)
        known.judge(database, checked.verdicts.new.values())
        for name, answers in checked.verdicts.sheets.items():
            bookkeeping.save_sheet(writer, name, answers)
        companies.delete(writer, checked.to_delete)
        for name in self.replaced:
            if name in plan.sources:
                bookkeeping.save_source(writer, name, *plan.sources[name])
            else:
                bookkeeping.delete_source(writer, name)
        if self.given is not None:
            self._write_given(writer, checked, self.given)
        checked.embedder.refresh(writer, companies.read_all(database))

    def _write_given(self, writer: Writer, checked: _Checked, given: Vectors) -> None:
        ids, encoder = checked.stated.row_ids, checked.embedder.id
        texts = [checked.stated.companies[id_].description for id_ in ids]
        stamps = [encoder.stamp(text) for text in texts]
        held = companies.read(writer.database, ids)
        stamped = np.array(
            [held[id_].embedding_of == stamp for id_, stamp in zip(ids, stamps, strict=True)], dtype=bool
        )
        same = np.isclose(vectors.read(writer.database, ids, encoder.dimensions), given, atol=1e-6).all(axis=1)
        if (stamped & ~same).any():
            bookkeeping.forget_results(writer)
        rows = [row for row in np.flatnonzero(~(stamped & same)) if texts[row]]
        vectors.write(writer, [ids[row] for row in rows], [stamps[row] for row in rows], given[rows])

    def _result(self, checked: _Checked) -> LoadResult:
        plan, stated = checked.plan, checked.stated
        return LoadResult(
            database=self.workspace.where,
            dry_run=self.options.dry_run,
            companies=len(stated.companies),
            known_edges=len(stated.edges),
            companies_added=plan.counts["companies_added"],
            companies_changed=plan.counts["companies_changed"],
            companies_removed=len(checked.to_delete),
            companies_kept=len(plan.unstated) - len(checked.to_delete),
            edges_added=plan.counts["edges_added"],
            edges_removed=plan.counts["edges_removed"],
            verdicts=len(checked.verdicts.new),
            embedded=checked.to_embed,
            notes=self.batch.notes,
            warnings=[*self.batch.warnings, *stated.warnings, *checked.verdicts.warnings],
        )
