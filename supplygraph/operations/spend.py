"""`spend`: where the money went."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from supplygraph.analysis.dealing_table import NO_DAY, Array, CodedColumn, DealingTable, Period, month_of
from supplygraph.analysis.spend import CALENDAR, Grouping, SpendRow, SpendSums, by_calendar, by_value
from supplygraph.domain.days import asked_days
from supplygraph.domain.results import Result
from supplygraph.graph import companies
from supplygraph.operations.basis import Basis, basis_of
from supplygraph.operations.requests.risk import SpendOptions, SpendRequest
from supplygraph.session.dealings import has_column, picked_dealings
from supplygraph.session.groups import known_groups
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

_LEADING, _MOST_OF_IT = 5, 0.8
_REGULAR, _QUIET_DAYS = 6, 60


@dataclass(frozen=True)
class SpendSummary(Result):
    """The first screen of a pack, whatever its rows are grouped by. Its rows count no suppliers or buyers."""

    categories: list[SpendRow]
    suppliers: list[SpendRow]
    """Like `categories`, these are the five largest, and then the rest as one row."""
    months: list[SpendRow]
    """Over more than three years these are years. What has no date is left out."""
    movers: list[SpendRow]
    """These five suppliers' amounts changed most since the period before. It is empty if nothing was paid then."""
    before: float | None
    """This is the total of the period before."""
    supplier_count: int
    top_ten_share: float | None
    suppliers_for_80_percent: int | None


@dataclass(frozen=True)
class Spend(Basis):
    """What some buyers paid in one period. The amounts of `rows` add up to `total`."""

    buyers: list[str]
    """These are the names of the buyers that were asked about. It is empty for all."""
    by: list[str]
    total: float | None
    unpriced: int
    """This many dealings have no amount."""
    rows: list[SpendRow]
    summary: SpendSummary
    period_before: dict[str, date] | None = None
    outside: float | None = None
    """This much passes the conditions but is not in the period, and so is in no total."""
    notes: list[str] = field(default_factory=list)

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `rows`, with a column for each part of its key."""
        names = [f"by_{name}" if name in SpendRow.__annotations__ else name for name in self.by]
        figures = [
            {name: value for name, value in vars(row).items() if name not in ("key", "ids")} for row in self.rows
        ]
        return [dict(zip(names, row.key, strict=True)) | rest for row, rest in zip(self.rows, figures, strict=True)]


class Selection(NamedTuple):
    """The dealings that a request is about."""

    table: DealingTable
    picked: Array
    """This marks the rows that pass its conditions, whether or not they are in the period."""
    period: Period
    buyers: dict[str, str]
    conditions: list[str]


def selection(session: Session, request: SpendOptions) -> Selection:
    database = session.populated()
    buyers = {company.id: company.name for company in (companies.find(database, typed) for typed in request.buyer)}
    properties = [key for key in request.by if key.lower() not in ("supplier", "buyer", "group", *CALENDAR)]
    table, picked = picked_dealings(session, request.where_edge, properties)
    suppliers = {
        company.id: company.name for company in (companies.find(database, typed) for typed in request.supplier)
    }
    of_buyers, of_suppliers = table.companies(buyers)[table.buyer], table.companies(suppliers)[table.seller]
    subject = of_buyers if buyers else of_suppliers if suppliers else None
    period = table.period(*asked_days(request.as_of, request.since), subject)
    picked &= (of_buyers if buyers else True) & (of_suppliers if suppliers else True)
    if request.where:
        from supplygraph.session.targets import passing_ids  # which loads the scoring libraries

        picked &= table.companies(passing_ids(session, request.where))[table.seller]
    if request.shared:
        picked &= _shared(table, picked & table.within(period), len(buyers))[table.seller]
    conditions = [*request.where_edge, *(f"supplier's {condition}" for condition in request.where)]
    conditions += [some(suppliers.values(), 3, " or ")] if suppliers else []
    conditions += ["a supplier that several buyers pay"] if request.shared else []
    return Selection(table, picked, period, buyers, conditions)


def spend(session: Session, request: SpendRequest, context: Context) -> Spend:
    (table, picked, period, buyers, conditions), by = selection(session, request), list(dict.fromkeys(request.by))
    if request.compare and not period.first:
        raise InputError(f"No payment has a date, so there is no period before for {spell('compare')}.")
    counts = table.within(period)
    now = np.flatnonzero(picked & counts)
    before = np.flatnonzero(picked & table.within(period.before())) if period.first else now[:0]
    if not len(now):
        log.warning(
            "No dealing %s.", f"is in that period; try {spell('since', 'all')}" if picked.any() else "was found"
        )
    rows, earlier = _both(now, before) if request.compare else (now, None)
    months = _months(table, period, rows, earlier)
    keys = [grouping(session, table, key, rows, months) for key in by]
    paid_before = (table.paid[before] != NO_DAY).any()
    ends = _early_ends(table, period, np.concatenate([now, before])) if paid_before else {}
    # A period that runs on past the end of the ledger would show a fall that nobody asked about.
    is_comparable = request.compare or not request.since or not ends
    return Spend(
        list(buyers.values()),
        by,
        table.total(now) if len(now) else 0,
        int(np.isnan(table.units[now]).sum()),
        SpendSums(table, rows, keys, earlier).rows(request.top),
        _summary(table, now, before if is_comparable else now[:0]),
        period.before().bounds if period.first else None,
        table.total(picked & ~counts),
        [*_about_early_ends(table, ends), *_notes(table, period, now, request.compare)],
        **basis_of(table, period, now, conditions),
    )


def _both(now: Array, before: Array) -> tuple[Array, Array]:
    """Return the rows of both periods, and which are the earlier. An undated row is in each."""
    return np.concatenate([now, before]), np.arange(len(now) + len(before)) >= len(now)


def _shared(table: DealingTable, rows: Array, buyers: int) -> Array:
    """Say for each company whether two or more buyers pay it."""
    if buyers == 1:
        raise InputError(f"{spell('shared')} compares buyers. Name two or more, or none for all.")
    pairs = np.unique(table.seller[rows].astype(np.int64) * len(table.ids) + table.buyer[rows])
    return np.asarray(np.bincount(pairs // max(len(table.ids), 1), minlength=len(table.ids)) >= 2)


def _months(table: DealingTable, period: Period, rows: Array, earlier: Array | None) -> Array:
    """Return the month of each row. A payment of the period before is moved beside the one that it is compared with."""
    months = table.month[rows]
    if earlier is None or not period.first:
        return months
    length = month_of(period.first) - month_of(period.before().first or period.first)
    return np.where(earlier & (table.paid[rows] != NO_DAY), months + length, months)


def grouping(session: Session, table: DealingTable, key: str, rows: Array, months: Array) -> Grouping:
    name = key.lower()
    if name in ("supplier", "buyer"):
        return Grouping((table.seller if name == "supplier" else table.buyer)[rows], table.names, ids=table.ids)
    if name == "group":
        groups = known_groups(session)
        tops, codes = np.unique(np.array(list(map(groups.top, table.ids)), dtype=object), return_inverse=True)
        names = dict(zip(table.ids, table.names, strict=True))
        names |= {id_: c.name for id_, c in companies.read(session.graph(), set(tops) - names.keys()).items()}
        return Grouping(codes[table.seller[rows]], [names.get(top) or str(top) for top in tops], ids=tops.tolist())
    if name in CALENDAR:
        return by_calendar(months, name)
    if name == "category" or has_column(table, name):
        return by_value(CodedColumn(table.columns[name].codes[rows], table.columns[name].values))
    check_company_properties(session.graph(), [key])
    suppliers = companies.read(session.graph(), (table.ids[row] for row in np.unique(table.seller[rows]).tolist()))
    values = [suppliers[id_].get(key) if id_ in suppliers else None for id_ in table.ids]
    return by_value(CodedColumn(table.seller[rows], values))


def _summary(table: DealingTable, now: Array, before: Array) -> SpendSummary:
    def sums(key: Grouping, rows: Array = now, earlier: Array | None = None) -> SpendSums:
        return SpendSums(table, rows, [key], earlier)

    category, months = table.columns["category"], table.month[now]
    suppliers = sums(Grouping(table.seller[now], table.names))
    largest_first = np.cumsum(np.sort(suppliers.units)[::-1])
    whole = largest_first[-1] if len(largest_first) and largest_first[-1] > 0 else None
    paid_before, movers = (table.paid[before] != NO_DAY).any(), []
    if paid_before:
        rows, earlier = _both(now, before)
        movers = sums(Grouping(table.seller[rows], table.names), rows, earlier).rows(_LEADING, counts=False)[:_LEADING]
    dated = months[months >= 0]
    calendar = by_calendar(months, "year" if len(dated) and np.ptp(dated) >= 36 else "month")
    paid_in = {row.key[0]: row for row in sums(calendar).rows(None, counts=False)}
    return SpendSummary(
        sums(by_value(CodedColumn(category.codes[now], category.values))).rows(_LEADING, counts=False),
        suppliers.rows(_LEADING, counts=False),
        [paid_in.get(label) or SpendRow([label], 0, 0, 0, 0, 0) for label in calendar.labels[:-1]],
        [row for row in movers if row.change],
        table.total(before) if paid_before else None,
        len(largest_first),
        whole and round(float(largest_first[:10][-1] / whole), 6),
        whole and int(np.argmax(largest_first >= _MOST_OF_IT * whole)) + 1,
    )


def _notes(table: DealingTable, period: Period, rows: Array, compare: bool) -> list[str]:
    notes, paid = [], table.paid[table.paid != NO_DAY]
    earlier = period.before()
    if period.first and earlier.first and len(paid):
        begins = date.fromordinal(int(paid.min()))
        if (
            month_of(begins) > month_of(earlier.first)
            and (compare or begins <= earlier.last)
            and not table.dated_by_year
        ):
            notes.append(f"The first payment on record is of {begins}, so the period before is not fully covered.")
    sources = table.columns["sources"]
    if old := _names(sources.values[code] for code in np.unique(sources.codes[rows[table.from_format_2[rows]]])):
        notes.append(f"An earlier version kept few categories and no other columns. Load these again: {some(old)}.")
    return notes


def _early_ends(table: DealingTable, period: Period, rows: Array) -> dict[int, date]:
    """Map each regular buyer of the rows, whose ledger stops well before the period does, to its last payment."""
    if table.dated_by_year:
        return {}
    last = np.zeros(len(table.ids), np.int32)
    np.maximum.at(last, table.buyer, table.paid)
    payments = np.bincount(table.buyer[rows], table.paid[rows] != NO_DAY, len(last))
    stopped = np.flatnonzero((payments >= _REGULAR) & (last < period.last.toordinal() - _QUIET_DAYS))
    return {buyer: date.fromordinal(last[buyer]) for buyer in sorted(stopped.tolist(), key=lambda b: -payments[b])}


def _about_early_ends(table: DealingTable, ends: dict[int, date]) -> list[str]:
    listed = some((f"{table.names[buyer]} on {day}" for buyer, day in ends.items()), 3)
    return [f"Payments on record stop before the period does, so a fall may be missing data: {listed}."] if ends else []


def _names(lists: Any) -> Sequence[str]:
    return sorted({name for names in lists for name in names})
