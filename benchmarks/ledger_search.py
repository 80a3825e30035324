"""Whether `find CATEGORY --for BUYER` names the supplier that the buyer went on to hire. Needs the public ledger.

The ledger is loaded up to a day. A case is a supplier that a buyer first paid after that day, and that another buyer
had paid before. The phrase is the category of that first payment. Suppliers that the buyer had paid are struck off
the answer, and the case is a hit if the supplier is among the first 20 that remain.

    python -m benchmarks.ledger_search [LAST DAY LOADED [LAST DAY OF THE CASES]]
"""

from __future__ import annotations

import csv
import sys
import warnings
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

import supplygraph
from benchmarks.data import DATA, rows
from benchmarks.report import table
from benchmarks.stage import own_server
from supplygraph.domain.limits import TOP
from supplygraph.support.errors import SupplyGraphWarning

LEDGER = DATA / "ledger" / "uk-2010-2012.csv.gz"
FIRST = 20


class Case(NamedTuple):
    buyer: str
    category: str
    supplier: str


def load_until(graph, folder, ledger, last_day):
    """Load the earlier payments, and return the id of each name in the whole ledger that the graph then knows."""
    with (folder / "ledger.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(ledger[0]))
        writer.writeheader()
        writer.writerows(row for row in ledger if row["Date"] <= last_day)
    graph.load(folder / "ledger.csv")
    names = sorted({row[end] for row in ledger for end in ("Entity", "Supplier")})
    return {name: m.id for name, m in zip(names, graph.match(names), strict=True) if m.status == "matched"}


def cases(ledger, id_of, last_day):
    """Return the cases, and whom each buyer had paid."""
    paid, first = defaultdict(set), {}
    for row in sorted(ledger, key=lambda row: row["Date"]):
        buyer, supplier = id_of.get(row["Entity"]), id_of.get(row["Supplier"])
        if buyer and supplier and row["Date"] <= last_day:
            paid[buyer].add(supplier)
        elif buyer in paid and supplier not in paid[buyer] and any(map(str.isalnum, row["Expense Type"])):
            first.setdefault((buyer, supplier), row["Expense Type"])
    sellers = set().union(*paid.values())
    found = [Case(buyer, category, supplier) for (buyer, supplier), category in first.items()]
    return [case for case in found if case.supplier in sellers and case.supplier != case.buyer], paid


def hit_rates(find, found, paid):
    """Return the share of hits for `find`, which gives ids, for an order by number of buyers, and for a random one."""
    buyers = Counter(supplier for suppliers in paid.values() for supplier in suppliers)
    answers, hits = {}, []
    for buyer, category, supplier in found:
        if (buyer, category) not in answers:
            answer = find(category, buyer, min(FIRST + len(paid[buyer]), TOP))
            answers[buyer, category] = [id_ for id_ in answer if id_ not in paid[buyer]][:FIRST]
        counts = np.array([number for other, number in buyers.items() if other not in paid[buyer]])
        by_buyers = (FIRST - (counts > buyers[supplier]).sum()) / (counts == buyers[supplier]).sum()
        hits.append((supplier in answers[buyer, category], np.clip(by_buyers, 0, 1), FIRST / len(counts)))
    return dict(zip(("find --for", "by number of buyers", "by chance"), np.mean(hits, axis=0).tolist(), strict=True))


def main(last_day="2011-09-30", end="9999"):
    ledger = [row for row in rows(LEDGER) if row["Date"] <= end]
    with own_server() as server, supplygraph.connect(home=server.home) as graph:
        found, paid = cases(ledger, load_until(graph, server.home, ledger, last_day), last_day)
        rates = hit_rates(lambda text, buyer, top: [c.id for c in graph.find(text, for_=buyer, top=top)], found, paid)
    table(f"{len(found)} cases as of {last_day}", ["order", f"in the first {FIRST}"], rates.items())


if __name__ == "__main__":
    warnings.simplefilter("ignore", SupplyGraphWarning)
    main(*sys.argv[1:])
