import json

import pytest

from supplygraph.support.errors import InputError
from supplygraph.views.inferences import print_explanation
from tests.support import Neo4j

TYPES = {"customers": "INFERRED_SUPPLIES", "suppliers": "INFERRED_CONSUMES", "competitors": "INFERRED_COMPETES"}


@pytest.fixture(scope="class")
def iwsc(data, address):
    with Neo4j(address) as database, database.connect() as connection:
        database.wipe()
        connection.load(data / "iwsc/IWSC.json", vectors=data / "iwsc/minilm.npy")
        database("CALL db.awaitIndexes()")
        yield database, connection


@pytest.mark.slow
class TestOnIwsc:
    @pytest.mark.floors
    def test_all_ninety_reference_rankings(self, data, iwsc):
        rankings = json.loads((data / "iwsc/reference-results.json").read_text())["rankings"]
        assert len(rankings) == 90
        for ranking in rankings:
            relation = "customers" if "consumers" in ranking["labels"] else "suppliers"
            options = {"scorer": ranking["scorer"], "sources": f"iwsc-{ranking['labels'][:2].lower()}"}
            found = iwsc[1].recommend(ranking["query"], relation, cold=True, inverses=False, top=1000, **options)
            by_id = {i.id: (pytest.approx(i.score, abs=1e-4), i.route_count) for i in found}
            assert len(found) == ranking["targets"]
            assert [(row["score"], row["routes"]) for row in ranking["top"]] == [
                by_id[row["id"]] for row in ranking["top"]
            ]
            assert [i.score for i in found[:15]] == pytest.approx([row["score"] for row in ranking["top"]], abs=1e-4)

    @pytest.mark.slow
    @pytest.mark.parametrize(
        "options",
        [
            {},
            {"scorer": "tsr-e"},
            {"scorer": "tsr-q", "sources": "iwsc-sl", "where": "name~marine"},
            {"scorer": "tsr-a", "inverses": True, "l1": 2, "l2": 3, "where_edge": "sources=iwsc-es"},
        ],
        ids=str,
    )
    def test_recommend_and_expand_agree(self, iwsc, options):
        database, graph = iwsc
        graph.expand(full=True, **options)
        for company in ("0", "1", "100", "391", "545"):
            for relation, edge_type in TYPES.items():
                stored = database(
                    f"MATCH ({{id: $id}})-[r:{edge_type}]->(b) RETURN b.id, r.score, r.confidence, r.reason, "
                    "r.route_count, r.route_similar ORDER BY r.rank",
                    id=company,
                )
                assert stored == [
                    (i.id, pytest.approx(i.score), i.confidence, i.reason, i.route_count, [r.similar for r in i.routes])
                    for i in graph.recommend(company, relation, **options)
                ]
        assert stored


def test_a_text_is_scored_and_nothing_is_written(db, sample):
    before = db.dump()
    found = sample.recommend(text="A country hotel with ten bedrooms and a restaurant", relation="suppliers", top=5)
    assert {i.id.split("-")[0] for i in found} <= {"bakery", "laundry", "software", "brewery", "agency", "builder"}
    assert (len(found), db.dump()) == (5, before)


def test_a_connection_notices_edits_made_in_cypher(db, sample):
    first = sample.recommend("hotel-5", "suppliers")[0]
    db("MATCH (a {id: $id}), (b {id: 'hotel-5'}) CREATE (a)-[:SUPPLIES]->(b)", id=first.id)
    assert first.id not in [i.id for i in sample.recommend("hotel-5", "suppliers")]
    assert first.id in [i.id for i in sample.recommend("hotel-5", "suppliers", cold=True)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "twon=Ryde"}, "Did you mean town"),
        ({"sources": "x"}, "has: sample"),
        ({"scorer": "tsr"}, "tsr-a"),
        ({"top": 1001}, "1,000"),
    ],
)
def test_a_misspelt_option_is_not_an_empty_result(sample, options, message):
    with pytest.raises(InputError, match=message):
        sample.recommend("hotel-5", **options)


def test_explain_shows_known_edges_signals_and_every_route(db, sample):
    printed = db.cli("explain", "Millrace Bakery", "Gullrock Hotel", "--relation", "customers").stdout
    (inference,) = sample.explain("bakery-1", "hotel-1", "customers").inferences
    assert "Known: Millrace Bakery SUPPLIES Gullrock Hotel (sample)" in printed
    assert "routes nearby" in printed
    assert printed.count("strength") == inference.route_count > 3
    assert "The text is like" in db.cli("explain", "--text", "We bake bread", "Gullrock Hotel").stdout


def test_explain_says_why_no_list_offers_a_pair(db, sample, write):
    def why(other, relation, **options):
        return sample.explain("hotel-5", other, relation, **options).withheld.get(relation)

    first = sample.recommend("hotel-5", "suppliers")[0].id
    assert why(first, "suppliers") is None
    assert "does not pass where" in why(first, "suppliers", where="town=Nowhere")
    assert "too little evidence" in sample.explain(None, "hotel-4", text="zzzz qqq").withheld["customers"]
    sample.reject("hotel-5", first, "suppliers")
    assert why(first, "suppliers") == "it is known to be false"
    sample.read(write("Saltmarsh Lodge.txt", "We buy all our laundry services from Clearwater Wash."))
    assert "a document claims it" in why("laundry-3", "suppliers")
    sample.load(write("owners.csv", "Owner,Owned,Stake\nHeron House,Saltmarsh Lodge,100%\n"))
    assert why("hotel-4", "competitors") == "the two are of one group"
    printed = db.cli("explain", "Millrace Bakery", "Gullrock Hotel", "--relation", "customers").stdout
    assert "not offered, because it is already known" in printed


def test_explain_tells_of_a_dispute_and_of_a_claim_that_was_read(local_sample, write, capsys):
    local_sample.accept("hotel-5", "bakery-2", "suppliers", by="Ann")
    local_sample.reject("hotel-5", "bakery-2", "suppliers", by="Bob")
    local_sample.read(write("Saltmarsh Lodge.txt", "We buy all our laundry services from Clearwater Wash."))
    for other, said in (("bakery-2", "Disputed: people differ"), ("laundry-3", "the claim that was read")):
        print_explanation(local_sample.explain("hotel-5", other, "suppliers"), 1)
        assert said in capsys.readouterr().out
    assert local_sample.explain("hotel-5", "bakery-2").disputed == ("suppliers",)


@pytest.mark.slow
def test_evaluate_puts_the_baselines_beside_the_scorer(db, sample):
    for protocol in ("cold", "warm", "paper"):
        arguments = "evaluate", "--protocol", protocol, "--scorer", "tsr-e", "--relation", "competitors"
        rows = json.loads(db.cli(*arguments, "--format", "json").stdout)
        assert [row["scorer"] for row in rows] == ["tsr-e", "random", "popularity", "cosine"]
        assert {"source", "queries", "sampled_hr_at_10", "hits_at_10", "mrr", "mrr_interval"} <= rows[0].keys()
        assert rows[3]["mrr"] > rows[1]["mrr"]
    assert "Expected calibration error" in db.cli("evaluate", "--scorer", "cosine", "--relation", "customers").stdout


def test_explain_blames_the_option_that_moved_a_confidence(local_sample, capsys):
    local_sample.expand("suppliers")
    first = local_sample.recommend("Saltmarsh Lodge", "suppliers")[0]
    for options in ({"l1": 2}, {"cold": True}):
        found = local_sample.explain("Saltmarsh Lodge", first.id, relation="suppliers", **options)
        assert found.differing_options == tuple(options)
        print_explanation(found, 3)
        printed = " ".join(capsys.readouterr().out.split())
        assert ("differs because of" in printed, "a full `expand`" in printed) == (True, False)
