"""Each library query, and exposure, on a small graph with planted answers."""

import py2neo
import pytest

from supplygraph.cypher import library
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
        "company other true_in false_in",
        [("A", "B", ["links"], ["links"]), ("X", "B", ["links"], ["review"])],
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
    ("draw-company", {"company": "X", "top": 0}, ["X SUPPLIES A", "X SUPPLIES B", "X NOT_SUPPLIES B"]),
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
    for name, parameters, expected in PICTURES:
        paths = [row["path"] for row in planted.query(name, parameters)]
        assert sorted(" ".join(step.get("type") or step["name"] for step in path) for path in paths) == sorted(expected)


def about(query, company):
    """Parameters as the Browser gives them: null stands for the default."""
    return {name: company if default is None else None for name, default in query.parameters.items()}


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


def test_every_known_partner_is_drawn_and_the_inferred_are_the_likeliest(db, sample):
    for (id_,) in db("MATCH (c:Company) RETURN c.id"):
        drawn = sample.query("draw-company", {"company": id_})
        known = db("MATCH ({id: $id})-[r]-(o) WHERE NOT type(r) =~ 'INFERRED.*|DESCRIBED_LIKE' RETURN o.name", id=id_)
        assert sorted((row["name"],) for row in drawn if row["confidence"] is None) == sorted(known)
        for relation in ("customers", "suppliers", "competitors"):
            likeliest = sample.query(f"likely-{relation}", {"company": id_})[:3]
            assert [
                (row["name"], row["confidence"])
                for row in drawn
                if row["confidence"] is not None and row["relation"] == relation
            ] == [(row["name"], row["confidence"]) for row in likeliest]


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
