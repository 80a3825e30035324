"""From paths to a batch: each table is told apart by its columns."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.loaders import headers, iwsc
from supplygraph.loaders.batch import Batch, ReadOptions
from supplygraph.loaders.companies import read_companies, text_columns
from supplygraph.loaders.files import read_tables, unzipped_name
from supplygraph.loaders.frames import Records, read_records
from supplygraph.loaders.relationships import find_ends, read_relationships
from supplygraph.loaders.table import Table


def _opened(given: str | PathLike[str] | Records, options: ReadOptions) -> tuple[Path, list[Table]]:
    if isinstance(given, str | PathLike):
        return Path(given), read_tables(Path(given), options.sheet, options.columns)
    if not options.source:
        raise InputError("A DataFrame or a list has no name, so say who states it with source=.")
    return Path(options.source), [read_records(f"the table for {options.source!r}", given)]


def read_files(paths: Sequence[str | PathLike[str] | Records], options: ReadOptions) -> Batch:
    files = [_opened(path, options) for path in paths]
    every = [table for _, tables in files for table in tables]
    for column in options.columns:
        if every and not any(table.named(column) for table in every):
            raise InputError("\n".join(str(table.lacks(f"column {column!r}", "Pick one of those.")) for table in every))
    batch = Batch()
    for path, tables in files:
        source = options.source or unzipped_name(path).stem
        for table in _usable(tables, options, batch):
            iwsc.take_labels(table, batch)
            if ends := find_ends(table, options):
                # An exported sheet names its own sources, so it may well be called review.xlsx.
                if options.source or not table.exported_sources():
                    _check_source(path, source)
                read_relationships(table, ends, options, MANUAL if source == REVIEW else source, batch)
            else:
                _check_source(path, source)
                read_companies(table, options, source, batch)
            batch.warnings += table.warnings
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.is_file() else datetime.now(UTC)
        for edge in batch.edges:
            edge.sheet = edge.sheet or (path.name, min(saved, datetime.now(UTC)))
    return batch


def _check_source(path: Path, source: str) -> None:
    if source in (REVIEW, MANUAL):
        raise InputError(f"{path}: the source name {source!r} is reserved. Give another with --source.")


def _usable(tables: list[Table], options: ReadOptions, batch: Batch) -> list[Table]:
    """Of several sheets, those that plainly hold companies or relationships."""
    if len(tables) == 1:
        return tables

    def plain(table: Table) -> bool:
        named = table.find(headers.ID + headers.NAME) or any(map(table.named, options.columns))
        return bool(find_ends(table, options) or (named and text_columns(table, options)))

    chosen = list(filter(plain, tables))
    if not chosen:
        lines = [str(table.lacks("companies with descriptions, or relationships", "")).strip() for table in tables]
        raise InputError("\n".join([*lines, "Pick the sheet with --sheet, and its description with --text-column."]))
    batch.warnings += [
        f"{table.name} was skipped: it has no descriptions or relationships. Load it by itself with --sheet."
        for table in tables
        if not plain(table)
    ]
    return chosen
