"""How an outage spreads, against the definition followed to the letter."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supplygraph.analysis.impact import reaching, spread
from supplygraph.analysis.lines import Line, baskets

COMPANIES = st.sampled_from("abcdefg")
PAIRS = st.tuples(COMPANIES, COMPANIES).filter(lambda pair: pair[0] != pair[1])
NETWORKS = st.dictionaries(PAIRS, st.none() | st.integers(-5, 50), min_size=4, max_size=20)
OUTAGES = st.sets(COMPANIES, min_size=1, max_size=2)


def share_at_risk(company, amounts, out, rounds):
    if company in out or not rounds:
        return float(company in out)
    bought = {seller: amount for (seller, buyer), amount in amounts.items() if buyer == company}
    weights = {seller: max(amount, 0) for seller, amount in bought.items() if amount is not None}
    weights = weights or dict.fromkeys(bought, 1)
    at_risk = sum(weight * share_at_risk(seller, amounts, out, rounds - 1) for seller, weight in weights.items())
    return at_risk / (sum(weights.values()) or 1)


@settings(max_examples=300)
@given(NETWORKS, OUTAGES, st.integers(1, 4), COMPANIES)
def test_shares_tiers_and_paths_agree_with_the_definition(amounts, out, tiers, buyer):
    held = baskets(Line(*pair, amount) for pair, amount in amounts.items())
    hits = spread(out, held, tiers)
    network = nx.DiGraph(pair for pair in amounts if pair[1] not in out)
    network.add_nodes_from("abcdefg")
    tier = nx.multi_source_dijkstra_path_length(network, out, cutoff=tiers)
    assert {id_: len(hit.path) - 1 for id_, hit in hits.items()} == {id_: n for id_, n in tier.items() if n}
    for id_, (path, share) in hits.items():
        assert share == pytest.approx(share_at_risk(id_, amounts, out, tiers))
        assert (path[0] in out, path[-1], nx.is_path(network, path)) == (True, id_, True)
    to_buyer = nx.shortest_path_length(network, target=buyer) if buyer in hits else {}
    on_the_way = {id_ for id_, steps in to_buyer.items() if id_ in tier and tier[id_] + steps <= tiers}
    assert reaching(buyer, out, hits, held, tiers) == on_the_way
