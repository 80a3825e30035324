"""`impact` and `exposure` on random small networks, against the definitions followed to the letter."""

from datetime import date

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supplygraph.analysis.dealing_table import CodedColumn, DealingTable, Period
from supplygraph.analysis.exposure import Surroundings
from supplygraph.analysis.impact import reaching, spread
from supplygraph.analysis.links import SupplyNetwork
from supplygraph.analysis.paths import Paths
from supplygraph.domain.money import Denomination

IDS = "abcdefg"
COMPANIES = st.sampled_from(IDS)
PAIRS = st.tuples(COMPANIES, COMPANIES).filter(lambda pair: pair[0] != pair[1])
NETWORKS = st.dictionaries(PAIRS, st.none() | st.integers(-5, 50) | st.just(1000), min_size=4, max_size=20)
OUTAGES = st.sets(COMPANIES, min_size=1, max_size=2)


def network_of(amounts):
    seller, buyer = np.array([[IDS.index(id_) for id_ in pair] for pair in amounts]).T
    zeros = np.zeros(len(amounts), int)
    columns = {"category": CodedColumn(zeros, [""]), "sources": CodedColumn(zeros, [("test",)])}
    rows = seller, buyer, np.array(list(amounts.values()), float), *[zeros] * 4, *[zeros > 0] * 3
    table = DealingTable(IDS, IDS, Denomination(), 0, *rows, columns)
    return SupplyNetwork(table, zeros == 0, Period(None, date.today(), date.today()))


def at_risk(company, amounts, out, rounds):
    """Return the amount and the share, or None for both."""
    if company in out or not rounds:
        return None, 1 if company in out else None
    bought = {a: max(amount, 0) for (a, b), amount in amounts.items() if b == company and amount is not None}
    sold = sum(amount or 0 for (a, _), amount in amounts.items() if a == company)
    shares = {seller: at_risk(seller, amounts, out, rounds - 1)[1] for seller in bought}
    parts = [bought[seller] * share for seller, share in shares.items() if share is not None]
    return (sum(parts), sum(parts) / (max(sum(bought.values()), 0.4 * sold) or 1)) if parts else (None, None)


@settings(max_examples=300)
@given(NETWORKS, OUTAGES, st.integers(1, 4), COMPANIES)
def test_amounts_shares_tiers_and_paths_agree_with_the_definition(amounts, out, tiers, buyer):
    network = network_of(amounts)
    losses = spread(out, network, tiers)
    graph = nx.DiGraph(pair for pair in amounts if pair[1] not in out)
    graph.add_nodes_from(IDS)
    tier = nx.multi_source_dijkstra_path_length(graph, out, cutoff=tiers)
    assert {id_: len(loss.path) - 1 for id_, loss in losses.items()} == {id_: n for id_, n in tier.items() if n}
    for id_, (path, through, share) in losses.items():
        assert (sum(through.values()) if through else None, share) == pytest.approx(at_risk(id_, amounts, out, tiers))
        assert all(0 <= part <= max(amounts[seller, id_], 0) for seller, part in through.items())
        assert (path[0] in out, path[-1], nx.is_path(graph, path)) == (True, id_, True)
    to_buyer = nx.shortest_path_length(graph, target=buyer) if buyer in losses else {}
    on_the_way = {id_ for id_, steps in to_buyer.items() if id_ in tier and tier[id_] + steps <= tiers}
    assert reaching(buyer, out, losses, network, tiers) == on_the_way


@settings(max_examples=300)
@given(NETWORKS, st.integers(1, 4), COMPANIES)
def test_the_parts_of_an_exposure_add_up_and_none_exceeds_what_is_paid(amounts, tiers, company):
    around = Surroundings(company, network_of(amounts), Paths([company], 0), dict(zip(IDS, IDS, strict=True)), tiers)
    known = around.known()
    paid = [amount for (_, buyer), amount in amounts.items() if buyer == company and amount is not None]
    assert around.total == (sum(paid) if paid else None)
    groups = around.groups(known, dict(zip(IDS, ["TW", "tw", "GB", "", "", "FR", "GB"], strict=True)))
    for tier in range(1, tiers + 1):
        whole = sum(found.amount or 0 for found in known if found.tier == tier)
        assert sum(group.amount or 0 for group in groups if group.tier == tier) == pytest.approx(whole)
        assert whole <= sum(max(amount, 0) for amount in paid) + 1e-4
        assert len([group for group in groups if group.tier == tier and group.value in ("TW", "tw")]) <= 1
    for found in (found for found in known if found.tier > 1):
        assert sum(part.amount or 0 for part in found.through) == pytest.approx(found.amount or 0, abs=1e-4)
    for point in around.choke_points(known, []):
        assert point.amount == pytest.approx(at_risk(company, amounts, {point.id}, tiers)[0], abs=1e-4)
