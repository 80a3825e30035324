"""A graph that a released version stored opens whole, and goes on working."""

import json

import pytest

import supplygraph
from supplygraph.graph.schema import FORMAT
from tests.promises.make_graph import HERE, answers, contents
from tests.support import Neo4j

FORMATS = range(1, FORMAT + 1)


def recorded(version):
    return json.loads((HERE / f"format-{version}.json").read_text())


@pytest.fixture(scope="module")
def restored(local_server):
    """Each format's dump, restored once."""
    copies = {}
    with supplygraph.connect(home=local_server.home) as graph:
        for version in FORMATS:
            graph.restore(HERE / f"format-{version}.dump", yes=True)
            assert contents(graph) == recorded(version)["contents"]
            assert [check.detail for check in graph.doctor() if not check.ok] == []
            with Neo4j(local_server.address) as database:
                copies[version] = database.copy()
    return copies


@pytest.fixture(params=FORMATS)
def stored(request, restored, db):
    db.paste(restored[request.param])
    return recorded(request.param)


def test_it_answers_as_it_did(stored, graph):
    assert (answers(graph), graph.status().inferred_edges) == (stored["answers"], stored["inferred"])
    assert len(graph.recommend("hotel-5", "suppliers")) == 3  # the saved --top
    assert graph.explain("Dune Hotel", "Barley & Rye").known[0].get("reviewed_by") == "buyer"


def test_expand_keeps_its_model_and_all_that_people_stated(stored, db, graph):
    models = "MATCH (m:SupplyGraphModel) RETURN m.relation, m.archive ORDER BY m.relation"
    before = db(models)
    result = graph.expand()
    assert (result.unchanged, result.created, result.embedded) == (stored["inferred"], 0, 0)
    assert (len(before), db(models)) == (3, before)
    assert graph.expand(full=True).outcome == "done"
    assert (contents(graph), answers(graph)) == (stored["contents"], stored["answers"])


def test_unload_takes_one_source_and_leaves_the_users_work(stored, db, graph):
    graph.unload("towns", yes=True)
    assert db(
        "MATCH (c:Company) WHERE 'firms' IN c.sources RETURN count(c.town), count(c.Staff), count(c.embedding)"
    ) == [(0, 14, 14)]
    graph.unload("contracts", yes=True)
    assert db("MATCH ({id: 'Barley & Rye'})-[r:SUPPLIES]->({id: 'Gannet Hotel'}) RETURN properties(r)") == [
        ({"sources": ["trade"]},)
    ]
    graph.unload("sample", yes=True)
    graph.unload("trade", yes=True)
    assert db.edges() == [
        ("Dune Hotel", "CONSUMES", "Barley & Rye"),
        ("Gannet Hotel", "NOT_CONSUMES", "Tern Brewery"),
        ("own-1", "SUPPLIES", "Harbour Bistro"),
    ]
    assert db("MATCH (c {owner: 'family'}), (b)-[:LOCATED_IN]->() RETURN c.name, b.name") == [
        ("Gannet Hotel", "Tern Brewery")
    ]
    assert graph.expand().outcome == "done"
