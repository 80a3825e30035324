"""Each library query, and exposure, on a small graph with planted answers."""

from itertools import product

import py2neo
import pytest

from supplygraph.cypher import library
from supplygraph.domain.relations import Relation
from supplygraph.operations.demo import sample_files
from supplygraph.support.errors import InputError

KNOWN = """source,target,type
a,b,supplies
c,b,buys from
a,r,supplies
b,r,competes
r,c,supplies
a,x,supplies
x,b,supplies
a,b,unrelated
"""
INFERRED = [
    ("c", "SUPPLIES", "d", 0.5, "b", "c"),
    ("d", "CONSUMES", "c", 0.8, "c", "b"),
    ("d", "SUPPLIES", "e", 0.5, "r", "c"),
    ("b", "COMPETES", "x", 0.4, "b", "r"),
]
BASES = "known", "rejected", "read", "inferred"
ABOUT_B, FIRST_HALF = {"company": "B"}, {"since": "2024", "as_of": "2024-06"}


@pytest.fixture
def planted(db, graph, write):
    firms = write("firms.csv", "id,name,description\n" + "".join(f"{n},{n.upper()},Firm {n}\n" for n in "abcderxz"))
    graph.load(firms, write("links.csv", KNOWN))
    graph.reject("x", "b", "customers")
    db("MATCH ({id: 'c'})-[r:CONSUMES]->() SET r.amount = 300")
    db("MATCH ({id: 'r'})-[r:SUPPLIES]->() SET r.amount = 100, r.since = date('2023-01-01')")
    db("MATCH ()-[r:SUPPLIES]->({id: 'r'}) SET r.until = date('2019-12-31')")
    db("CREATE (:SupplyGraphRun {id: 'last', number: 9, outcome: 'done', started: datetime('2026-02-01')})")
    for a, kind, b, confidence, similar, related in INFERRED:
        db(
            f"""MATCH (a {{id: $a}}), (b {{id: $b}}), (s {{id: $similar}}), (t {{id: $related}})
            CREATE (a)-[:INFERRED_{kind} {{confidence: $confidence, calibration: 'known', rank: 1, reason: 'planted',
              route_similar: [s.id], route_related: [t.id], route_strength: [0.7], route_count: 1, run: 'last',
              first_seen: datetime(CASE b.id WHEN 'e' THEN '2026-02-01' ELSE '2026-01-01' END)}}]->(b)
            WITH [[a, s], [t, b]] AS hops UNWIND hops AS hop WITH hop[0] AS x, hop[1] AS y WHERE x <> y
            MERGE (x)-[:DESCRIBED_LIKE]-(y)""",
            **{"a": a, "b": b, "confidence": confidence, "similar": similar, "related": related},
        )
    return graph


ANSWERS = [
    (
        "profile",
        {"company": "B"},
        "known_customers known_suppliers known_competitors inferred_competitors",
        [(1, 1, 1, 1)],
    ),
    ("likely-customers", {"company": "C"}, "name confidence inferred_for", [("D", 0.8, "D")]),
    ("likely-customers", {"company": "C", "min_confidence": 0.9}, "name", []),
    ("likely-suppliers", {"company": "E"}, "name confidence", [("D", 0.5)]),
    ("likely-competitors", {"company": "X"}, "name confidence", [("B", 0.4)]),
    ("routes", {"company": "D", "other": "E"}, "similar related strength", [("R", "C", 0.7)]),
    ("relying-on", {"company": "B", "other": "C"}, "company target", [("D", "C"), ("C", "D")]),
    ("chains", {"company": "B", "other": "E"}, "chain inferred_steps confidence", [(list("BCDE"), 2, 0.4)]),
    ("chains", {"company": "A", "other": "C"}, "chain confidence", [(list("ABC"), 1), (list("ARC"), 1)]),
    ("shared-suppliers", {"company": "B"}, "supplier known_competitors inferred_competitors", [("A", ["R"], ["X"])]),
    ("alternatives", {"supplier": "B"}, "name known shared_customers", [("R", True, 1), ("X", False, 0)]),
    ("mutual", {}, "company other confidence other_end", [("C", "D", 0.8, 0.5)]),
    ("latest-run", {}, "company target", [("D", "E")]),
    (
        "conflicts",
        {},
        "company other true_in false_in basis",
        [("A", "B", ["links"], ["links"], "known"), ("X", "B", ["links"], ["review"], "rejected")],
    ),
    ("nothing-known", {}, "name inferred", [("D", 2), ("E", 0), ("Z", 0)]),
    (
        "reasons",
        {"company": "C", "other": "D"},
        "company probably target",
        [("D", "buys from", "C"), ("C", "supplies", "D")],
    ),
    ("spend-by-supplier", {"company": "C"}, "supplier amount share", [("B", 300, 0.75), ("R", 100, 0.25)]),
    ("in-force", {"date": "2021"}, "supplier customer", [("A", "B"), ("A", "X"), ("B", "C")]),
    ("in-force", {"date": "2019-06-30"}, "supplier customer", [("A", "B"), ("A", "R"), ("A", "X"), ("B", "C")]),
    ("partners", {"company": "B"}, "name basis", [("A", "known")]),
    ("partners", {"company": "B", "relation": "competitors"}, "name basis", [("R", "known"), ("X", "inferred")]),
    ("rejected-partners", {"company": "B"}, "name basis sources", [("X", "rejected", ["review"])]),
    ("why", {"company": "B"}, "name basis reason", [("A", "known", "Stated true by links")]),
    ("why", {"company": "C", "relation": "customers", "partner": "d"}, "name confidence", [("D", 0.8)]),
    ("group", {"company": "B"}, "name owner", [("B", None)]),
    ("spend-by-category", {"company": "C"}, "category amount suppliers", [("not known", 400, 2)]),
    ("sole-sources", {"company": "C"}, "supplier", []),
    ("sole-sources", {"company": "B"}, "supplier", []),
]
PICTURES = [
    (
        "draw-routes",
        {"company": "D", "other": "E"},
        ["D INFERRED_SUPPLIES E", "D DESCRIBED_LIKE R SUPPLIES C", "C DESCRIBED_LIKE E"],
    ),
    ("draw-routes", {"company": "A", "other": "R"}, ["A SUPPLIES R"]),
    ("draw-company", {"company": "D"}, ["D INFERRED_CONSUMES C", "D INFERRED_SUPPLIES E"]),
    ("draw-company", {"company": "X", "top": 0}, ["X SUPPLIES A"]),
    ("draw-claim", {"company": "X", "other": "B", "relation": "customers"}, ["X NOT_SUPPLIES B"]),
    ("draw-why", {"company": "B", "relation": "competitors", "partner": "r"}, ["B COMPETES R"]),
    ("draw-group", {"company": "B"}, ["B"]),
    ("draw-partners", {"company": "D", "relation": "customers"}, ["D INFERRED_SUPPLIES E"]),
    ("draw-claim", {"company": "D", "other": "E", "relation": "suppliers"}, []),
    (
        "draw-claim",
        {"company": "C", "other": "D", "relation": "customers"},
        ["C INFERRED_SUPPLIES D", "C DESCRIBED_LIKE B CONSUMES C", "C DESCRIBED_LIKE D"],
    ),
]


def test_every_query_has_its_planted_answer(planted):
    assert {case[0] for case in ANSWERS + PICTURES} == {row["name"] for row in planted.query()}
    for name, parameters, columns, expected in ANSWERS:
        rows = planted.query(name, parameters)
        assert [tuple(row[column] for column in columns.split()) for row in rows] == expected, name
        assert "embedding" not in str(rows)
        # These two give companies, and no claims.
        assert name in ("profile", "nothing-known") or all(row["basis"] in BASES for row in rows), name
    for name, parameters, expected in PICTURES:
        paths = [row["path"] for row in planted.query(name, parameters)]
        assert sorted(" ".join(step.get("type") or step["name"] for step in path) for path in paths) == sorted(expected)


def about(query, company):
    """Parameters as the Browser gives them: null stands for the default."""
    return {name: company if default is None else None for name, default in query.parameters.items()}


def rows_of(db, name, **given):
    """Run a query as the Browser does, which gives paths as they are."""
    query = library.named(name)
    return [dict(row) for row in db.driver.execute_query(query.text, dict.fromkeys(query.parameters) | given).records]


@pytest.mark.slow
def test_a_query_by_id_or_exact_name_reads_no_other_company(db, planted):
    def hits(plan):
        return plan["dbHits"] + sum(map(hits, plan.get("children", [])))

    db("UNWIND range(1, 2000) AS n CREATE (:Company {id: 'more' + n, name: 'More ' + n})")
    db("CALL db.prepareForReplanning()")
    for query in library.queries():
        if None in query.parameters.values():
            profile = db.driver.execute_query(f"PROFILE {query.text}", about(query, "B")).summary.profile
            assert hits(profile) < 1000, query.name


def test_the_queries_take_a_name_in_any_case_or_an_alias_and_say_why_not(db, planted):
    db("MATCH (c:Company {id: 'e'}) SET c.name = $name, c.aliases = ['Old E']", name="O'Neill & Sons")
    query = library.named("likely-suppliers")
    for typed in ("o'neill & sons", "OLD E", "e"):
        assert [row[1] for row in db(query.text, **about(query, typed))] == ["D"]
    assert db(query.text, **about(query, "nobody")) == []
    assert "nobody" in db.cli("query", "likely-suppliers", "--param", "company=nobody", status=1).stderr


def test_every_known_partner_is_drawn_and_no_rejected_one_and_the_inferred_are_the_likeliest(db, sample):
    stated = "MATCH ({id: $id})-[:SUPPLIES|CONSUMES|COMPETES]-(o) RETURN o.name"
    for (id_,) in db("MATCH (c:Company) RETURN c.id"):
        drawn = rows_of(db, "draw-company", company=id_)
        assert sorted((row["name"],) for row in drawn if row["confidence"] is None) == sorted(db(stated, id=id_))
        for relation in Relation:
            likeliest = rows_of(db, f"likely-{relation}", company=id_)[:3]
            assert [
                (row["name"], row["confidence"])
                for row in drawn
                if row["confidence"] is not None and row["relation"] == relation
            ] == [(row["name"], row["confidence"]) for row in likeliest]


@pytest.mark.slow
def test_the_claim_drawn_is_the_claim_chosen(db, sample):
    """This takes every partner of every company in each relation. With no name, the likeliest is meant."""
    checked = 0
    for (id_,), relation in product(db("MATCH (c:Company) RETURN c.id"), Relation):
        asked = {"company": id_, "relation": relation.value}
        offered = sorted(rows_of(db, "partners", **asked), key=lambda row: row["basis"] == "known")
        for chosen in offered:
            drawn = rows_of(db, "draw-why", **asked, partner="" if chosen is offered[0] else chosen["name"])
            (edge,) = drawn[0]["path"].relationships
            spelled = relation if edge.start_node["id"] == id_ else relation.inverse
            assert {edge.start_node["id"], edge.end_node["id"]} == {id_, chosen["id"]}
            assert edge.type == (spelled.known if chosen["basis"] == "known" else spelled.inferred)
            assert (edge.get("confidence"), edge.get("reason")) == (chosen["confidence"], chosen["reason"])
            on_routes = {*edge.get("route_similar", ()), *edge.get("route_related", ())}
            assert {node["id"] for row in drawn for node in row["path"].nodes} == {id_, chosen["id"], *on_routes}
            checked += 1
    assert checked > 1500


def test_a_denied_inference_is_no_partner(db, planted):
    db("MATCH (a {id: 'd'}), (b {id: 'e'}) CREATE (b)-[:NOT_CONSUMES {sources: ['later']}]->(a)")
    for name in ("likely-customers", "partners", "draw-partners"):
        assert rows_of(db, name, company="D", relation="customers") == []
    for name in ("draw-claim", "draw-routes", "why", "rejected-partners"):
        rows = rows_of(db, name, company="D", other="E", partner="E", relation="customers")
        assert [row["basis"] for row in rows] == ["rejected"], name


@pytest.mark.slow
def test_a_read_claim_says_so_with_its_quote(db, planted, write):
    planted.add("Kestrel Mills", "Mills flour.")
    planted.read(write("z.txt", quote := "Our largest customer is Kestrel Mills."), about="Z")
    asked = {"company": "Z", "other": "Kestrel Mills", "relation": "customers"}
    for name in ("partners", "likely-customers", "reasons", "why", "draw-why", "draw-claim", "draw-company"):
        assert {(row["basis"], row["quote"]) for row in rows_of(db, name, **asked)} == {("read", quote)}, name
    assert rows_of(db, "chains", **asked)[0]["basis"] == "read"
    assert rows_of(db, "routes", **asked) == rows_of(db, "relying-on", **asked) == []


def test_a_group_is_listed_and_offers_no_alternative_to_its_own(db, planted, write):
    planted.load(write("owners.csv", "Owner,Owned,Stake\nZ,B,60%\nA,B,40%\nZ,E,\nE,R,100%\nZ,X,30%\n"))
    db("MATCH (a {id: 'r'}), (b {id: 'd'}) CREATE (a)-[:INFERRED_OWNS {quotes: ['Owned by R.']}]->(b)")
    assert [(row["name"], row["owner"], row["stake"], row["basis"]) for row in planted.query("group", ABOUT_B)] == [
        ("Z", None, None, "known"), ("B", "A", 0.4, "known"), ("B", "Z", 0.6, "known"), ("E", "Z", None, "known"),
        ("R", "E", 1, "known"), ("D", "R", None, "inferred"),
    ]  # fmt: skip
    assert [row["name"] for row in planted.query("alternatives", {"supplier": "B"})] == ["X"]
    planted.reject("Z", "E", "subsidiaries")
    assert {row["name"] for row in planted.query("draw-group", ABOUT_B)} == {"Z", "B"}
    assert [row["name"] for row in planted.query("alternatives", {"supplier": "B"})] == ["R", "X"]


def test_a_terminal_table_leaves_out_the_paths(db, planted):
    asked = "query", "draw-company", "--param", "company=B"
    assert db.cli(*asked).stdout.split("\n")[0].split()[-1] == "quote"
    assert '"path"' in db.cli(*asked, "--format", "json").stdout


def test_spend_by_category_agrees_with_spend(graph):
    graph.load(sample_files()[0].with_name("ledger.csv"))
    for period, options in (({}, {"since": "all"}), ({"since": "2024", "until": "2024-06"}, FIRST_HALF)):
        rows = graph.query("spend-by-category", {"company": "Gullrock Hotel", **period})
        spent = graph.spend("Gullrock Hotel", by="category", top=100, **options).rows
        assert len(rows) > 3
        assert {row["category"]: row["amount"] for row in rows} == {row.key[0]: row.amount for row in spent}


@pytest.mark.slow
def test_no_query_draws_a_warning(db, planted):
    with db.driver.session(notifications_min_severity="INFORMATION") as session:
        for query in library.queries():
            statuses = session.run(f"EXPLAIN {query.text}", about(query, "B")).consume().gql_status_objects
            assert [status.status_description for status in statuses if status.is_notification] == [], query.name


def test_an_uncalibrated_confidence_is_never_multiplied(db, planted, caplog):
    db("MATCH ()-[r:INFERRED_SUPPLIES]->() SET r.calibration = 'none'")
    assert planted.query("chains", {"company": "B", "other": "E", "min_confidence": 0.1})[0]["confidence"] is None
    assert "only an order" in caplog.text
    assert [(d.id, d.confidence) for d in planted.exposure("B", "downstream").inferred] == [("d", 0.8), ("e", None)]


@pytest.mark.parametrize(
    "text",
    [
        "MATCH (n) DETACH DELETE n",
        "CREATE INDEX FOR (n:X) ON n.y",
        "CALL db.createLabel('X')",
        "RETURN 1; CREATE ()",
        "nonsense",
    ],
)
def test_cypher_is_read_only(db, planted, text):
    before = db.dump()
    with pytest.raises(InputError):
        planted.query(cypher=text)
    assert db.dump() == before


def test_py2neo_reads_the_graph(db, planted):
    graph = py2neo.Graph(db.address.uri, auth=(db.address.username, db.address.password))
    assert graph.nodes.match("Company", id="b").first()["name"] == "B"
    assert graph.run(library.named("likely-customers").text, company="C", min_confidence=0).evaluate("name") == "D"


def test_exposure_keeps_known_paths_apart(db, planted):
    upstream = planted.exposure("E", tiers=4)
    assert upstream.known == []
    assert [(d.id, d.tier, d.confidence) for d in upstream.inferred] == [
        ("d", 1, 0.5), ("c", 2, 0.4), ("b", 3, 0.4), ("r", 3, 0.4), ("a", 4, 0.4)
    ]  # fmt: skip
    assert upstream.choke_points == []
    downstream = planted.exposure("A", "downstream", as_of="2019")
    assert [(d.id, d.tier) for d in downstream.known] == [("b", 1), ("r", 1), ("x", 1), ("c", 2)]
    assert [d.id for d in downstream.inferred] == ["d"]
    assert planted.exposure("X", "downstream").known == []
    assert "B [links] > C [links] > D [inferred, 0.8]" in db.cli("exposure", "A", "--downstream").stdout
