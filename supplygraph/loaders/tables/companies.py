"""This module reads a table of companies."""

from collections.abc import Collection
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.properties import ALIASES
from supplygraph.domain.relations import KEPT
from supplygraph.loaders import cells, headers
from supplygraph.loaders.batch import Batch, CompanyRow, CompanyTable, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.tables import exported, ownership
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

RESERVED = ("id", "name", "description", "embedding", "embedding_of", "sources")


def text_columns(table: TextTable, options: ReadOptions) -> list[str]:
    chosen = [table.named(column) for column in options.text_column]
    return list(filter(None, chosen)) or list(filter(None, [table.find(headers.TEXT)]))


def key_columns(table: TextTable, options: ReadOptions) -> tuple[str | None, str | None]:
    """Return the column of ids and the column of names."""
    id_column = table.named(options.id_column) or table.find(headers.ID)
    first = table.columns[0]
    if not id_column and headers.is_id_header(first) and all(table.column(first)) and not table.repeats(first):
        id_column = first
    return id_column, table.named(options.name_column) or table.find(headers.NAME)


def read_companies(
    table: TextTable,
    options: ReadOptions,
    source: str,
    origin: Origin,
    batch: Batch,
    apart: Collection[str | None] = (),
) -> None:
    """Add a table's companies to the batch. The columns in `apart` belong to the edges that the same rows state."""
    (id_column, name_column), texts = key_columns(table, options), text_columns(table, options)
    key_column = id_column or name_column
    if not key_column:
        no_header = "" if headers.count_known(table.columns) else "If those are data, the file has no header: add one. "
        raise table.missing(
            "column of company names",
            f"{no_header}For companies, pick {spell('name_column')} and {spell('text_column')}; "
            f"for relationships, {spell('from_column')} and {spell('to_column')}.",
        )
    if blank := table.numbers_of(key_column, {""}):
        raise InputError(
            f"{table.name}, row {some(blank)}: {key_column} is blank or NaN. Fill it in, or delete the row."
        )
    is_export, used = exported.is_export(table), [id_column, name_column, *texts, *apart]
    if is_export:
        properties = exported.properties(table, table.rows, [*used, *RESERVED])
    else:
        properties = _properties(Columns(table, options), used)
    rows = []
    for row, values in zip(table.rows, properties, strict=True):
        stated = cells.text_list(row.cells["sources"]) if is_export and not options.source else None
        if ALIASES in values and not isinstance(values[ALIASES], list):
            values[ALIASES] = cells.several_names(row.cells[ALIASES])
        company = CompanyRow(
            place=table.at(row),
            id=(str if is_export else cells.identifier)(row.cells[id_column]) if id_column else None,
            name=cells.one_line(row.cells[name_column]) if name_column else "",
            description="\n".join(filter(None, (row.cells[column] for column in texts))),
            properties=values,
            sources=(source,) if stated is None else tuple(stated) or (KEPT,),
        )
        check_lengths(company)
        rows.append(company)

    roles = {"id": id_column, "name": name_column, "description": " + ".join(texts)}
    others = dict.fromkeys(name for values in properties for name in values)
    batch.notes.append(
        f"{table.name}: {count(len(rows), 'row')} of companies; "
        + ", ".join(f"{role} from {column!r}" for role, column in roles.items() if column)
        + ("" if id_column else "; the name identifies the company")
        + (f"; properties: {some(others, 12)}." if others else ".")
    )
    no_text = (
        None
        if texts
        else str(table.missing("description column", f"If one is, load it again with {spell('text_column')}."))
    )
    batch.companies.append(CompanyTable(origin, rows, no_text, is_export))
    if not is_export:
        _read_partners(table, rows, used, origin, batch)
        ownership.read_parents(table, [Mention(row.id or row.name) for row in rows], source, origin, batch)


def _properties(columns: Columns, used: list[str | None]) -> list[dict[str, Any]]:
    """Return the typed values of each row's unused columns."""
    found: list[dict[str, Any]] = [{} for _ in columns.table.numbers]
    for column, name in columns.property_names(used, RESERVED).items():
        typed = columns.typed(column)
        for values, cell in zip(found, columns.table.column(column), strict=True):
            if cell in typed:
                values[name] = typed[cell]
    return found


def _read_partners(
    table: TextTable, rows: list[CompanyRow], used: list[str | None], origin: Origin, batch: Batch
) -> None:
    """A column such as `customers` stays a property, and also gives an edge for each company that it names."""
    for column in table.columns:
        relation = headers.list_relation(column)
        if relation is None or column in used:
            continue
        edges = [
            EdgeRow(number, Mention(company.id or company.name), Mention(name), relation.known, company.sources)
            for number, cell, company in zip(table.numbers, table.column(column), rows, strict=True)
            if isinstance(company.properties.get(column), str | list) and not _is_a_flag(cell)
            for name in cells.several_names(cell)
        ]
        if edges:
            batch.notes.append(f"{table.name}: {column!r} also names each company's {relation}.")
            batch.edges.append(EdgeTable(origin, edges, from_company_column=True, name=table.name))


def _is_a_flag(cell: str) -> bool:
    return cell.lower() in ("yes", "no", "y", "n", "x") or cells.is_no_value(cell)


def check_lengths(company: CompanyRow) -> None:
    for what, text, limit in (
        ("id", company.id or "", limits.ID_LENGTH),
        ("name", company.name, limits.NAME_LENGTH),
        ("description", company.description, limits.DESCRIPTION_LENGTH),
    ):
        if len(text) > limit:
            raise InputError(
                f"{company.place}: the {what} has {len(text):,} characters; the limit is {limit:,}. Shorten it."
            )
