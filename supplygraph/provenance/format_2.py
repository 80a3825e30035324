"""Reading the dealings of format 2, which had only an amount and dates, so that every total stays as it was."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from supplygraph.domain.dealings import Dealing, total
from supplygraph.domain.properties import JOINED_BY
from supplygraph.graph.sources import Source
from supplygraph.loaders.ledger_headers import category_columns
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.statements import EXPORTED, LedgerFile, Statement


def upgraded(record: ItemRecord, sources: Mapping[str, Source]) -> ItemRecord:
    """Return an edge's record in today's form."""
    if not any(statement.format_2 for statement in record.statements):
        return record
    statements = [_statement(statement, sources.get(statement.source, Source())) for statement in record.statements]
    ledgers: dict[tuple[str, bool], list[Statement]] = {}
    for statement in (statement for statement in statements if statement.dealings):
        key = statement.source, statement.file.path == EXPORTED
        ledgers[key] = [*ledgers.pop(key, []), statement]  # the latest source comes last
    # The edge still shows what format 2 wrote. Saying so keeps the differences from being taken for a user's edits.
    written: dict[str, object] = {"categories": None} if ledgers else {}
    for files in ledgers.values():
        for name in {file.file.total_in for file in files} - {""}:
            amount = total(d.amount for file in files if file.file.total_in == name for d in file.dealings)
            written |= {} if amount is None else {name: amount}
    _supersede_undated(list(ledgers.values()))
    return replace(record, statements=statements, written=written | record.written)


def _statement(statement: Statement, source: Source) -> Statement:
    if not (rows := statement.format_2.get("dealings")):
        return replace(statement, format_2={})
    # All the categories of a pair were joined into one text, so a row's is known only if there was just one.
    column = next(iter(category_columns(statement.values)), "")
    category = statement.values.get(column)
    if not isinstance(category, str) or JOINED_BY in category:
        column = category = ""
    name, _, sheet = str(statement.format_2.get("file", "")).removesuffix("\n").partition("\n")
    total_in = statement.format_2.get("total_in", "")
    file = LedgerFile(
        source.files.get(name, name), sheet, category_column=column, total_in=total_in, from_format_2=True
    )
    dealings = tuple(
        Dealing(amount, paid, start, end, category=category)
        for amount, *days in rows
        for paid, start, end in [[day and date.fromisoformat(day) for day in days]]
    )
    return replace(statement, file=file, dealings=dealings, format_2={})


def _supersede_undated(ledgers: list[list[Statement]]) -> None:
    """Format 2 counted the undated amounts of only the latest source, and beside payments only those of their file."""

    def undated(statement: Statement) -> bool:
        return any(dealing.amount is not None and not dealing.day for dealing in statement.dealings)

    every = [statement for files in ledgers for statement in files]
    paying = [s for s in every if any(dealing.amount is not None and dealing.day for dealing in s.dealings)]
    candidates = ([s for s in files if undated(s) and (s in paying or not paying)] for files in reversed(ledgers))
    counted = next(filter(None, candidates), [])
    for statement in (s for s in every if undated(s) and not any(s is other for other in counted)):
        if statement in paying:
            statement.dealings = tuple(d if d.day else d._replace(amount=None) for d in statement.dealings)
        else:
            paths = (other.file.path for other in paying or counted)
            statement.superseded_by = tuple(sorted(set(paths) - {statement.file.path}))
