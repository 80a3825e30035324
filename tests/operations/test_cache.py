"""The cache changes no answer, whatever befalls it."""

import json
import shutil
from datetime import date

import numpy as np
import pytest

from supplygraph.graph import companies, vectors
from supplygraph.session.disk_cache import DiskCache
from tests import faults

SCORERS = ["evidence", "tsr-e"]


def answers(db, scorer="evidence"):
    """On a new connection, which has nothing in memory."""
    with db.connect() as graph:
        text = graph.recommend(text="A seaside hotel", scorer=scorer)
        return graph.recommend("hotel-5", scorer=scorer) + text + graph.explain("hotel-5", "bakery-1").inferences


@pytest.fixture
def folder(sample):
    shutil.rmtree(sample._session.cache.folder, ignore_errors=True)
    return sample._session.cache.folder


@pytest.mark.parametrize("scorer", SCORERS)
def test_an_unchanged_graph_is_not_read_again(db, folder, monkeypatch, scorer):
    first = answers(db, scorer)
    monkeypatch.delattr(companies, "read_all")
    monkeypatch.delattr(vectors, "fingerprints")
    assert answers(db, scorer) == first


@pytest.mark.parametrize(
    "edit",
    [
        "MATCH (a {id: 'hotel-5'})-[:INFERRED_CONSUMES {rank: 1}]->(b) CREATE (b)-[:SUPPLIES]->(a)",
        "MATCH ({id: 'hotel-5'})-[:INFERRED_COMPETES {rank: 1}]->(b) SET b.name = 'Renamed', b.sector = 'farm'",
        "MATCH (a {id: 'hotel-1'}), (b {id: 'farm-1'}) SET a.embedding = b.embedding",
        "MATCH (a {id: 'hotel-1'}) SET a.embedding = 'not a vector'",
        "MATCH (a {id: 'hotel-1'}) DETACH DELETE a",
    ],
)
def test_an_edit_in_cypher_shows_as_it_would_with_no_cache(db, sample, folder, edit):
    sample.expand(top=9)
    before = answers(db)
    db(edit)
    cached = answers(db)
    shutil.rmtree(folder)
    assert before != cached == answers(db)


@pytest.mark.slow
def test_damage_gives_no_wrong_answer_and_neither_do_two_writers(db, sample, folder):
    expected, generator = answers(db), np.random.default_rng(0)
    for _ in range(4):
        faults.damage_cache(folder, generator)
        assert answers(db) == expected
    shutil.rmtree(folder)
    jobs = [db.spawn("recommend", "hotel-5", "--format", "json") for _ in range(2)]
    found = [[row["confidence"] for row in json.loads(job.communicate()[0])] for job in jobs]
    assert found == [[inference.confidence for inference in sample.recommend("hotel-5")]] * 2
    assert answers(db) == expected


def test_conditions_read_cached_dates_and_lists(db, folder):
    db("MATCH (c {id: 'bakery-1'}) SET c.audited = $day, c.tags = ['a', 'b'], c.at = point({x: 1, y: 2})", day=date.max)
    for _ in range(2):
        with db.connect() as graph:
            found = graph.recommend("bakery-3", "competitors", where=["audited>2020", "tags=b"], show="audited")
        assert [(i.id, i.properties) for i in found] == [("bakery-1", {"audited": date.max})]


def test_a_folder_that_cannot_be_written_is_no_error(write):
    cache = DiskCache(write("a file", "") / "cache")
    cache.put("name", 1, {"numbers": np.arange(3)})
    assert cache.get("name", 1) is None


def test_an_entry_with_any_byte_spoilt_is_whole_or_missing(tmp_path):
    cache, arrays = DiskCache(tmp_path), {"first": [1, 2, 3], "second": [4]}
    cache.put("entry", 1, {name: np.array(values) for name, values in arrays.items()})
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for place in range(len(whole)):
        file.write_bytes(whole[:place] + b"\xa5" + whole[place + 1 :])
        found = cache.get("entry", 1)
        assert found is None or {name: array.tolist() for name, array in found.items()} == arrays
