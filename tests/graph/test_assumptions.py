"""What Neo4j and its driver do not promise."""

import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from neo4j.vector import Vector

import supplygraph
from supplygraph.graph import property_json, records
from supplygraph.graph.companies import read as read_companies
from supplygraph.graph.merges import OtherNode, OwnEdge
from supplygraph.provenance.item import same
from supplygraph.provenance.merging import own_edges_back

COMMIT = b"\x00\x02\xb0\x12\x00\x00"


@contextmanager
def losing_a_commit(address, statement):
    """A relay to the test's server that swallows the answer to the COMMIT of the first such statement."""
    target, lost = urlsplit(address.uri), []

    def relay(client):
        with client, socket.create_connection((target.hostname, target.port)) as server, suppress(OSError):
            armed = False
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(65536):
                (server if ready is client else client).sendall(data)
                armed |= statement in data and not lost
                if armed and ready is client and COMMIT in data:
                    lost.append(server.recv(65536))
                    return

    def serve():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}", lost


def test_a_commit_whose_answer_is_lost_takes_effect_once(db, sample):
    with (
        losing_a_commit(db.address, b"CREATE (:SupplyGraphRun") as (uri, lost),
        supplygraph.connect(uri, db.address.username, db.address.password) as graph,
    ):
        run = graph.expand().run
    assert len(lost) == 1
    assert db("MATCH (r:SupplyGraphRun {id: $run}) RETURN r.outcome", run=run) == [("nothing to do",)]


def test_attach_leaves_a_node_that_has_taken_over_an_element_id(db, sample):
    ((element,),) = db("CREATE (n:Farm {code: 2}) RETURN elementId(n)")
    for code, companies in ((1, 0), (2, 1)):
        node = {"element": element, "label": "Farm", "id_property": "code", "id": code}
        with sample._session.writing("a test") as writer:
            records.write_companies(writer, [{"id": "farm", "properties": {}, "record": None, "node": node}])
        assert db("MATCH (n:Farm:Company) RETURN count(n)") == [(companies,)]


@pytest.mark.parametrize(("features", "moved"), [((1, 2, 9), True), ((7, 8, 9), False)])
def test_unmerge_moves_no_edge_of_a_node_that_has_taken_over_an_element_id(features, moved):
    journal = [OwnEdge("LOCATED_IN", ("gone", OtherNode(5, (1, 2, 3))), "{}")]
    now = {"edge": OwnEdge("LOCATED_IN", ("kept", OtherNode(5, features)), "{}")}
    assert bool(own_edges_back(now, journal, {"gone": "kept"}, {})) == moved


@pytest.mark.parametrize("value", [uuid4(), Vector([1.5, 2.0], "f32")])
def test_the_property_types_of_later_servers_can_be_recorded(value):
    assert same(property_json.decode(property_json.encode(value)), value)


def test_a_query_stops_at_its_time_limit(db, sample):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a + b)"
    assert "stopped after 0.2 s" in db.cli("query", "--cypher", endless, "--timeout", 0.2, status=1).stderr


def test_a_company_that_is_deleted_while_it_is_read_is_left_out(db, graph):
    """Neo4j's reads are not isolated from commits, so a node that has been matched can have lost its properties."""
    graph.load([{"id": "kept", "name": "Kept", "description": ""}], source="test")
    database, ids = graph._session.graph(), [f"c{number}" for number in range(2000)]

    def come_and_go():
        for _ in range(8):
            db("UNWIND $ids AS id CREATE (:Company {id: id, name: id})", ids=ids)
            db("MATCH (c:Company) WHERE c.id <> 'kept' DELETE c")

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(come_and_go)
        while not writing.done():
            assert "kept" in read_companies(database, ["kept", *ids])
        writing.result()
