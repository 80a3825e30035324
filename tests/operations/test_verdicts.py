"""Verdicts of several people: nobody's is lost, or overruled in silence."""

from concurrent.futures import ThreadPoolExecutor

import pytest

CLAIM = "hotel-5", "laundry-1", "suppliers"
SHEET = "source,type,target,verdict,reviewer,comment\nhotel-5,INFERRED_CONSUMES,laundry-1,{}\n"


def shown(db):
    return db("MATCH ()-[r]->() WHERE 'review' IN r.sources RETURN type(r) STARTS WITH 'NOT_', r.reviewed_by")


def states(graph):
    return [(verdict.by, verdict.verdict, verdict.state) for verdict in reversed(graph.verdicts())]


def test_a_dispute_has_no_edge_until_it_is_agreed_or_settled(db, sample):
    sample.accept(*CLAIM, by="Ann", comment="We pay them.")
    assert sample.reject("laundry-1", "hotel-5", "customers", by="Bob").state == "disputed"
    sample.unsure(*CLAIM, by="Cy")
    assert shown(db) == []
    assert states(sample) == [("Ann", "yes", "disputed"), ("Bob", "no", "disputed"), ("Cy", "unsure", "stands")]
    assert {verdict.relation for verdict in sample.verdicts("hotel-5", disputed=True)} == {"suppliers"}

    agreed = sample.accept(*CLAIM, by="bob")
    assert shown(db) == [(False, "bob")]
    sample.undo(agreed)
    assert shown(db) == []
    sample.reject(*CLAIM, by="Bob", settle=True)
    assert shown(db) == [(True, "Bob")]
    assert [state for *_, state in states(sample)] == ["replaced", "replaced", "stands", "stands"]
    assert sample.verdicts(disputed=True) == []


def test_two_workbooks_are_two_people(db, sample, write):
    sample.load(first := write("ann.csv", SHEET.format("yes,,")))
    result = sample.load(write("bob.csv", SHEET.format("no,,Not since 2020")))
    assert "disputed" in result.warnings[0]
    assert shown(db) == []
    assert sample.verdicts()[0].comment == "Not since 2020"
    sample.reject(*CLAIM, by="Cy", settle=True)
    first.touch()
    assert sample.load(first).verdicts == 0
    assert shown(db) == [(True, "Cy")]


def test_a_named_reviewer_is_one_person_in_any_file(db, sample, write):
    sample.load(write("a.csv", SHEET.format("yes,Ann,")))
    sample.unsure(*CLAIM, by="Ann")
    assert states(sample) == [("Ann", "yes", "replaced"), ("Ann", "unsure", "stands")]
    assert shown(db) == []


@pytest.mark.parametrize("word", ["?", "Unsure", "don\u2019t know"])
def test_doubt_in_a_workbook_is_recorded(sample, write, word):
    assert sample.load(write("a.csv", SHEET.format(f"{word},Ann,"))).verdicts == 1
    assert states(sample) == [("Ann", "unsure", "stands")]


def test_a_claim_is_not_put_again_to_somebody_who_was_unsure(sample):
    def first(by):
        question = sample.questions("suppliers", company="hotel-5", by=by)[0]
        return question.company.id, question.other.id, question.relation

    sample.unsure(*(asked := first("Ann")), by="Ann")
    assert first("Ann") != asked == first("Bob")


def test_an_edge_deleted_in_cypher_stays_deleted(db, sample):
    sample.accept(*CLAIM, by="Ann")
    db("MATCH ()-[r]->() WHERE 'review' IN r.sources DELETE r")
    sample.unsure(*CLAIM, by="Bob")
    assert shown(db) == []
    assert states(sample) == [("Ann", "yes", "replaced"), ("Bob", "unsure", "stands")]


def test_a_merge_can_bring_a_dispute_and_unmerge_ends_it(db, sample):
    sample.accept(*CLAIM, by="Ann")
    sample.reject("hotel-5", "laundry-2", "suppliers", by="Bob")
    sample.merge("laundry-1", "laundry-2", yes=True)
    assert (shown(db), len(sample.verdicts(disputed=True))) == ([], 2)
    sample.unmerge("laundry-2")
    assert sorted(shown(db)) == [(False, "Ann"), (True, "Bob")]


def test_people_who_answer_at_once_lose_nothing_and_a_repeat_adds_nothing(db, sample):
    def answer(number):
        with db.connect() as own:
            (own.accept if number % 5 else own.reject)(*CLAIM, by=f"person {number % 5}")

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(answer, range(10)))
    assert (len(sample.verdicts(disputed=True)), shown(db)) == (5, [])
