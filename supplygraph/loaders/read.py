"""This module reads files into a batch. It tells the kind of each table from its columns."""

from collections.abc import Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.loaders import ledger_headers
from supplygraph.loaders.batch import Batch, Origin
from supplygraph.loaders.columns.date_orders import DateEvidence
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.formats import read_tables, unzipped_name
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.formats.records import Records, from_python
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.tables import checked_matches, exported, gleif, iwsc, matrices, shortlists, signs
from supplygraph.loaders.tables.companies import key_columns, read_companies, text_columns
from supplygraph.loaders.tables.ends import EdgeEnds, find_ends, one_sided
from supplygraph.loaders.tables.relationships import read_relationships
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import InputError
from supplygraph.support.files import name_as_text

Loadable: TypeAlias = "str | PathLike[str] | Records"


def read_files(given: Sequence[Loadable], options: ReadOptions) -> Batch:
    budget, batch = ReadBudget(), Batch()
    files = [open_source(place, one, options, budget) for place, one in enumerate(given)]
    every = [table for _, tables in files for table in tables]
    for column in options.columns:
        if every and not any(table.named(column) for table in every):
            raise InputError(
                "\n".join(str(table.missing(f"column {column!r}", "Pick one of those.")) for table in every)
            )
    fixed, load_dates = _with_a_fixed_end(every, options), DateEvidence(every, options)
    lei_names = gleif.names_in(every) if any(map(gleif.has_relationships, every)) else {}
    for origin, tables in files:
        source = options.source or origin.name
        if lei_names and all(map(gleif.has_names, tables)):
            continue  # it only names the companies of the relationships
        for table in _usable_sheets([matrices.as_edge_list(table, options) for table in tables], options, fixed, batch):
            # An exported sheet names its own sources, so it may well be called review.xlsx.
            if source in (REVIEW, MANUAL) and (options.source or not exported.is_export(table)):
                raise InputError(
                    f"{table.name}: the source name {source!r} is reserved. Give another with {spell('source')}."
                )
            check_cancelled()
            columns = Columns(table, options, load_dates)
            if gleif.has_relationships(table):
                gleif.read_relationships(table, lei_names, source, origin, batch)
            else:
                _read(columns, fixed.get(table.name), MANUAL if source == REVIEW else source, origin, batch)
            batch.warnings += table.warnings
    signs.make_purchases_positive(batch, options)
    return batch


def open_source(
    place: int, given: Loadable, options: ReadOptions, budget: ReadBudget
) -> tuple[Origin, list[TextTable]]:
    now = datetime.now(UTC)
    if not isinstance(given, str | PathLike):
        if not options.source:
            raise InputError("A DataFrame or a list has no name, so say who states it with source=.")
        name = options.source + (f" {place + 1}" if place else "")
        return Origin(place, name, name, now, is_file=False), [from_python(f"the table for {name!r}", given)]
    path = Path(given)
    tables = read_tables(path, options, budget)
    tables = shortlists.verdict_tables(tables) if shortlists.is_report(tables) else tables
    name, whole = name_as_text(unzipped_name(path).stem), name_as_text(path.resolve())
    saved = min(now, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return Origin(place, name, whole, saved, one_sheet=bool(options.sheet and tables[0].sheet)), tables


def _read(columns: Columns, fixed: EdgeEnds | None, source: str, origin: Origin, batch: Batch) -> None:
    table, options = columns.table, columns.options
    iwsc.take_labels(table, origin, batch)
    if checked_matches.is_matches(table):
        checked_matches.read_matches(table, source, origin, batch)
    elif shortlists.has_hits(table):
        shortlists.read_hits(table, origin, batch)
    elif fixed and _is_described_list(table, fixed, options):
        apart = read_relationships(columns, fixed, source, origin, batch, only_dealings=True)
        read_companies(table, options, source, origin, batch, apart)
    elif ends := fixed or find_ends(table, options):
        read_relationships(columns, ends, source, origin, batch)
    else:
        read_companies(table, options, source, origin, batch)


def _with_a_fixed_end(tables: list[TextTable], options: ReadOptions) -> dict[str, EdgeEnds]:
    """Find the tables that `from_company` or `to_company` applies to: a vendor list, but no company list beside it."""
    if not options.from_company and not options.to_company:
        return {}
    for any_names in (False, True):
        if found := {t.name: ends for t in tables if (ends := one_sided(t, options, any_names=any_names))}:
            return found
    option = spell("to_column") if options.from_company else spell("from_column")
    raise InputError(
        "\n".join(str(table.missing("column of companies", f"Pick it with {option}.")) for table in tables)
    )


def _is_described_list(table: TextTable, ends: EdgeEnds, options: ReadOptions) -> bool:
    """Say whether the descriptions are of vendors, each listed once, and not of payments as in a ledger."""
    named = next(filter(None, ends.columns))
    if not text_columns(table, options) or named not in key_columns(table, options):
        return False
    is_ledger = ledger_headers.date_columns(table.columns) or table.repeats(named)
    return bool(not is_ledger or any(map(table.named, options.text_column)))


def _usable_sheets(
    tables: list[TextTable], options: ReadOptions, fixed: dict[str, EdgeEnds], batch: Batch
) -> list[TextTable]:
    """Return the sheets of a workbook that plainly hold companies or relationships."""
    if len(tables) == 1:
        return tables
    edges = [t for t in tables if t.name in fixed or checked_matches.is_matches(t) or _has_ends(t, options)]
    named = [t for t in tables if t not in edges and any(key_columns(t, options))]
    chosen = edges + ([table for table in named if text_columns(table, options)] or named)
    if not chosen:
        lines = [str(table.missing("companies or relationships", "")).strip() for table in tables]
        raise InputError(
            "\n".join([*lines, f"Pick the sheet with {spell('sheet')}, and its names with {spell('name_column')}."])
        )
    batch.warnings += [
        f"{table.name} was skipped: it has no descriptions or relationships. Load it by itself with {spell('sheet')}."
        for table in tables
        if table not in chosen
    ]
    return [table for table in tables if table in chosen]


def _has_ends(table: TextTable, options: ReadOptions) -> bool:
    try:
        return find_ends(table, options) is not None
    except InputError:
        return True  # half of them, which reading the table will report
