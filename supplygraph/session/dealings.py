"""The table of dealings, kept in memory and on disk until the graph's content changes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import chain
from typing import Any

import numpy as np

from supplygraph.analysis.dealing_changes import in_order, with_pairs
from supplygraph.analysis.dealing_table import NO_DAY, ROW_ARRAYS, CodedColumn, DealingTable
from supplygraph.domain.conditions import Condition
from supplygraph.domain.dealings import Dealing
from supplygraph.domain.money import Denomination
from supplygraph.graph import bookkeeping, companies, sources
from supplygraph.graph.database import Database
from supplygraph.graph.journal import Touched
from supplygraph.graph.version import Version, touched_since
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array
from supplygraph.session import packing
from supplygraph.session.session import Session
from supplygraph.session.settings import no_such_property
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

_ALWAYS = ("category", "sources")
_MOST_DECIMALS = 8
_SAVED_EVERY = 50


def dealing_table(session: Session, columns: Iterable[str] = ()) -> DealingTable:
    """Return the table, with these columns beside the usual ones."""
    names = sorted({name.lower() for name in columns} | {*_ALWAYS})
    key = f"dealings with {names}"

    def make(version: Version, latest: DealingTable | None, touched: Touched | None) -> DealingTable:
        database = session.graph()
        earlier, touched = (latest, touched) if touched else _from_cache(session, key, names, version) or (None, None)
        if earlier and touched and touched.only_verdicts:
            # A verdict moves no money, but it can overrule a link, or make one.
            table = (
                with_pairs(earlier, _read(database, names, touched.pairs), touched.pairs) if touched.pairs else earlier
            )
            if table is earlier or (earlier is latest and version.own % _SAVED_EVERY):
                return table
        else:
            table = in_order(_read(database, names))
        session.cache.put(key, None, _packed(table, version))
        return table

    return session.kept_up(key, make)


def picked_dealings(
    session: Session, where_edge: Sequence[str], columns: Iterable[str] = ()
) -> tuple[DealingTable, Any]:
    """Return the table, and which of its rows pass the conditions."""
    conditions = list(map(Condition.parse, where_edge))
    table = dealing_table(session, [*(condition.key for condition in conditions), *columns])
    _check_whole(table)
    for condition in conditions:
        if not condition.open_ended and not has_column(table, condition.key):
            raise no_such_property(session.graph(), condition.key, of_edges=True)
    return table, table.passing(conditions)


def _check_whole(table: DealingTable) -> None:
    """No total is right while a job has written only some of its dealings."""
    if table.denomination.converting and not table.unfinished:
        again = spell("report_currency", table.denomination.currency)
        raise InputError(
            f"The graph's amounts are being converted. If that load was cut short, run `load` with {again}."
        )
    for name, paths in table.unfinished.items():
        raise InputError(
            f"The source {name!r} is only partly written. If the load or unload of {some(paths, 3)} was cut short, "
            "run it again."
        )


def has_column(table: DealingTable, name: str) -> bool:
    return any(value not in (None, "") for value in table.columns[name.lower()].values)


def _packed(table: DealingTable, version: Version) -> Arrays:
    about = table.ids, table.names, table.denomination, table.decimals, list(table.unfinished.items()), version
    arrays = {name: getattr(table, name) for name in ROW_ARRAYS} | {"about": packing.pack_values(about)}
    for place, (codes, values) in enumerate(table.columns.values()):
        arrays |= {f"codes {place}": codes, f"values {place}": packing.pack_values(values)}
    return arrays


def _from_cache(session: Session, key: str, names: list[str], now: Version) -> tuple[DealingTable, Touched] | None:
    if not (arrays := session.cache.get(key, None)):
        return None
    ids, company_names, denomination, decimals, unfinished, saved = packing.unpack_values(arrays["about"])
    coded = {
        name: CodedColumn(arrays[f"codes {place}"], _unpacked(arrays[f"values {place}"]))
        for place, name in enumerate(names)
    }
    rows = {name: arrays[name] for name in ROW_ARRAYS}
    table = DealingTable(
        ids, company_names, Denomination(*denomination), decimals, **rows, columns=coded, unfinished=dict(unfinished)
    )
    touched = touched_since(session.graph(), Version(*saved), now)
    return (table, touched) if touched else None


def _unpacked(packed: Array) -> list[Any]:
    return list(map(_hashable, packing.unpack_values(packed)))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _read(database: Database, columns: Sequence[str], pairs: Collection[tuple[str, str]] | None = None) -> DealingTable:
    from supplygraph.provenance.dealings import read_dealings  # which an answer from the cache need not wait for

    denomination = bookkeeping.denomination(database) or Denomination()
    if pairs is None:
        name_of = companies.names(database)
    else:
        name_of = {id_: company.name for id_, company in companies.read(database, chain(*pairs)).items()}
    unfinished = {name: sorted(s.unfinished) for name, s in sources.read_all(database).items() if s.unfinished}
    row_of: dict[str, int] = {}
    groups, amounts, days = [], [], []
    places: list[dict[Any, int]] = [{} for _ in columns]
    codes: list[list[int]] = [[] for _ in columns]
    for found in read_dealings(database, denomination, pairs):
        ends = (row_of.setdefault(id_, len(row_of)) for id_ in found.seller_and_buyer)
        groups.append((*ends, found.edited, found.overruled, found.statement.file.from_format_2, len(found.dealings)))
        amounts += [dealing.value for dealing in found.dealings]
        days += [day.toordinal() if day else NO_DAY for dealing in found.dealings for day in _days(dealing)]
        for name, place_of, column in zip(columns, places, codes, strict=True):
            column += [place_of.setdefault(value, len(place_of)) for value in found.column(name)]
    *repeated, sizes = np.array(groups, np.int32).reshape(-1, 6).T
    seller, buyer, *flags = (np.repeat(column, sizes) for column in repeated)
    paid, start, end = np.array(days, np.int32).reshape(-1, 3).T.copy()
    values = np.array(amounts, dtype=np.float64)
    decimals = next((n for n in range(_MOST_DECIMALS) if _are_whole(values * 10**n)), _MOST_DECIMALS)
    day = np.where(paid == NO_DAY, start, paid)
    since_1970 = (day - date(1970, 1, 1).toordinal()).astype("M8[D]").astype("M8[M]").astype(np.int32)
    month = np.where(day == NO_DAY, -1, since_1970 + 1970 * 12)
    rows = seller, buyer, np.rint(values * 10**decimals), paid, start, end, month, *(flag > 0 for flag in flags)
    # Values take the form that the cache gives back, so that an answer does not depend on where the table came from.
    coded = {
        name: CodedColumn(np.array(column, np.int32), _unpacked(packing.pack_values(list(place_of))))
        for name, place_of, column in zip(columns, places, codes, strict=True)
    }
    names, arrays = [name_of.get(id_, id_) for id_ in row_of], dict(zip(ROW_ARRAYS, rows, strict=True))
    return DealingTable(list(row_of), names, denomination, decimals, **arrays, columns=coded, unfinished=unfinished)


def _days(dealing: Dealing) -> tuple[date | None, ...]:
    return dealing.paid, dealing.start, dealing.end


def _are_whole(values: Any) -> bool:
    return bool(np.allclose(values, np.rint(values), rtol=1e-15, atol=1e-9, equal_nan=True))
