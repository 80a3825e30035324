"""A snapshot or a table of dealings that follows the product's own writes is just what a fresh read would give."""

from dataclasses import replace

import numpy as np
import pytest

from supplygraph.analysis.dealing_table import ROW_ARRAYS
from supplygraph.dispatch import execute
from supplygraph.graph import companies, known
from supplygraph.operations.load import repeats
from supplygraph.operations.requests.inference import RecommendRequest
from supplygraph.scoring.array_cache import ArrayCache
from supplygraph.session.dealings import dealing_table
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context

IDS = ["hotel-1", "hotel-5", "bakery-1", "farm-1", "laundry-1"]
RELATIONS = ["customers", "suppliers", "competitors", "owners"]


class Uncached(Session):
    cache = ArrayCache()


def contents(session):
    snapshot, table = Snapshot.of(session), dealing_table(session)
    catalogue = snapshot.catalogue
    arrays = [catalogue.vectors, catalogue.checksums, snapshot.groups, *snapshot.labels.columns.values()]
    arrays += [*(getattr(table, name) for name in ROW_ARRAYS), *(column.codes for column in table.columns.values())]
    return {
        "companies": (catalogue.ids, catalogue.names, [(c.id, c.description, c.sources) for c in catalogue.companies]),
        "edges": [(edge.key, edge.sources, edge.get("amount")) for edge in (*snapshot.edges, *snapshot.ownership)],
        "claims": dict(snapshot.claims),
        "table": (table.ids, table.names, [column.values for column in table.columns.values()]),
        "arrays": [np.nan_to_num(np.asarray(array, float), nan=-1).round(6).tolist() for array in arrays],
    }


def assert_as_if_read_afresh(graph, db, asked):
    fresh = Uncached(None, db.address)
    assert contents(graph._session) == contents(fresh)
    assert graph.recommend(asked) == execute(fresh, RecommendRequest, {"company": asked}, Context())
    fresh.close()


def change(graph, db, generator, ids, write):
    a, b = generator.choice(ids, 2, replace=False).tolist()
    kind, by = generator.integers(12), str(generator.choice(["Ann", "Bob"]))
    if kind < 6:
        give = (graph.accept, graph.reject, graph.unsure)[kind % 3]
        give(a, b, str(generator.choice(RELATIONS)), by=by)
    elif kind < 8:
        ids.append(new := f"{generator.choice(list('agz'))}-{len(ids)}")
        graph.add(new, "Sells rope and sails.")
    elif kind < 10:
        edge = {"source": a, "type": str(generator.choice(["supplies", "unrelated"])), "target": b}
        graph.load([edge], source=by)
    elif kind < 11:
        # The author's note is read twice, so that the second version takes back the claim of the first.
        for supplier in (ids[0], b):
            name = companies.find(graph._session.graph(), supplier).name
            graph.read(write(f"note of {a}.txt", f"Our suppliers include {name}."), about=a)
    elif generator.integers(2):
        db("MATCH (c:Company {id: $id}) SET c.name = c.name + 'x'", id=a)
    else:
        db("MATCH (a:Company {id: $a}), (b:Company {id: $b}) MERGE (a)-[:COMPETES]->(b)", a=a, b=b)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_random_histories(db, sample, write, seed):
    generator, ids = np.random.default_rng(seed), list(IDS)
    for step in range(16):
        for _ in range(generator.integers(1, 4)):
            change(sample, db, generator, ids, write)
        if step % 4 == 3:
            sample.close()  # so that it goes on from the cache on disk
        assert_as_if_read_afresh(sample, db, str(generator.choice(ids)))


def test_a_verdict_makes_nobody_read_the_whole_graph(db, sample, monkeypatch):
    for give in (sample.accept, sample.reject):  # Neo4j commits each new name of a property by itself
        give("hotel-1", "farm-1", "suppliers")
    first, total = sample.recommend("hotel-5", "suppliers")[0], sample.spend().total
    for module, name in ((companies, "read_all"), (known, "read_all"), (known, "read_without_lists")):
        monkeypatch.delattr(module, name)
    sample.reject("hotel-5", first.id, "suppliers")
    with db.connect() as other:
        for graph in (sample, other):
            assert first.id not in {found.id for found in graph.recommend("hotel-5", "suppliers")}
            assert graph.spend().total == total


@pytest.mark.parametrize(
    ("edit", "same_companies"),
    [
        ("MATCH (b:Company {id: 'farm-1'}) CREATE (c)-[:SUPPLIES]->(b)", True),
        ("SET c.rooms = true", False),
        ("SET c.embedding = [x IN c.embedding | -x]", False),
        ("REMOVE c.embedding", False),
        ("DETACH DELETE c", False),
    ],
)
def test_an_edit_in_cypher_keeps_the_catalogue_only_if_no_company_changes(db, sample, edit, same_companies):
    db("MATCH (c:Company {id: 'hotel-1'}) SET c.rooms = 1")
    before = Snapshot.of(sample._session).catalogue
    db(f"MATCH (c:Company {{id: 'hotel-1'}}) {edit}")
    assert (Snapshot.of(sample._session).catalogue is before) == same_companies
    assert_as_if_read_afresh(sample, db, "hotel-5")


def test_a_load_is_skipped_only_while_it_would_change_nothing(db, graph, write, monkeypatch):
    monkeypatch.setattr(repeats, "LEAST_BYTES", 0)
    ledger = write("ledger.csv", "Date,Buyer,Supplier,Amount\n2025-01-05,Us,Mill,10.5\n2025-01-06,Us,Us,2\n")
    graph.load(ledger)
    skipped, worked_out = graph.load(ledger), graph.load(ledger, dry_run=True)
    assert "nothing has changed" in skipped.notes[0]
    assert replace(skipped, notes=[], dry_run=True) == replace(worked_out, notes=[], warnings=[], companies=2)
    db("MATCH ()-[r:SUPPLIES]->() DELETE r")
    assert graph.load(ledger).edges_added == 1
    assert graph.load(write("ledger.csv", ledger.read_text().replace("10.5", "11.5"))).money.added == 11.5
