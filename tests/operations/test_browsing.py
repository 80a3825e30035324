"""Looking things up: names, a company's partners, the graph's state, and the dealings behind a total."""

import pytest

from supplygraph.operations.demo import sample_files


@pytest.mark.parametrize("typed", ["saltm", "LODGE salt", "hotel-5", "Saltmarch Lod"])
def test_search_as_one_types(sample, typed):
    assert sample.search(typed)[0].name == "Saltmarsh Lodge"


def test_a_company_has_each_claim_once_with_its_basis(sample):
    def bases():
        partners = sample.company("bakery-1", other="farm-1").partners
        return [partner.basis for partner in partners if partner.relation == "suppliers"]

    assert bases() == ["known"]
    sample.reject("farm-1", "bakery-1", "customers")
    assert bases() == ["rejected"]
    lead = sample.recommend("hotel-5", "suppliers")[0]
    sample.accept("hotel-5", lead.id, "suppliers", by="Ann")
    sample.reject("hotel-5", lead.id, "suppliers", by="Bob")
    profile = sample.company("hotel-5", top=2)
    assert [(p.id, p.said) for p in profile.partners if p.basis == "disputed"] == [
        (lead.id, (("Ann", True), ("Bob", False)))
    ]
    assert profile.counts["suppliers"]["inferred"] > sum(p.relation == "suppliers" for p in profile.partners)


def test_a_graph_is_stale_from_a_verdict_until_the_next_expand(sample):
    assert not sample.overview().stale
    sample.accept("hotel-5", "laundry-1", "suppliers")
    assert sample.overview().stale
    sample.expand(relation="competitors")
    assert sample.overview().stale
    sample.expand()
    assert not sample.overview().stale
    sample.reject("hotel-5", "farm-1", "suppliers")
    sample.expand(relation="competitors", save=True)
    assert not sample.overview().stale


@pytest.mark.parametrize(
    "edit",
    [
        "MATCH (c:Company {id: 'hotel-5'}) SET c.description = 'Builds boats.'",
        "MATCH (a:Company {id: 'hotel-5'}), (b:Company {id: 'farm-1'}) CREATE (a)-[:SUPPLIES]->(b)",
    ],
)
def test_a_graph_is_stale_after_an_edit_in_cypher(db, sample, edit):
    sample.expand(relation="suppliers", top=3, where="id!=farm-1")
    db("CREATE (:Note {text: 'of no concern'})")
    assert not sample.overview().stale
    db(edit)
    assert sample.overview().stale


@pytest.mark.parametrize("by", [["supplier"], ["category", "month"], ["group", "buyer"]])
def test_the_dealings_behind_each_row_add_up_to_it(graph, by):
    graph.load(sample_files()[0].with_name("ledger.csv"))
    spend = graph.spend(by=by)
    assert graph.dealings().total == spend.total
    for row in spend.rows[:6]:
        behind = graph.dealings(by=by, key=row.ids)
        assert (behind.count, sum(dealing.amount for dealing in behind.rows)) == (
            row.dealings,
            pytest.approx(row.amount),
        )
