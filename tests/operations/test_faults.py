import json
import signal

import psutil
import pytest
from distributed import LocalCluster

from supplygraph.graph import inferred
from supplygraph.graph.lease import writing
from supplygraph.session.session import Session
from tests import faults
from tests.support import Neo4j

UNDO = "MATCH ()-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES|DESCRIBED_LIKE]->() DELETE r"


@pytest.mark.parametrize(
    ("fault", "edges", "endings"),
    [
        (faults.kill_job, 1, [[-signal.SIGKILL]]),
        (faults.kill_server, 0, [[1]]),
        (faults.two_jobs, 0, [[0, 0], [0, 75]]),
        (faults.freeze_holder, 0, [[0, 75]]),
        (faults.little_memory, 0, [[0]]),
    ],
)
@pytest.mark.slow
def test_after_a_fault_the_next_run_gives_the_undisturbed_graph(local_sample, local_server, fault, edges, endings):
    with Neo4j(local_server.address) as db:
        undisturbed, known = db.dump(), db.dump(inferred=False)
        db(UNDO)
        assert fault(db, local_server, edges) in endings
        assert db.dump(inferred=False) == known
        assert faults.finish(db.spawn("expand", **faults.LEASE)) == 0
        assert db.dump() == undisturbed


def test_a_second_job_gives_up_with_75(db, sample, monkeypatch):
    monkeypatch.setenv("SUPPLYGRAPH_LEASE_SECONDS", "2")
    session = Session(None, db.address)
    with writing(session.connect(), "a test"):
        assert "a test" in db.cli("expand", status=75).stderr
    session.close()


def test_a_verdict_given_during_a_run_is_not_overwritten(db, sample, monkeypatch):
    replace_lists = inferred.replace_lists

    def judge_first(*arguments):
        colleague.reject("hotel-1", "laundry-2", "suppliers")
        replace_lists(*arguments)

    pair = {("hotel-1", "INFERRED_CONSUMES", "laundry-2"), ("laundry-2", "INFERRED_SUPPLIES", "hotel-1")}
    before = set(db.edges("INFERRED_SUPPLIES|INFERRED_CONSUMES"))
    db(UNDO)
    monkeypatch.setattr(inferred, "replace_lists", judge_first)
    with db.connect() as colleague:
        sample.expand()
    assert before - set(db.edges("INFERRED_SUPPLIES|INFERRED_CONSUMES")) == pair


@pytest.mark.slow
def test_a_schedule_outlives_a_restart_and_stops_on_sigterm(local_sample, local_server):
    with Neo4j(local_server.address) as db:
        job = db.spawn("expand", "--every", "1s", **faults.LEASE)
        try:
            assert json.loads(job.stdout.readline())["outcome"] == "nothing to do"
            local_server.stop()
            assert "Trying again" in job.stderr.readline()
            local_server.start()
            db(UNDO)
            assert any(json.loads(job.stdout.readline())["created"] for _ in range(30))
        finally:
            job.terminate()
        assert faults.finish(job) == 0


@pytest.mark.slow
def test_a_cluster_gives_the_same_graph_though_a_worker_is_killed(db, sample, monkeypatch):
    expected, replace_lists, killed = db.dump(), inferred.replace_lists, []
    db(UNDO)
    db("MATCH (c:Company) REMOVE c.embedding")
    monkeypatch.setattr("supplygraph.operations.expand.relation._INFERENCES_PER_BLOCK", 50)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster:

        def kill_a_worker(*arguments):
            if not killed:
                killed.append(psutil.Process(cluster.workers[0].pid))
                killed[0].kill()
            replace_lists(*arguments)

        monkeypatch.setattr(inferred, "replace_lists", kill_a_worker)
        assert sample.expand(scheduler=cluster.scheduler_address).embedded == 56
    assert killed
    assert db.dump() == expected
