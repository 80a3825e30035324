import json

import pytest

from supplygraph import InputError
from supplygraph.domain.relations import Relation, claim
from supplygraph.graph import history
from tests import faults

HOTEL = "hotel-5"


def claims(changes):
    return [claim(change.relation, change.company, change.id) for change in changes]


def inferred(db):
    return {claim(relation, a, b) for relation in Relation for a, _, b in db.edges(relation.inferred)}


def test_it_tells_what_was_foreseen_and_each_change_once(db, sample):
    before, first = inferred(db), sample.runs()[0]["run"]
    hit, miss = sample.recommend(HOTEL, "suppliers", top=2)
    rows = [{"supplier": hit.id, "customer": HOTEL}, {"supplier": "hotel-1", "customer": "laundry-1"}]
    sample.load(rows, source="news")
    sample.reject(HOTEL, miss.id, "suppliers")
    assert sample.digest(since=first).foreseen == 0.5  # no run is needed
    sample.expand()
    result, after = sample.digest(), inferred(db)
    assert (result.newly_known, result.foreseen) == (2, 0.5)
    assert claims(result.confirmed) == [claim(Relation.SUPPLIERS, HOTEL, hit.id)]
    assert claims(result.refuted) == [claim(Relation.SUPPLIERS, HOTEL, miss.id)]
    assert claims(result.unforeseen) == [claim(Relation.CUSTOMERS, "hotel-1", "laundry-1")]
    assert [row["confidence"] for row in result.to_rows() if row["change"] == "unforeseen"] == [None]
    assert result.confirmed[0].confidence == pytest.approx(hit.confidence, abs=0.01)
    assert sorted(claims(result.new)) == sorted(after - before) != []
    assert sorted(claims(result.dropped + result.confirmed + result.refuted)) == sorted(before - after)

    watched = sample.digest(company=HOTEL)
    assert (watched.newly_known, watched.foreseen) == (1, 1)
    assert {row["company"] for row in watched.to_rows()} == {HOTEL}
    sample.expand()
    assert sample.digest() == result
    latest = sample.digest(since=sample.runs()[0]["run"])
    assert (latest.to_rows(), latest.foreseen) == ([], None)
    assert json.loads(db.cli("digest", "--since", first, "--format", "json").stdout)["foreseen"] == 0.5


def test_a_reshuffle_is_no_news(db, sample):
    db("MATCH ()-[r:INFERRED_CONSUMES]->() SET r.rank = 11 - r.rank, r.confidence = r.confidence / 2")
    assert sample.expand(full=True).updated > 0
    assert sample.digest().to_rows() == []


def test_a_full_run_that_changes_nothing_keeps_the_news(sample):
    news = sample.digest()
    run = sample.expand(full=True)
    assert (run.outcome, run.created + run.updated + run.removed) == ("done", 0)
    assert sample.digest() == news
    assert news.new


def known_news(result):
    return claims(result.confirmed + result.unforeseen + result.refuted), result.newly_known


def test_what_a_merge_or_an_unmerge_moves_is_no_news(db, sample):
    before = {(r, *("laundry-1" if id_ == "laundry-2" else id_ for id_ in ends)) for r, *ends in inferred(db)}
    first = sample.runs()[0]["run"]
    sample.merge("laundry-1", "laundry-2", yes=True)
    assert sample.digest(since=first).to_rows() == []
    sample.load([{"supplier": "hotel-1", "customer": "laundry-1"}], source="news")
    sample.expand()
    real = [claim(Relation.CUSTOMERS, "hotel-1", "laundry-1")], 1
    assert known_news(sample.digest()) == known_news(sample.digest(company="laundry-1")) == real
    assert not {claim(*key) for key in before} & set(claims(sample.digest().new))
    sample.unmerge("laundry-2")
    sample.expand()
    assert known_news(sample.digest()) == ([], 0)
    assert known_news(sample.digest(since=first)) == real


def test_a_merge_from_before_the_history_is_taken_back_without_news(graph):
    firms = [{"name": name, "description": "A firm."} for name in ("Acme", "Acme Trading", "Inn", "Cafe")]
    graph.load(firms, source="firms")
    graph.load([{"supplier": "Acme", "customer": "Inn"}, {"supplier": "Acme Trading", "customer": "Cafe"}], source="a")
    graph.merge("Acme", "Acme Trading", yes=True)
    first = graph.expand().run
    graph.unmerge("Acme Trading")
    graph.load([{"supplier": "Bolt", "customer": "Cafe"}], source="b", unknown="create")
    assert [change.name for change in graph.digest(since=first).unforeseen] == ["Bolt"]


@pytest.mark.slow
def test_a_killed_run_loses_no_news(db, sample):
    before, first = inferred(db), sample.runs()[0]["run"]
    for number in range(4):
        sample.add(f"New Hotel {number}", "A seaside hotel with a restaurant.")
    faults.kill_job(db, None, 1)
    assert faults.finish(db.spawn("expand", **faults.LEASE)) == 0
    result = sample.digest(since=first)
    assert sorted(claims(result.new)) == sorted(inferred(db) - before) != []
    assert sorted(claims(result.dropped)) == sorted(before - inferred(db))


def test_the_history_is_bounded(db, sample, monkeypatch):
    monkeypatch.setattr(history, "MOST_CHECKPOINTS", 3)
    for found in sample.recommend(HOTEL, "suppliers", top=4):
        sample.accept(HOTEL, found.id, "suppliers")
        sample.expand("suppliers")
    assert db("MATCH (c:SupplyGraphCheckpoint) RETURN count(c)") == [(3,)]
    assert sample.digest(since="30d").newly_known == 2


def test_a_run_can_leave_a_digest_behind(db, sample, tmp_path):
    sample.accept(HOTEL, sample.recommend(HOTEL, "suppliers")[0].id, "suppliers")
    db.cli("expand", "--digest", tmp_path / "digest.html")
    assert "1 link became known, of which 1 had been foreseen" in (tmp_path / "digest.html").read_text()
    with pytest.raises(InputError, match="span such as 7d"):
        sample.digest(since="lately")
