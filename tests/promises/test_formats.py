"""A graph that a released version stored opens whole, and goes on working."""

import json

import pytest

import supplygraph
from supplygraph.graph import records
from supplygraph.graph.schema import FORMAT
from tests.promises import release
from tests.promises.make_graph import HERE, answers, contents, news, spending
from tests.support import Neo4j

FORMATS = range(1, FORMAT + 1)
pytestmark = pytest.mark.slow  # each restore stops and starts the server


def recorded(version):
    return json.loads((HERE / f"format-{version}.json").read_text())


def comparable(items):
    """Format 3 adds `categories` and `paid_for`, and drops an `Amount` that stands beside `amount`."""
    parsed = list(map(json.loads, items))
    for *_, properties in parsed:
        for name in ("categories", "paid_for", *(["Amount"] if "amount" in properties else [])):
            properties.pop(name, None)
    return sorted(json.dumps(item, sort_keys=True) for item in parsed)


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


def test_its_verdicts_begin_the_history_and_can_be_disputed(stored, graph):
    stored_before = graph.verdicts()
    given = {(verdict.company_name, verdict.verdict, verdict.by, verdict.state) for verdict in stored_before}
    assert given >= {("Dune Hotel", "yes", "buyer", "stands"), ("Gannet Hotel", "no", "buyer", "stands")}
    assert graph.reject("Dune Hotel", "Barley & Rye", "suppliers", by="auditor").state == "disputed"
    assert len(graph.verdicts()) == len(stored_before) + 1


def test_expand_refits_its_model_and_keeps_all_that_people_stated(stored, db, graph):
    seen = "MATCH (a)-[r]->(b) WHERE r.run IS NOT NULL RETURN a.id + type(r) + b.id, r.first_seen"
    before = dict(db(seen))
    result, read = graph.expand(), len(db("MATCH ()-[r {calibration: 'read'}]->() RETURN r.rank"))
    assert (result.unchanged + result.updated + result.removed + read, result.embedded) == (stored["inferred"], 0)
    assert len(before.items() & dict(db(seen)).items()) == result.unchanged + result.updated > 0
    assert graph.expand().outcome == "nothing to do"
    assert graph.expand(full=True).outcome == "done"
    assert (comparable(contents(graph)), answers(graph)) == (comparable(stored["contents"]), stored["answers"])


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
    for source in {"trade", "ledger", "payments", "audit", "totals", "quote", "bill", "Farm"} & set(
        graph.status().sources
    ):
        graph.unload(source, yes=True)
    assert [edge for edge in db.edges() if edge[0] != "hotel-5"] == [
        ("Dune Hotel", "CONSUMES", "Barley & Rye"),
        ("Gannet Hotel", "NOT_CONSUMES", "Tern Brewery"),
        ("own-1", "SUPPLIES", "Harbour Bistro"),
    ]
    assert db("MATCH (c {owner: 'family'}), (b)-[:LOCATED_IN]->() RETURN c.name, b.name") == [
        ("Gannet Hotel", "Tern Brewery")
    ]
    assert graph.expand().outcome == "done"


def test_verdicts_that_a_merge_of_format_2_displaced_come_back(restored, db, graph):
    db.paste(restored[2])
    moved = [["t-1", "Gannet Hotel", "customers", True, "Ann", "2025-01-02T00:00:00+00:00"]]
    moved += [["Stonecrop Mill", "Gannet Hotel", "customers", False, "Bob", "2025-01-01T00:00:00+00:00"]]
    db("CREATE (:SupplyGraphMergedVerdicts {json: $json})", json=json.dumps(moved))
    db(
        "MATCH (a {id: 'Stonecrop Mill'}), (b {id: 'Gannet Hotel'}) CREATE (a)-[:SUPPLIES "
        "{sources: ['review'], reviewed_by: 'Ann', reviewed_at: datetime('2025-01-02T00:00Z')}]->(b)"
    )
    graph.unmerge("t-1")
    assert {(v.id, v.verdict, v.state) for v in graph.verdicts("Gannet Hotel") if v.by != "buyer"} == {
        ("t-1", "yes", "stands"),
        ("Stonecrop Mill", "no", "stands"),
    }


@pytest.fixture
def format_1(restored, db):
    db.paste(restored[1])
    return recorded(1)


def test_reading_migrates_nothing(format_1, db, graph):
    assert graph.unload("towns", dry_run=True).replaced == {"town": 13}
    graph.recommend("hotel-5")
    assert db("MATCH (f:SupplyGraphFormat) RETURN f.version") == [(1,)]


@pytest.mark.parametrize("batches", [0, 1])
def test_a_killed_migration_is_finished_by_the_next_job(format_1, restored, db, graph, monkeypatch, batches):
    kept = "MATCH (r:SupplyGraphRecord) RETURN properties(r) ORDER BY r.of"
    graph.expand()
    expected, write = db(kept), records.write_only

    def die(writer, rows):
        write(writer, rows[: 30 * batches])
        raise KeyboardInterrupt

    db.paste(restored[1])
    with monkeypatch.context() as patch:
        patch.setattr(records, "write_only", die)
        with pytest.raises(KeyboardInterrupt):
            graph.expand()
    assert answers(graph) == format_1["answers"]
    graph.expand()
    assert (db(kept), contents(graph)) == (expected, format_1["contents"])


def test_after_the_migration_sources_own_their_values(format_1, db, graph, write):
    before = contents(graph)
    graph.load(write("more.csv", "name,description,town,owner\nGannet Hotel,An inn,Elsewhere,a chain\n"))
    assert db("MATCH (c {id: 'Gannet Hotel'}) RETURN c.description, c.owner") == [("An inn", "family")]
    graph.unload("more", yes=True)
    assert contents(graph) == before
    graph.load(HERE / "files" / "contracts.csv")
    assert db("MATCH ()-[r {product: 'bread'}]->() RETURN r.amount, toString(r.dates[0])") == [(1200, "2020-01-01")]


def test_a_merge_that_format_2_stored_can_be_taken_back(restored, db, graph):
    db.paste(restored[2])
    graph.unmerge("t-1")
    assert db("MATCH (c {id: 't-1'})-[r:SUPPLIES]->() RETURN c.founded, r.amounts") == [(1850, [100.5, 50.0])]


def test_the_checkpoints_that_format_2_stored_give_the_same_digest(restored, db, graph):
    db.paste(restored[2])
    assert {"confirmed", "refuted", "new"} <= {row[0] for row in recorded(2)["news"]}
    assert news(graph) == recorded(2)["news"]


def test_the_dealings_of_format_2_keep_their_totals_before_during_and_after_the_migration(
    restored, db, graph, caplog, write
):
    shown = "MATCH (a)-[r]->(b) WHERE r.amount IS NOT NULL RETURN a.id, type(r), b.id, r.amount, r.dates, r.amounts"
    db.paste(restored[2])
    edges, before = sorted(db(shown)), graph.spend(by=["supplier", "buyer"], since="all")
    assert (before.edited, "Load these again" in before.notes[-1]) == (0, True)
    assert {tuple(row.key): row.amount for row in before.rows}["Stonecrop Mill", "Morning Loaf"] == 150.5
    on_edges = sum(amount for _, kind, _, amount, *_ in edges if kind in ("SUPPLIES", "CONSUMES"))
    assert before.total + before.outside == on_edges  # ended contracts are outside
    db("MATCH (f:SupplyGraphFormat) SET f.version = 3, f.migrating = 2")  # as a kill would leave it
    assert graph.spend(by=["supplier", "buyer"], since="all") == before
    graph.add("Reed Hotel", "A hotel")
    assert "ledger, payments" in caplog.text
    assert (sorted(db(shown)), graph.spend(by=["supplier", "buyer"], since="all")) == (edges, before)
    assert (
        db("""MATCH ()-[r]->() WHERE r.amount IS NOT NULL
                 AND (r.Amount IS NOT NULL OR size(r.dates) <> size(coalesce(r.categories, []))) RETURN r""")
        == []
    )
    graph.load(write("copy.csv", (HERE / "files" / "april.csv").read_text()), source="payments")
    assert graph.spend(since="all").total == before.total
    assert graph.spend(since="all", where_edge="category=Linen hire").total == 90


def test_the_dealings_that_format_3_stored_give_the_same_spend(restored, db, graph):
    db.paste(restored[3])
    assert spending(graph) == recorded(3)["spending"] != []


@pytest.mark.parametrize(("commit", "version"), [("d3e7352", 2), ("7dd5981", 3)])
def test_a_release_refuses_the_next_format_and_changes_nothing(restored, db, tmp_path, commit, version):
    db.paste(restored[version])
    before, old = db.copy()[1:], release.unpack(commit, tmp_path)
    for command in (["expand"], ["load", HERE / "files" / "towns.csv"], ["unload", "towns", "--yes"]):
        done = release.run(old, "supplygraph", *command, environment=db.environment, capture_output=True)
        assert (done.returncode, done.stderr.count("\n"), f"has format {version}" in done.stderr) == (1, 1, True)
    assert db.copy()[1:] == before
