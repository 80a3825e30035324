"""Write `format-N.dump`, and beside it what the graph held and answered, with whichever version is imported.

python -m tests.promises.release d3e7352 tests.promises.make_graph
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
    if hasattr(graph, "merge"):  # from format 2 on
        graph.load(FILES / "twins.csv", FILES / "ledger.csv")
        graph.merge("Stonecrop Mill", "t-1", yes=True)
    graph.expand(top=3, save=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, supplygraph.connect(home=home) as made:
        try:
            build(made)
            (row,) = made.query(cypher="MATCH (f:SupplyGraphFormat) RETURN max(f.version) AS version")
            record = {"inferred": made.status().inferred_edges, "answers": answers(made), "contents": contents(made)}
        finally:
            made.down()
        made.backup(HERE / f"format-{row['version']}.dump")
        made.down()
    (HERE / f"format-{row['version']}.json").write_text(json.dumps(record, indent=1) + "\n")
