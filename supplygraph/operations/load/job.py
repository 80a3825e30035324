"""`load`, `add` and `unload`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.graph import companies, schema, sources
from supplygraph.loaders import cells
from supplygraph.loaders.batch import CompanyRow, Origin
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.read import Loadable, read_files
from supplygraph.loaders.resolve.resolver import SaidOfCompany, Statements, resolve
from supplygraph.loaders.tables.companies import check_lengths
from supplygraph.loaders.vectors import read_vectors
from supplygraph.operations.load.attach import attached_update
from supplygraph.operations.load.embedding import EmbedOptions
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.load.update import Update
from supplygraph.operations.review.verdicts import reviewer
from supplygraph.provenance.apply import Manner
from supplygraph.provenance.graph_state import GraphState
from supplygraph.session.session import Session
from supplygraph.support.context import Confirm
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


@dataclass(frozen=True)
class LoadOptions:
    replace: bool = False
    keep_existing: bool = False
    overwrite_edits: bool = False
    dry_run: bool = False
    adopt: bool = False
    embedding: EmbedOptions = field(default_factory=EmbedOptions)


def load(
    session: Session, files: Sequence[Loadable], reading: ReadOptions, options: LoadOptions, confirm: Confirm
) -> LoadResult:
    if not files and not options.embedding.re_embed:
        raise InputError("Name at least one file to load, or give --re-embed.")
    if options.replace and not reading.source:
        raise InputError("--replace needs --source, to say whose statements these files replace.")
    if options.keep_existing and options.overwrite_edits:
        raise InputError("--keep-existing fills only blanks, so it cannot go with --overwrite-edits.")
    batch = read_files(files, reading)
    stating = batch.sources
    replaced = ({str(reading.source)} | stating) - {REVIEW, MANUAL} if options.replace else set()

    def gather(state: GraphState) -> Statements:
        if attached := sorted(name for name in stating if name in state.sources and state.sources[name].attached):
            raise InputError(f"The source {attached[0]!r} is an attached graph. Give the files another --source.")
        stated = resolve(batch, state.named(), state.merged_into, reading, reviewer())
        if options.replace and replaced.isdisjoint(state.sources):
            others = some(sorted(state.sources), 20) or "none"
            stated.warnings.append(
                f"No source is named {reading.source!r}, so nothing was replaced. There are: {others}."
            )
        return stated

    update = Update(
        session,
        gather,
        Manner(replaced, options.keep_existing, options.overwrite_edits),
        options.embedding,
        read_vectors(options.embedding.vectors, batch.described_rows) if options.embedding.vectors else None,
        has_edges=bool(batch.edges),
        notes=batch.notes,
        warnings=batch.warnings,
    )
    return update.run(confirm, dry_run=options.dry_run, adopt=options.adopt)


def add(session: Session, name: str, text: str, id_: str | None) -> LoadResult:
    name = cells.one_line(cells.text(name))
    row = CompanyRow("add", id_ or name, name, cells.text(text), {}, (MANUAL,))
    if not row.name or not row.description:
        raise InputError("A new company needs a name and a description (--text).")
    check_lengths(row)
    database, own_id, warnings = session.connect(create=True), id_ or name, []
    if schema.check(database):
        directory = companies.directory(database)
        twins = list(companies.read(database, directory.find(own_id, exact=True)).values())
        if twins and (twins[0].name, twins[0].description) != (name, row.description):
            raise InputError(
                f"{twins[0].name} (id {twins[0].id}) is already in the graph. Give a different company its own --id; "
                "to change this one, load it from a file."
            )
        own_id = twins[0].id if twins else own_id
        if alike := sorted(directory.spelled(name) - {own_id}):
            warnings.append(
                f"{name} is spelled like {some(directory.names[i] for i in alike)}. If they are one, use `merge`."
            )
    origin, values = Origin(0, MANUAL, MANUAL, datetime.now(UTC)), {"name": name, "description": row.description}
    stated = Statements({(origin, MANUAL, own_id): SaidOfCompany(values, name)})
    return Update(session, lambda _: stated, has_edges=False, warnings=warnings).run(lambda _: False)


def unload(session: Session, source: str, confirm: Confirm, *, dry_run: bool) -> LoadResult:
    every = sources.read_all(session.graph())
    if source in (REVIEW, MANUAL):
        raise InputError("Verdicts and hand-made items cannot be unloaded. Change a verdict with `accept` or `reject`.")
    if source not in every:
        listed = some(sorted(every.keys() - {MANUAL}), 20) or "none"
        raise InputError(f"No source is named {source!r}. The graph has: {listed}.")
    if every[source].attached:
        # The other attachments may mirror edges to its nodes.
        update = attached_update(session, {name: own.attached for name, own in every.items() if name != source}, source)
    else:
        update = Update(session, lambda _: Statements(), Manner({source}))
    return update.run(confirm, dry_run=dry_run)
