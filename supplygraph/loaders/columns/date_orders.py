"""This module settles whether the day, the month or the year comes first in a date such as `03/04/25`."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from functools import cached_property

from supplygraph.loaders import headers
from supplygraph.loaders.columns import dates
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable

_YEAR = timedelta(366)


class DateEvidence:
    """This is what the date columns of some tables show about their order. It is worked out only if it is needed."""

    def __init__(self, tables: Sequence[TextTable], options: ReadOptions) -> None:
        self._tables, self._named = tables, (options.date_column, options.start_column, options.end_column)

    @cached_property
    def orders(self) -> list[str]:
        """Return the orders that fit every date. There are none if the columns disagree."""
        cells: set[str] = set()
        for table in self._tables:
            named = list(map(table.named, self._named))
            for column in table.columns:
                if column in named or headers.may_hold_dates(column):
                    cells.update(table.column(column))
        return fitting(set(map(dates.without_time, cells)))


def fitting(texts: Iterable[str]) -> list[str]:
    """Return the orders in which all of these dates can be read. A text that is no date in any order is ignored."""
    readable = {orders for text in texts if (orders := dates.orders_of(text))}
    return [order for order in dates.ORDERS if all(order in orders for orders in readable)]


def plausible(orders: list[str], texts: Collection[str]) -> list[str]:
    """Drop `ymd` from several orders, unless the dates look as if their year came first.

    Most dates such as `25/01/15` can be read year first, and few are meant so. The sign is that year first keeps them
    close together and out of the future, while the other orders scatter them over years.
    """
    if "ymd" not in orders or len(orders) == 1:
        return orders
    days = {order: [span.first for text in texts if (span := dates.read(text, order))] for order in orders}
    lengths = {order: max(found) - min(found) for order, found in days.items()}
    year_first, horizon = lengths.pop("ymd"), date.today() + _YEAR
    scattered = all(length > max(year_first, _YEAR) or max(days[order]) > horizon for order, length in lengths.items())
    return orders if scattered and max(days["ymd"]) <= horizon else list(lengths)
