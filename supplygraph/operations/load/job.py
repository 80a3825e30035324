"""`load`, `add` and `unload`."""

from dataclasses import replace
from datetime import UTC, datetime

from supplygraph.domain.names import fold
from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.domain.watch_lists import HitVerdict
from supplygraph.graph import companies, schema, screening, sources
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, CompanyRow, Origin
from supplygraph.loaders.columns import currencies
from supplygraph.loaders.rates import ExchangeRates
from supplygraph.loaders.read import read_files
from supplygraph.loaders.resolve.resolver import SaidOfCompany, Statements, resolve
from supplygraph.loaders.tables.companies import check_lengths
from supplygraph.loaders.vectors import read_vectors
from supplygraph.operations.load.attach import attached_update
from supplygraph.operations.load.embedding import EmbedOptions
from supplygraph.operations.load.repeats import RememberedLoad
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.load.update import Update
from supplygraph.operations.requests.data import AddRequest, LoadRequest, UnloadRequest
from supplygraph.operations.screen.hits import Decisions
from supplygraph.provenance.apply import ApplyOptions
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.money import MoneyOptions
from supplygraph.provenance.undated import UndatedAmounts
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


def load(session: Session, request: LoadRequest, context: Context) -> LoadResult:
    if request.report_currency and currencies.code(request.report_currency) != request.report_currency:
        raise InputError(f"{request.report_currency!r} is no currency. Give an ISO code, such as GBP.")
    remembered = RememberedLoad(session, request)
    if repeated := remembered.repeated():
        return repeated
    batch = read_files(request.files, request)
    if request.replace and not request.source and not any(t.amount_column and not t.date_columns for t in batch.edges):
        raise InputError(f"{spell('replace')} needs {spell('source')}, to say whose statements these files replace.")
    money = MoneyOptions(
        _undated_rule(request), request.report_currency, ExchangeRates(request.rates, request.date_order)
    )
    stating = batch.sources
    replaced = ({str(request.source)} | stating) - {REVIEW, MANUAL} if request.replace and request.source else set()

    def gather(state: GraphState) -> Statements:
        if attached := sorted(name for name in stating if name in state.sources and state.sources[name].attached):
            raise InputError(
                f"The source {attached[0]!r} is an attached graph. Give the files another {spell('source')}."
            )
        spellings = {
            typed: id_ for _, source in sorted(state.sources.items()) for typed, id_ in source.spellings.items()
        }
        stated = resolve(batch, state.named(), state.merged_into, request, context.user, spellings)
        if replaced and replaced.isdisjoint(state.sources):
            others = some(sorted(state.sources), 20) or "none"
            stated.warnings.append(
                f"No source is named {request.source!r}, so nothing was replaced. There are: {others}."
            )
        return stated

    update = Update(
        session,
        gather,
        ApplyOptions(replaced, request.keep_existing, request.overwrite_edits, money=money),
        EmbedOptions(request.model, request.prompt, request.re_embed),
        read_vectors(request.vectors, batch.described_rows) if request.vectors else None,
        has_edges=bool(batch.edges or request.report_currency),
        notes=batch.notes,
        warnings=batch.warnings,
    )
    result = update.run(dry_run=request.dry_run, adopt=request.adopt)
    has_verdicts = batch.hit_verdicts or any(
        row.verdict or REVIEW in row.sources for table in batch.edges for row in table.rows
    )
    if update.left and not has_verdicts:
        remembered.remember(result, update.left)
    return replace(result, verdicts=result.verdicts + _record_hit_verdicts(session, batch, request, context))


def _record_hit_verdicts(session: Session, batch: Batch, request: LoadRequest, context: Context) -> int:
    """Return how many of a workbook's verdicts on hits are new."""
    if not batch.hit_verdicts:
        return 0
    database, given = session.graph(), []
    for origin, company, hit, answer in batch.hit_verdicts:
        by, workbook = answer.giver(origin, context.user)
        given.append(HitVerdict(company, hit, answer.holds, workbook or fold(by), by, origin.saved, answer.comment))
    new = list(filter(Decisions(screening.verdicts(database)).is_new, given))
    if not request.dry_run:
        screening.add_verdicts(database, new)
    return len(new)


def _undated_rule(request: LoadRequest) -> UndatedAmounts:
    if request.replace:
        return UndatedAmounts.REFRESH if request.source else UndatedAmounts.REPLACE
    return UndatedAmounts.ADD if request.add else UndatedAmounts.ASK


def add(session: Session, request: AddRequest, context: Context) -> LoadResult:
    name, text, id_ = cells.one_line(cells.text(request.name)), request.text, request.id
    row = CompanyRow("add", id_ or name, name, cells.text(text), {}, (MANUAL,))
    if not row.name or not row.description:
        raise InputError("A new company needs a name and a description.")
    check_lengths(row)
    database, new_id, warnings = session.connect(create=True), id_ or name, []
    if schema.check(database):
        directory = companies.directory(database)
        twins = list(companies.read(database, directory.find(new_id, exact=True)).values())
        if twins and (twins[0].name, twins[0].description) != (name, row.description):
            raise InputError(
                f"{twins[0].name} (id {twins[0].id}) is already in the graph. Give a different company its own "
                f"{spell('id')}; to change this one, load it from a file."
            )
        new_id = twins[0].id if twins else new_id
        if alike := sorted(directory.spelled(name) - {new_id}):
            warnings.append(
                f"{name} is spelled like {some(directory.names[i] for i in alike)}. If they are one, use `merge`."
            )
    origin, values = Origin(0, MANUAL, MANUAL, datetime.now(UTC)), {"name": name, "description": row.description}
    stated = Statements({(origin, MANUAL, new_id): SaidOfCompany(values, name)})
    return Update(session, lambda _: stated, has_edges=False, warnings=warnings).run()


def unload(session: Session, request: UnloadRequest, context: Context) -> LoadResult:
    source, every = request.source, sources.read_all(session.graph())
    if source in (REVIEW, MANUAL):
        raise InputError("Verdicts and hand-made items cannot be unloaded. Change a verdict with `accept` or `reject`.")
    if source not in every and source in (lists := screening.titles(session.graph())):
        if not request.dry_run:
            screening.delete(session.graph(), source)
        note = f"{'This would take' if request.dry_run else 'Took'} back the watch list {source!r} and its hits."
        return Update(session, lambda _: Statements(), has_edges=False, notes=[note]).run(dry_run=request.dry_run)
    if source not in every:
        listed = some([*sorted(every.keys() - {MANUAL}), *lists], 20) or "none"
        raise InputError(f"No source is named {source!r}. The graph has: {listed}.")
    if every[source].attached:
        # The other attachments may mirror edges to its nodes.
        update = attached_update(
            session, {name: other.attached for name, other in every.items() if name != source}, source
        )
    else:
        update = Update(session, lambda _: Statements(), ApplyOptions({source}))
    return update.run(dry_run=request.dry_run)
