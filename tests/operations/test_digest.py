import json

import pytest

from supplygraph import InputError
from supplygraph.domain.relations import Relation, claim
from supplygraph.graph import history
from tests import faults

HOTEL = "hotel-5"


def claims(changes):
    return [claim(own.relation, own.company, own.id) for own in changes]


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
    assert result.confirmed[0].confidence == pytest.approx(hit.confidence, abs=0.01)
    assert sorted(claims(result.new)) == sorted(after - before) != []
    assert sorted(claims(result.dropped + result.confirmed + result.refuted)) == sorted(before - after)

    watched = sample.digest(company=HOTEL)
    assert (watched.newly_known, watched.foreseen) == (1, 1)
    assert {row["company"] for row in watched.to_rows()} == {HOTEL}
    sample.expand()
    assert (sample.digest().to_rows(), sample.digest().foreseen) == ([], None)
    assert json.loads(db.cli("digest", "--since", first, "--format", "json").stdout)["foreseen"] == 0.5


def test_a_reshuffle_is_no_news(db, sample):
    db("MATCH ()-[r:INFERRED_CONSUMES]->() SET r.rank = 11 - r.rank, r.confidence = r.confidence / 2")
    assert sample.expand(full=True).updated > 0
    assert sample.digest().to_rows() == []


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
