"""Whether replacements and inferred competitors are in the same trade. Needs the public data, but no server.

Sector and industry are hidden from the product, and the industry then judges its answers. Usage: `[SECTION...]`.
"""

from __future__ import annotations

import sys
import zlib
from dataclasses import replace
from datetime import date
from unittest.mock import Mock, patch

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import network, real_network
from benchmarks.report import seconds, table
from supplygraph.analysis.dealing_table import CodedColumn, DealingTable
from supplygraph.analysis.links import SupplyNetwork
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.operations.impact.stand_ins import advise
from supplygraph.scoring.arrays import Pairs, blocks
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.scoring.trade_likeness import shortlist
from supplygraph.session.snapshot import Snapshot

HALVES = {"tuned on": 0, "untouched half": 1, "all": None}


def supply_network(catalogue, links):
    """Make a network of undated and unpriced (seller, buyer, category) links."""
    sellers, buyers, categories = zip(*links, strict=True)
    values, codes = np.unique(categories, return_inverse=True)
    zeros, never = np.zeros(len(links), np.int64), np.zeros(len(links), bool)
    ends = (np.array([catalogue.row_of[id_] for id_ in end]) for end in (sellers, buyers))
    columns = {"category": CodedColumn(codes, values.tolist()), "sources": CodedColumn(zeros, [()])}
    dealings = DealingTable(
        catalogue.ids, catalogue.names, None, 0, *ends, zeros * np.nan, *[zeros] * 3, zeros - 1, *[never] * 3, columns
    )
    return SupplyNetwork(dealings, ~never, dealings.period(date(2025, 1, 1), None))


def advice(snapshot, supply, buyers, down):
    """Call `advise` as for a graph that has no inferred edges."""
    with patch("supplygraph.graph.inferred.competitors", return_value=[]):
        return advise(Mock(), snapshot, supply, buyers, {*down, *buyers})


def unlabelled(catalogue):
    return Catalogue([replace(c, properties={}) for c in catalogue.companies], catalogue.vectors, catalogue.encoder)


def half_of(catalogue, half):
    return np.array([row for row, id_ in enumerate(catalogue.ids) if half in (None, zlib.crc32(id_.encode()) % 2)])


def offered(catalogue, rows):
    """Put each company out in turn, as the only supplier of a made-up buyer, and collect its replacements."""
    buyer = replace(catalogue.companies[0], id="\uffff", name="Buyer", description="", properties={})
    vectors = np.vstack([catalogue.vectors, np.zeros_like(catalogue.vectors[:1])])
    snapshot, found = Snapshot(Catalogue([*catalogue.companies, buyer], vectors), []), []
    for row in rows.tolist():
        supply = supply_network(snapshot.catalogue, [(catalogue.ids[row], buyer.id, "")])
        calls = advice(snapshot, supply, [buyer.id], [catalogue.ids[row]])[buyer.id].replacements
        found += [(row, catalogue.row_of[call.id], 1) for call in calls]
    return Pairs(*np.array(found).T)


def judged(catalogue, pairs, rows):
    """Return the share of pairs within one industry, and the share of `rows` that have a pair."""
    pairs = pairs.where(np.isin(pairs.at, rows))
    industry = np.array([company.properties.get("industry", company.id) for company in catalogue.companies])
    return float((industry[pairs.at] == industry[pairs.to]).mean()), len(set(pairs.at.tolist())) / len(rows)


def replacements():
    catalogue = network("disclosed").catalogue
    every = half_of(catalogue, None)
    nearest = shortlist(catalogue, every, catalogue.described).top(3)
    methods = {
        "three nearest at a centred cosine of 0.4": nearest.where(nearest.value >= 0.4),
        "replacements": offered(unlabelled(catalogue), every),
    }
    rows = [
        [title, *("{:.3f}, {:.3f}".format(*judged(catalogue, pairs, half_of(catalogue, h))) for h in HALVES.values())]
        for title, pairs in methods.items()
    ]
    table("Share in the same industry, share of companies given one", ["", *HALVES], rows)


def rivals(catalogue, rows):
    """Return the first three inferred competitors of each company, in a graph with no known edge."""
    scorer, task = SCORERS["evidence"], Snapshot(catalogue, []).task(Relation.COMPETITORS, Settings())
    inferrer, found = Inferrer(scorer, task, Model.fit(scorer, task)), []
    for block in blocks(rows, inferrer.ranker.block_size):
        pairs = inferrer.offers(catalogue.queries(block), 3)[1]
        found.append(pairs._replace(at=block[pairs.at]))
    return Pairs.joined(found)


def competitors():
    catalogue = network("disclosed").catalogue
    pairs = rivals(unlabelled(catalogue), half_of(catalogue, None))
    shares = [judged(catalogue, pairs, half_of(catalogue, half))[0] for half in HALVES.values()]
    table("Share of the first three competitors in the same industry", list(HALVES), [shares])


def speed():
    companies, vectors, edges = real_network(36_000)
    rows = []
    for count in (1, 100, 2000):
        snapshot = Snapshot(Catalogue(companies, vectors), edges)
        supply = supply_network(snapshot.catalogue, [(edge.source, edge.target, "") for edge in edges])
        out = sorted({edge.source for edge in edges})[:count]
        buyers = {buyer for id_ in out for buyer in supply.dependants(id_)} - set(out)
        rows.append([len(out), len(buyers), *(seconds(advice, snapshot, supply, buyers, out) for _ in range(2))])
    table("Seconds for advice among 36,000 companies", ["out", "buyers", "first call", "second call"], rows)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (replacements, competitors, speed)}
    with threadpool_limits(1):
        for section in sys.argv[1:] or sections:
            sections[section]()
