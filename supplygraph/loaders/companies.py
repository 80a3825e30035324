"""Tables of companies."""

from __future__ import annotations

from supplygraph.domain import limits
from supplygraph.domain.errors import InputError
from supplygraph.domain.names import count, some
from supplygraph.loaders import cells, headers
from supplygraph.loaders.batch import Batch, CompanyRow, PropertyTable, ReadOptions
from supplygraph.loaders.table import Table

_RESERVED = ("id", "name", "description", "embedding", "embedding_of", "sources")


def text_columns(table: Table, options: ReadOptions) -> list[str]:
    chosen = [table.named(column) for column in options.text_columns]
    return list(filter(None, chosen)) or list(filter(None, [table.find(headers.TEXT)]))


def read_companies(table: Table, options: ReadOptions, source: str, batch: Batch) -> None:
    id_column = table.named(options.id_column) or table.find(headers.ID)
    name_column = table.named(options.name_column) or table.find(headers.NAME)
    texts = text_columns(table, options)
    if not id_column and not name_column:
        raise table.lacks(
            "column of company names",
            "For companies, pick --name-column and --text-column; for relationships, --from-column and --to-column.",
        )
    exported = table.exported_sources()
    properties = table.properties(table.rows, [id_column, name_column, *texts, exported], _RESERVED)
    key_column = id_column or name_column or ""
    if blank := [row.number for row in table.rows if not row.cells[key_column]]:
        raise InputError(
            f"{table.name}, row {some(blank)}: {key_column} is blank or NaN. Fill it in, or delete the row."
        )
    rows = []
    for row, own in zip(table.rows, properties, strict=True):
        stated = cells.text_list(row.cells[exported]) if exported and not options.source else None
        company = CompanyRow(
            place=table.at(row),
            id=row.cells[id_column] if id_column else None,
            name=" ".join(row.cells[name_column].split()) if name_column else "",
            description="\n".join(filter(None, (row.cells[column] for column in texts))),
            properties=own,
            sources=(source,) if stated is None else tuple(stated),
        )
        check_lengths(company)
        rows.append(company)

    used = {"id": id_column, "name": name_column, "description": " + ".join(texts)}
    roles = ", ".join(f"{role} from {column!r}" for role, column in used.items() if column)
    others = dict.fromkeys(name for own in properties for name in own)
    batch.notes.append(
        f"{table.name}: {count(len(rows), 'row')} of {'companies' if texts else 'properties'}; {roles}"
        + ("" if id_column else "; the name identifies the company")
        + (f"; properties: {some(others, 12)}." if others else ".")
    )
    if texts:
        batch.companies += rows
    else:
        fix = "Pick it with --text-column, or use --unknown create to load the companies without one."
        batch.property_tables.append(PropertyTable(rows, table.lacks("description column", fix)))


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
