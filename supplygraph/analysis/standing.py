"""Which of a company's known partners are current, and which are former ones."""

from datetime import date
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.dealing_table import DealingTable
from supplygraph.analysis.links import SupplyNetwork


class Standing(NamedTuple):
    """A partner that is neither current nor former has no known link, or one that has not begun."""

    current: bool = False
    last_seen: date | None = None
    """Only a former partner has this."""


def default_network(table: DealingTable, company: str, *, upstream: bool = True) -> SupplyNetwork:
    """Return the company's own links, in the period that `exposure` would choose for it today."""
    its_dealings = table.companies([company])[table.buyer if upstream else table.seller]
    return SupplyNetwork(table, its_dealings, table.period(date.today(), None, its_dealings), upstream=upstream)


def standings(table: DealingTable, company: str, *, upstream: bool = True) -> dict[str, Standing]:
    """Return the standing of each of a company's known suppliers, or looking downstream of its customers."""
    network = default_network(table, company, upstream=upstream)
    current = np.unique((table.seller if upstream else table.buyer)[network.rows([company])]).tolist()
    former = {link.supplier if upstream else link.buyer: Standing(False, link.last_seen) for link in network.lapsed()}
    return former | {table.ids[row]: Standing(True) for row in current}
