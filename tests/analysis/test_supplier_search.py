"""The search among a ledger's suppliers keeps its accuracy. This needs no server, and links names more crudely."""

import re
from datetime import date

import numpy as np
import pytest

from benchmarks.data import rows
from benchmarks.ledger_search import FIRST, LEDGER, cases, hit_rates
from supplygraph.analysis.dealing_table import CodedColumn, DealingTable, month_of
from supplygraph.analysis.payments import Payments
from supplygraph.analysis.supplier_search import SupplierSearch
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.money import Denomination
from supplygraph.domain.names import words
from supplygraph.finding.categories import CategoryIndex, without_codes
from supplygraph.session.embed import Embedder

LAST_DAY = "2011-09-30"


def plain(name):
    return re.sub(r"(ltd|limited|plc|llp)$", "", "".join(words(name)))


def table_of(ledger):
    ids, ends = np.unique([[plain(row["Supplier"]), plain(row["Entity"])] for row in ledger], return_inverse=True)
    categories, codes = np.unique([row["Expense Type"] for row in ledger], return_inverse=True)
    month = np.array([month_of(date.fromisoformat(row["Date"])) for row in ledger])
    unused, columns = np.zeros(len(ledger), dtype=bool), {"category": CodedColumn(codes, categories.tolist())}
    companies = ids.tolist(), ids.tolist(), Denomination(), 0, *ends.reshape(-1, 2).T
    return DealingTable(*companies, *[unused] * 4, month, *[unused] * 3, columns)


@pytest.mark.floors
@pytest.mark.usefixtures("data")
def test_the_supplier_that_was_hired_is_often_in_the_first_twenty():
    ledger, embed = rows(LEDGER), Embedder(DEFAULT_ENCODER).embed
    table = table_of([row for row in ledger if row["Date"] <= LAST_DAY])
    payments = Payments.of(table)
    index = CategoryIndex(payments.categories, embed(list(map(without_codes, payments.categories))), embed)
    search = SupplierSearch(payments, index)

    id_of = {name: plain(name) for name in {row[end] for row in ledger for end in ("Entity", "Supplier")}}
    found, paid = cases(ledger, id_of, LAST_DAY)

    def find(category, buyer, _):
        hits = search.find(category, ~table.companies(paid[buyer]), FIRST, table.row_of[buyer])
        return [table.ids[hit.row] for hit in hits]

    rates = hit_rates(find, found, paid)
    assert rates["find --for"] >= max(0.15, 1.5 * rates["by number of buyers"]), rates
