"""Write `format-N.dump`, and beside it what the graph held and answered, with whichever version is imported.

python -m tests.promises.release COMMIT tests.promises.make_graph
"""

import json
import tempfile
from pathlib import Path

import neo4j

import supplygraph

HERE = Path(__file__).parent
FILES = HERE / "files"
EDITS = [
    "MATCH (c:Company {id: 'Gannet Hotel'}) SET c.owner = 'family', c.visited = date('2025-04-01')",
    "MATCH (c:Company {id: 'Morning Loaf'}) SET c.description = 'Bakery of croissants and brioche for hotels.'",
    "MATCH (c:Company {id: 'Keel Boatworks'}) REMOVE c.town",
    "CREATE (:Company {id: 'own-1', name: 'Wick Candles', description: 'Makes table candles for restaurants.'})",
    "MATCH (a:Company {id: 'own-1'}), (b:Company {id: 'Harbour Bistro'}) CREATE (a)-[:SUPPLIES {note: 'by hand'}]->(b)",
    "MATCH (c:Company {id: 'Tern Brewery'}) CREATE (:Region {name: 'North'})<-[:LOCATED_IN]-(c)",
    "MATCH (:Company {id: 'Halyard Rigging'})-[r:SUPPLIES]->() DELETE r",
]
ASKED = [("hotel-5", "suppliers"), ("Marram Guest House", "suppliers"), ("bakery-1", "competitors")]
CONTENTS = """
    MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'SupplyGraph')
    RETURN [labels(n), n {.*, embedding: size(n.embedding)}] AS item
    UNION ALL
    MATCH (a)-[r]->(b) WHERE r.run IS NULL AND type(r) <> 'DESCRIBED_LIKE'
    RETURN [a.id, type(r), coalesce(b.id, b.name), properties(r)] AS item"""


def contents(graph):
    """All that people stated or made."""
    return sorted(json.dumps(row["item"], sort_keys=True) for row in graph.query(cypher=CONTENTS))


def answers(graph):
    """By TSR, whose results no later version may change."""
    return [[found.id for found in graph.recommend(*asked, scorer="tsr-e")] for asked in ASKED]


def build(graph):
    sample = Path(supplygraph.__file__).parent / "loaders" / "sample"
    graph.load(sample / "companies.csv", sample / "relationships.csv", source="sample")
    graph.load(FILES / "firms.csv", FILES / "trade.csv")
    graph.load(FILES / "towns.csv")
    graph.load(FILES / "contracts.csv")
    graph.add("Dune Hotel", "A small seaside hotel with a restaurant.")
    graph.accept("Dune Hotel", "Barley & Rye", "suppliers", by="buyer")
    graph.reject("Gannet Hotel", "Tern Brewery", "suppliers", by="buyer")
    uri, *login = graph.env().values()
    with neo4j.GraphDatabase.driver(uri, auth=tuple(login)) as driver:
        for edit in EDITS:
            driver.execute_query(edit)
        if hasattr(graph, "merge"):
            add_what_format_2_brought(graph, driver)
    if hasattr(graph, "spend"):
        add_what_format_3_brought(graph)
    graph.expand(top=3, save=True)


def add_what_format_2_brought(graph, driver):
    """Add ledgers that overlap, a merge that moves an edge of the user's, attached nodes and a history."""
    graph.load(FILES / "twins.csv", FILES / "ledger.csv")
    graph.load(FILES / "april.csv", FILES / "may.csv", source="payments")
    graph.load(FILES / "audit.csv", FILES / "totals.csv", yes=True)
    driver.execute_query("MATCH (c:Company {id: 't-1'}), (r:Region) CREATE (c)-[:MILLS_IN {since: 1850}]->(r)")
    graph.merge("Stonecrop Mill", "t-1", yes=True)
    driver.execute_query(
        "CREATE (:Farm {code: 1, name: 'Upper Farm', about: 'Grows wheat.'})-[:DELIVERS {amount: 40}]->"
        "(:Farm {code: 2, name: 'Lower Farm', about: 'Keeps dairy cattle.'})"
    )
    graph.attach("Farm", "code", "about", id_prefix="own-farm-", edge="DELIVERS=supplies")
    graph.expand(top=3)
    first, second = graph.recommend("hotel-5", "suppliers", top=2)
    graph.accept("hotel-5", first.id, "suppliers", by="buyer")
    graph.reject("hotel-5", second.id, "suppliers", by="buyer")


def add_what_format_3_brought(graph):
    """Add categories, a currency, an undated amount that supersedes another, a claim that was read, and a dispute."""
    graph.load(FILES / "abroad.csv", source="payments")
    graph.load([{"supplier": "Keel Boatworks", "customer": "Harbour Bistro", "amount": 10}], source="quote")
    graph.load(
        [{"supplier": "Keel Boatworks", "customer": "Harbour Bistro", "amount": 12}], source="bill", replace=True
    )
    graph.read(FILES / "report.txt", about="Dune Hotel")
    graph.accept("Harbour Bistro", "Tern Brewery", "competitors", by="buyer", comment="Both serve lunch.")
    graph.reject("Harbour Bistro", "Tern Brewery", "competitors", by="auditor")


def spending(graph):
    if not hasattr(graph, "spend"):
        return None
    return [[*row.key, row.amount] for row in graph.spend(by=["buyer", "category"], since="all", as_of="2026").rows]


def news(graph):
    """Return what the stored checkpoints say has happened since the graph was made."""
    if not hasattr(graph, "digest"):
        return None
    rows = graph.digest(since="2000").to_rows()
    return [[row["change"], row["company"], row["relation"], row["id"], row["confidence"]] for row in rows]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, supplygraph.connect(home=home) as made:
        try:
            build(made)
            (row,) = made.query(cypher="MATCH (f:SupplyGraphFormat) RETURN max(f.version) AS version")
            record = {"inferred": made.status().inferred_edges, "answers": answers(made), "contents": contents(made)}
            record |= {"news": news(made), "spending": spending(made)}
        finally:
            made.down()
        made.backup(HERE / f"format-{row['version']}.dump")
        made.down()
    (HERE / f"format-{row['version']}.json").write_text(json.dumps(record, indent=1) + "\n")
