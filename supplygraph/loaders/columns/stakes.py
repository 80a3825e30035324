"""This module reads a column of stakes, written as `60%`, `60` or `0.6`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from supplygraph.loaders import cells, headers
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError

_STAKE = re.compile(r"(\d+(?:[.,]\d*)?|\.\d+) ?(%|percent|per cent)?")
_WHOLE = ("wholly owned", "wholly-owned")


def stake_column(table: TextTable, used: Iterable[str | None] = ()) -> str | None:
    """Return the column of stakes. `Owned` is that only if it does not name the companies, and `%` has no words."""
    free = [column for column in table.columns if column not in set(used)]
    plain = [column for column in free if headers.key(column) in headers.STAKE or column == "%"]
    worded = [column for column in free if headers.speaks_of_a_stake(column) and has_stakes(table, column)]
    return next((column for column in plain if has_stakes(table, column)), next(iter([*worded, *plain]), None))


def has_stakes(table: TextTable, column: str) -> bool:
    """Say whether any cell is written like a stake. A column headed `Ownership` may only say public or private."""
    return any(_STAKE.fullmatch(_plain(cell)) for cell in set(table.column(column)))


def stakes(table: TextTable, column: str) -> dict[str, float]:
    """Map each cell to its stake, from 0 to 1. Numbers with no `%` are per cent if any of them is over 1."""
    read: dict[str, tuple[float, bool]] = {}
    for cell in dict.fromkeys(table.column(column)):
        if match := _STAKE.fullmatch(_plain(cell)):
            read[cell] = float(match[1].replace(",", ".")), bool(match[2])
        if cell and not cells.is_no_value(cell) and (cell not in read or read[cell][0] > 100):
            raise InputError(
                f"{table.first(column, cell)}: {cell!r} in {column!r} is no stake. Write it like 60% or 0.6, or leave "
                "it blank for an owner in control whose stake is not known."
            )
    bare = {cell: number for cell, (number, marked) in read.items() if not marked}
    in_percent = max(bare.values(), default=0) > 1
    if in_percent and "%" not in column and (small := [cell for cell, number in bare.items() if 0 < number < 1]):
        raise InputError(
            f"{table.first(column, small[0])}: {small[0]!r} in {column!r} could be a fraction, or per cent like "
            f"{max(bare, key=bare.__getitem__)!r}. Write it with a % sign."
        )
    if bare and not in_percent and "%" in column:
        example = min(bare, key=bare.__getitem__)
        table.warnings.append(
            f"{table.name}: no stake in {column!r} is over 1, so {example} is taken to be {bare[example] * 100:g}%. "
            "If they are per cent, write them with a % sign."
        )
    return {
        cell: round(number / 100, 10) if marked or in_percent else number for cell, (number, marked) in read.items()
    }


def _plain(cell: str) -> str:
    text = cell.translate(cells.PLAIN_SIGNS).lower().replace("\u00a0", " ").replace("\u202f", " ")
    return "100%" if text in _WHOLE else text
