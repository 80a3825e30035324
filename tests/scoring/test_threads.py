"""A session is shared by threads, so whatever scoring caches lazily is filled by several at once."""

import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.embedding.choose import open_encoder
from supplygraph.matching.directory import Directory
from supplygraph.operations.evaluate import measure
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.support.context import Context, using
from supplygraph.support.errors import CancelledError
from supplygraph.support.memo import Memo
from tests.support import planted


def at_once(function, arguments):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(function, arguments))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("name", ["evidence", "tsr-e", "lir"])
def test_threads_that_score_at_once_agree_with_a_serial_run(name):
    scorer, views = SCORERS[name], [(Relation.CUSTOMERS, ()), (Relation.SUPPLIERS, ("even=true",))]
    # Past 400 targets, `evidence` searches for candidates instead of scoring all.
    model = Model.fit(scorer, planted(each=80).task(Relation.CUSTOMERS, Settings()))

    def asker():
        snapshot = planted(each=80)
        inferrers = [Inferrer(scorer, snapshot.task(r, Settings(where=where)), model) for r, where in views]

        inferrers = pickle.loads(pickle.dumps(inferrers))  # locks must survive the trip to a Dask worker

        def ask(number):
            queries = snapshot.catalogue.queries(np.arange(3) + 40 * number)
            return inferrers[number % 2].lists(queries, (10, 45, 70)[number % 3])

        return ask

    serial = list(map(asker(), reversed(range(16))))[::-1]
    assert all(serial)
    assert at_once(asker(), range(16)) == serial


def test_a_memo_computes_once_and_forgets_the_least_recently_used():
    memo, made = Memo(2), []

    def get(key, version=None):
        return memo.get(key, lambda: made.append(key) or sum(range(100_000)), version)

    at_once(get, "a" * 16)
    for key in "bacab":
        get(key)
    get("b", version=2)
    assert made == list("abcbb")
    assert [item[:2] for item in memo.items()] == [("a", None), ("b", 2)]


def test_threads_share_a_directory_that_is_not_yet_indexed():
    directory = Directory()
    for number in range(2000):
        directory.add(str(number), f"Firm {number} Ltd")
    numbers = range(1999, 0, -100)
    assert at_once(directory.find, [f"FIRM {n} Limited" for n in numbers]) == [{str(n)} for n in numbers]


def test_threads_share_an_encoder():
    encode, texts = open_encoder(DEFAULT_ENCODER.name).encode, [[f"We bake {n} loaves."] for n in range(16)]
    np.testing.assert_array_equal(at_once(encode, texts), list(map(encode, texts)))


@pytest.mark.parametrize(
    "work",
    [
        lambda task: Model.fit(SCORERS["evidence"], task),
        lambda task: Model.fit(SCORERS["tsr-e"], task),
        lambda task: measure(SCORERS["cosine"], task, "cold"),
        lambda _: open_encoder(DEFAULT_ENCODER.name).encode(["We bake bread."]),
    ],
)
def test_long_work_can_be_cancelled_and_then_done_again(work):
    task, cancelled = planted(kinds=4, each=9).task(Relation.CUSTOMERS, Settings()), threading.Event()
    cancelled.set()
    with using(Context(cancelled=cancelled)), pytest.raises(CancelledError):
        work(task)
    assert work(task) is not None
