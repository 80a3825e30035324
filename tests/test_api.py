"""What a Python caller relies on."""

import inspect
import json
import pickle
import socket
import time
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil
import pytest

import supplygraph
from supplygraph import InputError, SetupError, SupplyGraphWarning
from tests.support import Neo4j

FIRMS = [
    {"id": 1, "name": "Crumb", "description": "bread and cakes", "staff": 4},
    {"id": 2, "name": "Loaf", "description": "bread and rolls", "staff": None},
    {"id": 3, "name": "Keel", "description": "wooden boats", "staff": 30},
]


def bag_of_words(texts, size=64):
    return [np.bincount([zlib.crc32(word.encode()) % size for word in text.split()], minlength=size) for text in texts]


def test_every_method_is_documented_typed_and_returns_what_is_exported():
    for name, method in inspect.getmembers(supplygraph.SupplyGraph, inspect.isfunction):
        if not name.startswith("_"):
            signature = inspect.signature(method)
            assert method.__doc__, name
            assert not [p for p in signature.parameters.values() if p.kind is p.VAR_KEYWORD], name
            types = {word for word in signature.return_annotation.replace("]", "[").split("[") if word.istitle()}
            assert types - {"None", "Path", "Iterator"} <= set(supplygraph.__all__), name
    assert all(getattr(supplygraph, name).__doc__ for name in supplygraph.__all__)


def test_relations_is_obeyed(sample):
    assert sample.expand(relations=["suppliers"], top=2).removed > 0
    assert sample.runs(1)[0]["settings"]["relations"] == ["suppliers"]
    assert {i.relation for i in sample.recommend("hotel-5", relations="suppliers")} == {"suppliers"}
    with pytest.raises(InputError, match="only one"):
        sample.expand("customers", relations="suppliers")


def test_results_make_frames_and_stay_lists_and_dicts(sample):
    found = sample.recommend("hotel-5", "suppliers", top=3, show="town")
    assert isinstance(found, list)
    assert found.to_frame()[["id", "town"]].values.tolist() == [[i.id, i.properties["town"]] for i in found]
    assert pickle.loads(pickle.dumps(found)) == found
    assert "confidence" in sample.recommend("hotel-5", min_confidence=1).to_frame()
    assert json.loads(json.dumps(sample.env())) == sample.env().to_frame().iloc[0].to_dict()
    columns = {
        "other_name": sample.questions(count=2),
        "path": sample.exposure("hotel-1"),
        "score": sample.explain("bakery-1", "hotel-1"),
        "outcome": sample.expand(),
        "run": sample.runs(),
        "ok": sample.doctor(),
        "companies": sample.status(),
        "summary": sample.query(),
        "holds": sample.accept("hotel-5", "laundry-1", "suppliers"),
        "companies_added": sample.add("Dune", "A hotel"),
    }
    assert [column for column, result in columns.items() if result.to_frame()[column].empty] == []


def test_a_frame_records_and_a_file_give_the_same_graph(db, graph, write):
    links = [{"supplier": 1, "customer": 3}]
    dumps = []
    for firms, trade in (
        (write("a.json", json.dumps(FIRMS)), write("b.json", json.dumps(links))),
        (FIRMS, iter(links)),
        (pd.DataFrame(FIRMS).set_index("id"), pd.DataFrame(links)),
        (pd.DataFrame(FIRMS).convert_dtypes(), pd.DataFrame(links, dtype=float)),
    ):
        db.wipe()
        assert graph.load(firms, trade, source="crm").edges_added == 1
        dumps.append(db.dump())
    assert dumps == dumps[:1] * 4
    with pytest.raises(InputError, match="source="):
        graph.load(FIRMS)


def test_the_callers_driver_and_encoder(db, graph):
    with supplygraph.connect(driver=db.driver, encoder=bag_of_words) as own:
        own.load(FIRMS, source="crm")
        assert own.expand().created == 6
        assert own.recommend(text="boats", relation="competitors")[0].name == "Keel"
    assert db("MATCH (c:Company) RETURN DISTINCT size(c.embedding)") == [(64,)]  # the driver is still open
    assert graph.recommend("Crumb", "competitors")[0].name == "Loaf"
    with pytest.raises(SetupError, match=r"bag_of_words.*connect\(encoder"):
        graph.recommend(text="boats")
    with supplygraph.connect(driver=db.driver, encoder=lambda texts: np.flip(bag_of_words(texts), 1)) as other:
        with pytest.raises(InputError, match="re_embed=True"):
            other.recommend(text="boats")
        assert other.load(re_embed=True).embedded == 3
        assert other.recommend(text="boats", relation="competitors")[0].name == "Keel"
    with pytest.raises(InputError, match="shape"):
        supplygraph.connect(driver=db.driver, encoder=lambda _: [1.0]).load(re_embed=True)


def test_warnings_reach_the_caller_and_cut_no_job_short(db, graph):
    with pytest.warns(SupplyGraphWarning, match="No description") as caught:
        graph.load([*FIRMS, {"id": 4, "name": "Blank"}], source="crm")
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"), pytest.raises(SupplyGraphWarning, match="No customers"):
        graph.expand()
    assert graph.runs(1)[0]["outcome"] == "done"


def test_threads_share_a_connection(sample):
    ids = [f"hotel-{number}" for number in range(1, 6)] * 3
    expected = [sample.recommend(id_) for id_ in ids]
    sample.close()

    def ask(id_):
        if id_ == "hotel-3":
            sample.close()
            sample.expand()
        return sample.recommend(id_)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, ids)) == expected


def test_a_write_outlives_the_loss_of_its_connection(local_sample, local_server):
    """As when a cluster changes its leader."""
    waiting = "SHOW TRANSACTIONS YIELD clientAddress, status WHERE status STARTS WITH 'Blocked' RETURN clientAddress"
    with Neo4j(local_server.address) as db, db.driver.session() as session, ThreadPoolExecutor() as pool:
        with session.begin_transaction() as blocker:
            blocker.run("MATCH (lease:SupplyGraphLease) SET lease._lock = true").consume()
            verdict = pool.submit(local_sample.reject, "hotel-5", "laundry-1", "suppliers")
            while not verdict.done() and not (blocked := db(waiting)):
                time.sleep(0.05)
            (own,) = (c for c in psutil.Process().net_connections() if blocked[0][0].endswith(f":{c.laddr.port}"))
            with socket.fromfd(own.fd, own.family, own.type) as connection:
                connection.shutdown(socket.SHUT_RDWR)
            blocker.rollback()
        assert verdict.result().verdict.holds is False
        assert ("hotel-5", "NOT_CONSUMES", "laundry-1") in db.edges()
