"""The user's own graph, reached by its address."""

import json
import re

import pytest

from supplygraph import InputError

OWN = """CREATE (mill:Supplier {no: 1, title: 'Birch Mill', about: 'Mills wheat into flour'}),
                (:Supplier {no: 2, title: 'Stone Mill', about: 'Grinds rye into flour'}),
                (:Supplier {title: 'No number'}),
                (bakery:Customer {no: 1, name: 'Alder Bakery', description: 'Bakes bread'}),
                (:Customer {no: 2, name: 'Fern Bakery', description: 'Bakes bread and cakes'}),
                (mill)-[:SUPPLIES_TO {spend: 5, date: date('2025-01-01')}]->(bakery),
                (mill)-[:SUPPLIES_TO {spend: 7, date: date('2025-02-01')}]->(bakery),
                (mill)-[:LOCATED_IN]->(:Town {name: 'Ryde'})"""
SUPPLIERS = (
    "attach --label Supplier --id-property no --text-property about --name-property title --edge SUPPLIES_TO=supplies"
)
CUSTOMERS = "attach --label Customer --id-property no --text-property description"


def theirs(db):
    nodes = db("""MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'SupplyGraph')
                  RETURN elementId(n), labels(n), properties(n)""")
    edges = db("MATCH ()-[r]->() RETURN elementId(r), type(r), properties(r)")
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in nodes + edges)


@pytest.mark.parametrize("order", [("Supplier", "Customer"), ("Customer", "Supplier")])
def test_two_labels_are_attached_inferred_on_and_given_back(db, order):
    db(OWN)
    before = theirs(db)
    assert "supplygraph attach" in db.cli("expand", status=1).stderr
    db.cli(*SUPPLIERS.split(), "--dry-run")
    assert theirs(db) == before
    assert "No number" in db.cli(*SUPPLIERS.split()).stderr
    assert "--id-prefix" in db.cli(*CUSTOMERS.split(), status=1).stderr
    db.cli(*CUSTOMERS.split(), "--id-prefix", "c")
    db.cli("expand")
    assert db("MATCH (a:Supplier)-[r:SUPPLIES]->(b:Customer) RETURN a.id, a.name, r.amounts, b.id") == [
        ("1", "Birch Mill", [5, 7], "c1")
    ]
    assert ("Alder Bakery",) in db("MATCH (:Supplier {no: 2})-[:INFERRED_SUPPLIES]->(b:Customer) RETURN b.name")
    assert json.loads(db.cli("expand").stdout)["outcome"] == "nothing to do"
    assert "attached node" in db.cli("merge", "1", "2", "--yes", status=1).stderr
    for source in order:
        db.cli("unload", source, "--yes")
    assert theirs(db) == before


def test_each_run_follows_their_changes(db, graph):
    db(OWN)
    graph.attach("Supplier", "no", "about", name_property="title", edge={"SUPPLIES_TO": "supplies"}, source="erp")
    graph.attach("Customer", "no", "description", id_prefix="c", source="erp")
    graph.load([{"id": "2", "description": "From a file"}], source="file")
    db("MATCH ()-[r:SUPPLIES_TO]->() DELETE r")
    db("MATCH (n:Supplier {no: 1}) SET n.about = 'Mills oats'")
    db("MATCH (n:Supplier {no: 1}) CREATE (:Supplier {no: 3, about: 'Eggs'})-[:SUPPLIES_TO]->(n)")
    db("MATCH (n:Customer {no: 2}) REMOVE n:Customer")
    assert graph.expand().embedded == 2
    assert db.edges() == [("3", "SUPPLIES", "1")]
    assert db("MATCH (c:Company) RETURN c.id, c.description ORDER BY c.id") == [
        ("1", "Mills oats"), ("2", "From a file"), ("3", "Eggs"), ("c1", "Bakes bread")
    ]  # fmt: skip
    assert db("MATCH (n {name: 'Fern Bakery'}) RETURN labels(n), size(keys(n))") == [([], 3)]


def test_nodes_that_are_companies_already_and_a_clash_of_names(db, graph):
    db("""CREATE (:Company {id: 1, name: 'A', text: 'Flour', description: 7})-[:SUPPLIES {mine: true}]->
                 (:Company {id: 2, name: 'B', text: 'Bread'})""")
    with pytest.raises(InputError) as refusal:
        graph.attach("Company", "id", "text")
    renamings = re.findall(r"MATCH .*", str(refusal.value))
    assert len(renamings) == 2
    for renaming in renamings:
        db(renaming)
    before = theirs(db)
    assert graph.attach("Company", "own_id", "text", edge="SUPPLIES=supplies").companies_added == 2
    assert graph.expand().created > 0
    assert [dependency.name for dependency in graph.exposure("B").known] == ["A"]
    graph.unload("Company", yes=True)
    assert theirs(db) == before


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("Suplier", "no", "about"), {}, "There are: .*Supplier"),
        (("Supplier`) DELETE n //", "no", "about"), {}, "No node has the label"),
        (("Supplier", "no", "abuot"), {}, "text_property= one of: about"),
        (("Supplier", "no", "about"), {"edge": "SUPPLIES_TO=likes"}, "not a type"),
        (("Supplier", "no", "about"), {"edge": "SUPPLIES_TO"}, "YOUR_TYPE=supplies"),
    ],
)
def test_mistakes_change_nothing(db, graph, arguments, options, message):
    db(OWN)
    with pytest.raises(InputError, match=message):
        graph.attach(*arguments, **options)
    assert db("MATCH (n) RETURN count(n)") == [(6,)]
