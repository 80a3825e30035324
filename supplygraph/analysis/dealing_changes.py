"""Replacing some rows of the table of dealings, with the same result as reading it all again."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from supplygraph.analysis.dealing_table import ROW_ARRAYS, CodedColumn, DealingTable, by_first_appearance


def with_pairs(table: DealingTable, part: DealingTable, pairs: Collection[tuple[str, str]]) -> DealingTable:
    """Put the rows of `part` in the place of all that join `pairs`."""
    row_of, name_of = dict(table.row_of), dict(zip((*table.ids, *part.ids), (*table.names, *part.names), strict=True))
    rows = np.array([row_of.setdefault(id_, len(row_of)) for id_ in part.ids], np.int32)
    size, ends = len(row_of), [(row_of[a], row_of[b]) for a, b in pairs if a in row_of and b in row_of]
    gone = [cell for a, b in ends for cell in (a * size + b, b * size + a)]
    kept = ~np.isin(table.seller.astype(np.int64) * size + table.buyer, gone)
    units = part.units * 10.0 ** (table.decimals - part.decimals)
    part = replace(part, seller=rows[part.seller], buyer=rows[part.buyer], units=units)
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(table, name)[kept], getattr(part, name)]) for name in ROW_ARRAYS
    }
    columns = {}
    for name, (codes, values) in table.columns.items():
        place_of = {value: place for place, value in enumerate(values)}
        places = np.array([place_of.setdefault(value, len(place_of)) for value in part.columns[name].values], np.int32)
        columns[name] = CodedColumn(np.concatenate([codes[kept], places[part.columns[name].codes]]), list(place_of))
    return in_order(replace(table, ids=list(row_of), names=[name_of[id_] for id_ in row_of], columns=columns, **arrays))


def in_order(table: DealingTable) -> DealingTable:
    """Sort companies by id and rows by company, so that ties fall alike however the table came about."""
    used = np.flatnonzero(
        np.bincount(table.seller, minlength=len(table.ids)) + np.bincount(table.buyer, minlength=len(table.ids))
    )
    by_id = sorted(used.tolist(), key=table.ids.__getitem__)
    rows = np.zeros(len(table.ids), np.int32)
    rows[by_id] = np.arange(len(by_id))
    table = replace(table, seller=rows[table.seller], buyer=rows[table.buyer])
    order = np.argsort(table.seller.astype(np.int64) * len(by_id) + table.buyer, kind="stable")
    columns = {}
    for name, (codes, values) in table.columns.items():
        renumbered, old = by_first_appearance(codes[order])
        columns[name] = CodedColumn(renumbered, [values[code] for code in old.tolist()])
    ids, names = ([texts[row] for row in by_id] for texts in (table.ids, table.names))
    return replace(
        table, ids=ids, names=names, columns=columns, **{name: getattr(table, name)[order] for name in ROW_ARRAYS}
    )
