"""Results as a table, JSON or CSV on standard output."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from supplygraph.domain.results import Result
from supplygraph.views.text import printable, shown, to_json, write_csv

Rows = Sequence[Mapping[str, Any]]


def console() -> Console:
    # Off a terminal, a line per row suits grep better than wrapped cells do.
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 1000)


def say(text: str = "", style: str = "") -> None:
    console().print(Text(printable(text), style), soft_wrap=True)


def print_table(
    rows: Rows, columns: Sequence[str] | None = None, title: str | None = None, numbers: Sequence[str] = ()
) -> None:
    """Print rows as a table. `numbers` names columns of text that are to be aligned as numbers."""
    columns = columns or _columns(rows)
    if title:
        say(title, "bold")
    if not rows:
        say("No rows.")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        numeric = column in numbers or all(type(row.get(column)) in (int, float, type(None)) for row in rows)
        table.add_column(
            Text(printable(column)), overflow="fold", justify="right" if numeric else "left", no_wrap=numeric
        )
    for row in rows:
        table.add_row(*(Text(shown(row.get(column))) for column in columns))
    screen = console()
    if not sys.stdout.isatty():
        table.box = None
    with screen.capture() as captured:
        screen.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_rows(rows: Rows, form: str, columns: Sequence[str] | None = None) -> None:
    """Print rows in a format. `columns` narrows only the table: JSON and CSV have every field."""
    if form == "json":
        _print_json(rows, indent=2)
    elif form == "csv":
        buffer = io.StringIO()
        write_csv(buffer, _columns(rows), rows)
        print(printable(buffer.getvalue()) if sys.stdout.isatty() else buffer.getvalue(), end="")
    else:
        print_table(rows, columns)


def print_record(result: Any, form: str) -> None:
    """Print one result, which is a mapping or a dataclass."""
    record = result if isinstance(result, Mapping) else asdict(result)
    if form == "json":
        _print_json(record)
    elif form == "csv":
        print_rows([record], form)
    else:
        width = max(map(len, record))
        for key, value in record.items():
            if value is not None:
                say(f"{key.replace('_', ' '):{width}}  {shown(value)}")


def print_result(result: Any, form: str, for_people: Callable[[Any], None] | None = None) -> None:
    """Print a list of results or a single one. `for_people` prints it in place of the plain table."""
    if form == "table" and for_people:
        for_people(result)
    elif isinstance(result, Result) and (isinstance(result, list) or form == "csv"):
        print_rows(result.to_rows(), form)
    else:
        print_record(result, form)


def _print_json(value: Any, indent: int | None = None) -> None:
    print(to_json(value, indent, ascii_only=not (sys.stdout.encoding or "").lower().startswith("utf")))


def _columns(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))
