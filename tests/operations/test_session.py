"""One session serves many threads: readers beside a writer, cancellation, consent, and what is cached."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from supplygraph import CancelledError
from supplygraph.graph import inferred, lease
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.memo import Memo

UNDO = "MATCH ()-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES|DESCRIBED_LIKE]->() DELETE r"
HOLDER = "MATCH (lease:SupplyGraphLease) RETURN lease.holder"


@pytest.fixture
def pause(monkeypatch):
    """Hold an `expand` after its first write of lists, until the second event is set."""
    reached, go_on, replace_lists = threading.Event(), threading.Event(), inferred.replace_lists

    def write_then_wait(*arguments):
        replace_lists(*arguments)
        reached.set()
        assert go_on.wait(120)

    monkeypatch.setattr(inferred, "replace_lists", write_then_wait)
    yield reached, go_on
    go_on.set()


def test_threads_get_right_answers_while_an_expand_holds_the_lease(db, sample, pause):
    def ask(id_):
        return sample.recommend(id_), sample.find("bread", for_=id_), sample.exposure(id_).known

    ids, (reached, go_on) = [f"hotel-{number}" for number in range(1, 6)], pause
    expected = list(map(ask, ids))
    db(UNDO)
    with ThreadPoolExecutor(6) as pool:
        job = pool.submit(sample.expand)
        assert reached.wait(120)
        assert list(pool.map(ask, ids, timeout=100)) == expected
        assert not job.done()
        go_on.set()
        assert job.result().created > 0


def test_only_a_change_of_content_replaces_the_snapshot(db, sample, monkeypatch):
    monkeypatch.setenv("SUPPLYGRAPH_LEASE_SECONDS", "0.4")
    session, expires = sample._session, "MATCH (lease:SupplyGraphLease) RETURN lease.expires"
    first = Snapshot.of(session)
    with lease.writing(session.connect(), "a test"):
        before = db(expires)
        while db(expires) == before:
            time.sleep(0.02)
        assert Snapshot.of(session) is first
    monkeypatch.delenv("SUPPLYGRAPH_LEASE_SECONDS")
    assert sample.expand("competitors", top=2).removed > 0
    assert Snapshot.of(session) is first
    db("MATCH (c:Company {id: 'hotel-1'}) SET c.name = 'Renamed'")
    assert "Renamed" in Snapshot.of(session).catalogue.names


def test_a_cancelled_job_frees_the_lease_and_the_next_one_finishes_its_work(db, sample, pause):
    undisturbed, known, (reached, go_on) = db.dump(), db.dump(inferred=False), pause
    db(UNDO)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(sample.expand)
        assert reached.wait(120)
        sample.cancel()
        go_on.set()
        with pytest.raises(CancelledError):
            job.result()
    assert (db(HOLDER), sample.runs(1)[0]["outcome"]) == ([(None,)], "stopped")
    assert known == db.dump(inferred=False) != db.dump() != undisturbed
    sample.expand()
    assert db.dump() == undisturbed


def test_nobody_holds_the_lease_while_the_user_is_asked(db, sample):
    holders = []

    def agree(_):
        holders.extend(db(HOLDER))
        return True

    sample.merge("hotel-1", "hotel-2", yes=agree)
    sample.unload("sample", yes=agree)
    assert (holders, sample.status().companies) == ([(None,), (None,)], 0)


def test_reading_commits_nothing(sample, tmp_path):
    before = sample._session.connect().last_commit()
    sample.recommend("hotel-5"), sample.explain("hotel-5", "bakery-1"), sample.find("bread"), sample.needs("hotel-1")
    sample.impact("bakery-1"), sample.exposure("hotel-1"), sample.digest(), sample.questions(), sample.match()
    sample.export(tmp_path / "all.csv"), sample.query("mutual"), sample.doctor(), sample.runs()
    assert sample._session.connect().last_commit() == before


def test_ever_new_settings_do_not_fill_the_memory(sample):
    for number in range(20):
        sample.recommend("hotel-5", "competitors", scorer="cosine", where=f"id!=x{number}")
    assert len(Snapshot.of(sample._session).inferrers) == 12


def test_a_memo_makes_each_value_once_and_drops_the_least_recently_used():
    memo, made = Memo(2), []

    def get(key, version=0):
        return memo.get(key, lambda: made.append(key) or time.sleep(0.01) or key, version)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(get, "aaaa")) == list("aaaa")
    get("b"), get("a"), get("c"), get("a"), get("b"), get("b", 1)
    assert made == list("abcbb")
